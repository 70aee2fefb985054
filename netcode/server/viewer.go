package server

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transfer"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/schema"
)

// viewer is one connection, and what has been sent over it. It is shown a viewpoint, and need not play a seat.
type viewer struct {
	// What every tick needs comes first, so that it takes few lines of cache.
	conn       *transport.Conn
	seat       schema.Seat // that it plays, or zero
	reliable   bool        // snapshots go over KCP
	probes     bool        // its client wants them
	healthDue  bool
	serial     uint8 // of the stream
	stream     stream
	probedAt   schema.Tick
	pacer      transport.Pacer
	replicator replicator
	health     protocol.Health // the room's worst since this viewer was last told
	transfers  transfer.Outbox

	viewpoint *viewpoint
	cached    []uint64 // the setups that its client has, the last used first
	uploads   uploads
	warnedAt  time.Time // when it was last told that checkpoints are failing

	desk, partnerDesk requestDesk
	wishes            *rate.Limiter // for a partner; nil before the first
}

// requestDesk is where one seat's requests are taken on a connection.
type requestDesk struct {
	limits   requestLimits
	outcomes []protocol.Outcome // that wait for a checkpoint
}

// desk returns that of a player who has a viewer.
func (p *player) desk() *requestDesk {
	if p.isPartner() {
		return &p.viewer.partnerDesk
	}
	return &p.viewer.desk
}

func newViewer(a *arrival, seat schema.Seat, from *viewpoint) *viewer {
	v := &viewer{conn: a.conn, seat: seat, viewpoint: from, reliable: a.join.Reliable, cached: a.join.Setups}
	v.uploads.fragments = rate.NewLimiter(fragmentRate, fragmentBurst)
	v.conn.AllowUploads()
	return v
}

// write queues a reliable message, unless it is nil.
func (v *viewer) write(now time.Time, message []byte) {
	if message != nil {
		v.conn.Write(now, message)
	}
}

// noteHealth has the next snapshot report on the room.
func (v *viewer) noteHealth(room protocol.Health) {
	v.health.WorkMicros, v.health.LateMillis = max(v.health.WorkMicros, room.WorkMicros), max(v.health.LateMillis, room.LateMillis)
	v.healthDue = true
}

// allowance returns what snapshots may take, and whether one may go now.
func (v *viewer) allowance(now time.Time) (a transport.Allowance, due bool) {
	if !v.pacer.Due(now) {
		return a, false
	}
	a = v.conn.Allowance(now, v.reliable)
	// A snapshot is of no use ahead of the welcome.
	return a, !a.Blocked && (len(v.replicator.sent) > 0 || a.Unsent <= protocol.MaxDatagram)
}

// probeDue reports whether the snapshot of a tick is to have a probe.
func (v *viewer) probeDue(tick schema.Tick, game *core.Game) bool {
	const interval, onFullLink = 300 * time.Millisecond, 3 * time.Second
	waited := game.Duration(float64(tick - v.probedAt))
	due := v.probes && waited >= interval && (waited >= onFullLink || !v.conn.Stats().Full)
	if due {
		v.probedAt = tick
	}
	return due
}

// header starts that of a snapshot.
func (v *viewer) header(tick schema.Tick) protocol.Snapshot {
	h := protocol.Snapshot{Tick: tick, Scene: v.serial, HasHealth: v.healthDue, Health: v.health}
	if v.healthDue {
		path := v.conn.Stats()
		h.Health.BudgetKbits = path.Budget / 1000
		h.Health.QueueMillis = path.Queue.Milliseconds()
		h.Health.Full = path.Full
		v.health, v.healthDue = protocol.Health{}, false
	}
	return h
}

// flush sends a snapshot, unless it is nil, then the reliable messages that are due, and transfers in what room is left.
func (v *viewer) flush(now time.Time, snapshot []byte) {
	if v.reliable {
		v.write(now, snapshot)
		snapshot = nil
	}
	for v.transfers.Waiting() && v.conn.Spare(now) {
		v.conn.WriteBulk(v.transfers.Next(protocol.TypeTransfer, protocol.MaxFragment))
	}
	v.conn.Flush(now, snapshot)
}
