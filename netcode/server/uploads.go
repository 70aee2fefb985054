package server

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transfer"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A connection's fragments are read at twice the rate at which a client sends them, and a small one counts as a full one. Any
// more wait in the stream, whose window then closes.
const (
	fragmentRate  = 2.0 * core.UploadRate / protocol.UploadFragment
	fragmentBurst = 32
)

// A small upload can earn a large reply, so each connection gets only so many of a kind in a second.
const (
	replyRate  = 0.5
	replyBurst = 4
)

// Receiver is Rules that take what clients upload. Other rules never hear of an upload.
type Receiver interface {
	// Receive is called with each upload once it is whole. The seat is that of the connection's first player, or zero for a
	// spectator. The data is the rules' to keep, and may be anything. A reply that has data is sent over the same connection,
	// at once even to a spectator. A connection gets one reply of a kind in 2 s, in bursts of 4, and any more are dropped.
	Receive(from schema.Seat, upload core.Transfer) (reply core.Transfer)
}

// uploads are what is coming from one connection.
type uploads struct {
	inbox     transfer.Inbox
	fragments *rate.Limiter
	replies   [core.TransferKinds]*rate.Limiter // each is nil until it is needed
}

// allowReply reports whether a reply is to be sent, and counts it if so.
func (u *uploads) allowReply(now time.Time, reply core.Transfer) bool {
	if len(reply.Data) == 0 || reply.Kind >= core.TransferKinds {
		return false
	}
	if u.replies[reply.Kind] == nil {
		u.replies[reply.Kind] = rate.NewLimiter(replyRate, replyBurst)
	}
	return u.replies[reply.Kind].AllowN(now, 1)
}

// receiveUploads reads a connection's fragments. It returns why the connection is to be closed, or zero.
func (r *Room) receiveUploads(v *viewer) core.Reason {
	u := &v.uploads
	for v.conn.HasBulk() && u.fragments.TokensAt(r.now) >= 1 {
		m, ok := v.conn.ReadBulk()
		if !ok {
			break
		}
		u.fragments.AllowN(r.now, 1)
		var f protocol.Fragment
		kind, c := protocol.Open(m.Data)
		f.Code(c)
		within := f.Size <= core.MaxUpload && len(f.Data) <= protocol.UploadFragment
		if kind != protocol.TypeUpload || c.Finish() != nil || !within || !u.inbox.Add(&f) {
			return core.ErrMalformed
		}
		upload, size := u.inbox.Collect(f.Kind)
		receiver, listens := r.rules.(Receiver)
		if listens && len(upload.Data) == size {
			r.rule(func() {
				reply := receiver.Receive(v.seat, upload)
				if u.allowReply(r.now, reply) {
					v.transfers.Start(reply)
				}
			})
		}
	}
	return 0
}
