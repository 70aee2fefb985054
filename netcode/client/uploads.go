package client

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transfer"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

const (
	// uploadShare is how much uploads may take of the rate that inputs are allowed.
	uploadShare = 1.0 / 6
	// uploadQueue is the delay on the way to the server at which uploads slow down, well before the link counts as full.
	uploadQueue = 8 * time.Millisecond
)

// uploads are the transfers on their way to the server.
type uploads struct {
	outbox transfer.Outbox
	pacer  transport.Pacer
}

// Upload starts a transfer on its way to the server's rules, in place of any of its kind that has not left. It goes in the
// background, at [core.UploadRate] or what the link has to spare, and is lost if the connection is. A spectator may upload too.
func (c *Client) Upload(p core.Transfer) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.session.conn == nil {
		return ErrNotLive
	}
	if len(p.Data) > core.MaxUpload || !c.uploads.outbox.Start(p) {
		const limits = "an upload has a kind below %d and 1 to %d bytes, and this one has the kind %d and %d bytes"
		return fmt.Errorf(limits, core.TransferKinds, core.MaxUpload, p.Kind, len(p.Data))
	}
	return nil
}

// Uploading reports whether some of an upload of a kind has yet to leave.
func (c *Client) Uploading(kind uint8) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.uploads.outbox.Holds(kind)
}

// send queues the next fragment if that is due, and sends what the connection has room for.
func (u *uploads) send(now time.Time, s *session) {
	if s.conn == nil {
		return
	}
	if u.outbox.Waiting() && u.pacer.Due(now) && s.conn.Spare(now) {
		size := s.writeBulk(u.outbox.Next(protocol.TypeUpload, protocol.UploadFragment))
		rate := min(core.UploadRate, uploadShare*s.conn.Allowance(now, false).Rate)
		if s.conn.Stats().Queue > uploadQueue {
			rate /= 4
		}
		u.pacer.Spend(now, size, rate)
	}
	if s.conn.SendsBulk() {
		s.flush(now)
	}
}
