package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/partial"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// snapshotMemory is for how many ticks a snapshot is kept: as a baseline, and then for the longest delay.
const snapshotMemory = protocol.MaxBaselineAge + 60

// snapshotBuffer decodes snapshots, and keeps the recent ones.
type snapshotBuffer struct {
	game      *core.Game
	leastBits [schema.MaxKinds]int // that an entity of each kind takes in a full snapshot
	tally     delta.Tally

	snapshots  snapshots
	free       []*snapshot
	header     protocol.Snapshot // of the newest
	receivedAt time.Time         // when that came

	// The server's tick at a recent time, by which the low bits of a tick on the wire are widened.
	near   schema.Tick
	nearAt time.Time

	// Of this connection.
	previous    *snapshot      // the newest, or nil
	taken       uint32         // see protocol.Inputs
	table       *partial.Table // nil until one is partial
	lastPartial schema.Tick
	told        schema.State // scratch

	probe probe // of the last snapshot that had one
}

// snapshot is one that has been decoded.
type snapshot struct {
	partial.Snapshot
	isPartial bool
	merged    schema.State // if it is partial
}

// view returns all that is known of the snapshot's tick, with the deferred entities as they are reckoned to be.
func (s *snapshot) view() *schema.State {
	if s.isPartial {
		return &s.merged
	}
	return &s.Current
}

func (s *snapshot) tick() schema.Tick { return s.Current.Tick }

// snapshots are in order of tick.
type snapshots []*snapshot

// search returns the index of the first at or after a tick, and whether it is at it.
func (s snapshots) search(t schema.Tick) (int, bool) {
	return slices.BinarySearchFunc(s, t, func(s *snapshot, t schema.Tick) int { return cmp.Compare(s.tick(), t) })
}

func (s snapshots) find(t schema.Tick) *snapshot {
	if i, ok := s.search(t); ok {
		return s[i]
	}
	return nil
}

// before returns the view of the last that is earlier than a tick, or nil.
func (s snapshots) before(t schema.Tick) *schema.State {
	if i, _ := s.search(t); i > 0 {
		return s[i-1].view()
	}
	return nil
}

// newest must not be called before the first snapshot.
func (s snapshots) newest() *snapshot { return s[len(s)-1] }

func newSnapshotBuffer(game *core.Game) snapshotBuffer {
	return snapshotBuffer{game: game, leastBits: delta.LeastBits(game.Schema)}
}

// reconnect starts on a new connection, whose server is at a tick now and knows nothing of what the client has.
func (b *snapshotBuffer) reconnect(tick schema.Tick, now time.Time) {
	b.near = tick
	b.nearAt = now
	b.previous = nil
	b.taken = 0
	b.table = nil
	b.lastPartial = 0
}

// forget drops every snapshot, before the first of a new level is added.
func (b *snapshotBuffer) forget() {
	b.free = append(b.free, b.snapshots...)
	b.snapshots = b.snapshots[:0]
	b.reconnect(b.near, b.nearAt)
}

func (b *snapshotBuffer) readHeader(r *wire.Coder, now time.Time) (h protocol.Snapshot) {
	h.Code(r, b.near+schema.Tick(b.game.Ticks(now.Sub(b.nearAt))))
	return h
}

// decode reads the rest of a snapshot for add. That is nil if it is not sound, or too late to be of use.
func (b *snapshotBuffer) decode(r *wire.Coder, h *protocol.Snapshot, of *protocol.Scene) (s *snapshot, sound bool) {
	if !r.Require(true) {
		return nil, false
	}
	base := &noSnapshot
	if h.Baseline != 0 {
		base = b.snapshots.find(h.Baseline)
	}
	// Partial snapshots are taken only in order, so that the server can tell what the client has made of them.
	late := h.Tick < b.header.Tick-maxBlendSpan || h.Tick < b.header.Tick && (h.Partial || b.snapshots.newest().isPartial)
	if base == nil || late || b.snapshots.find(h.Tick) != nil {
		return nil, true
	}
	s = b.blank()
	s.Current.Tick = h.Tick
	s.Deferred = delta.Set{}
	s.Updates = s.Updates[:0]
	s.isPartial = h.Partial
	codec := delta.Codec{Schema: b.game.Schema, Reader: of.Reader, Partner: of.Partner, Tally: &b.tally}
	codec.Read(r, &base.Current, &s.Current)
	if h.Partial {
		s.Read(r, codec, &base.Deferred)
	}
	if h.Probed {
		b.probe.read(r, codec, &s.Current)
	}
	if r.Finish() != nil || b.overfull(&s.Current) {
		return nil, false
	}
	return s, true
}

// noSnapshot is the baseline of a full snapshot. It is never written to.
var noSnapshot snapshot

func (b *snapshotBuffer) blank() *snapshot {
	if n := len(b.free); n > 0 {
		s := b.free[n-1]
		b.free = b.free[:n-1]
		return s
	}
	return &snapshot{}
}

// overfull reports whether more is current than any server would keep so. One that piled up bodies, delta upon delta,
// could otherwise make a step of prediction take as long as it liked.
func (b *snapshotBuffer) overfull(current *schema.State) bool {
	bits := 0
	for i := range current.Entities {
		bits += b.leastBits[current.Entities[i].Kind]
	}
	return len(current.Entities) > protocol.MaxCurrent && bits > 8*protocol.MaxDatagram
}

// exact returns all that a snapshot says exactly. It is valid until the next call.
func (b *snapshotBuffer) exact(s *snapshot) *schema.State {
	if !s.isPartial {
		return &s.Current
	}
	s.Told(&b.told)
	return &b.told
}

// add keeps a snapshot that has been decoded, and forgets those that are too old.
func (b *snapshotBuffer) add(s *snapshot, h *protocol.Snapshot, now time.Time) {
	if h.Tick > b.header.Tick {
		b.advance(s)
		b.header = *h
		b.receivedAt = now
		b.near = h.Tick
		b.nearAt = now
	}
	i, _ := b.snapshots.search(h.Tick)
	b.snapshots = slices.Insert(b.snapshots, i, s)
	old, _ := b.snapshots.search(b.header.Tick - snapshotMemory)
	b.free = append(b.free, b.snapshots[:old]...)
	b.snapshots = slices.Delete(b.snapshots, 0, old)
}

// advance takes a snapshot that is newer than all the others.
func (b *snapshotBuffer) advance(s *snapshot) {
	if b.previous != nil {
		b.taken = (b.taken<<1 | 1) << (s.tick() - b.previous.tick() - 1)
	}
	if s.isPartial {
		if b.table == nil {
			b.table = &partial.Table{}
		}
		if b.previous != nil && !b.previous.isPartial {
			b.table.Take(&b.previous.Snapshot)
		}
		b.table.Take(&s.Snapshot)
		b.table.Merge(&s.merged, b.game.Schema, &s.Current, &s.Deferred)
		b.lastPartial = s.tick()
	}
	b.previous = s
}

// acknowledge tells the server, in a message of inputs, which snapshots have come.
func (b *snapshotBuffer) acknowledge(m *protocol.Inputs) {
	m.Snapshot = b.header.Tick
	if b.lastPartial != 0 && b.header.Tick-b.lastPartial <= protocol.MaxBaselineAge {
		m.Taken = b.taken
	}
}

// deferred returns the entities that are drawn only as a moment of the past has them, or nil if there are none.
func (b *snapshotBuffer) deferred(past picture.Moment) *delta.Set {
	drawn := b.snapshots.find(past.To.Tick)
	newest := b.snapshots.newest()
	if !drawn.isPartial && !newest.isPartial {
		return nil
	}
	ids := drawn.Deferred
	ids.Include(&newest.Deferred)
	return &ids
}
