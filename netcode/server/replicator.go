package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Rates in this file are in bytes a second.
const (
	// unanchoredRate is the most that snapshots take until one is acknowledged. Each then repeats the last in full.
	unanchoredRate = 96_000 / 8
	// A view goes whole as long as that allows wholeRate snapshots a second. Otherwise the far things wait, and there
	// are about partialRate.
	wholeRate, partialRate = 10, 30
	leastSnapshot          = 300 // bytes; however short the budget, one may be this long
)

// replicator writes one connection's snapshots, each as a delta against the newest that its client has acknowledged.
type replicator struct {
	viewpoint *viewpoint
	sent      sentLog
	acked     schema.Tick
	gap       float64   // the most ticks, of late, from one snapshot to the next
	deferrer  *deferrer // nil unless a recent snapshot was partial

	sentMemory sentLog // in which sent lies
}

// snapshotOrder is what a room asks of a replicator.
type snapshotOrder struct {
	header     protocol.Snapshot
	evidence   *evidence
	allowed    transport.Allowance
	conn       *transport.Conn
	priorities Prioritizer   // nil if the rules set none
	probe      *probe        // nil unless one is due
	partner    *partnerOrder // nil unless the view has one
}

// partnerOrder is a partner's part in a snapshotOrder.
type partnerOrder struct {
	header   protocol.Snapshot
	evidence *evidence
}

func (o *snapshotOrder) addPartner(p *player) {
	o.partner = &partnerOrder{header: protocol.Snapshot{Tick: o.header.Tick}, evidence: &p.evidence}
	p.inputs.report(&o.partner.header)
	if o.probe != nil {
		o.probe.partnerInput = p.inputs.takeSample()
	}
}

// write encodes it, after the header of the snapshot.
func (o *partnerOrder) write(c *wire.Coder, h *protocol.Snapshot, visible *delta.Set) {
	o.header.Baseline = h.Baseline
	o.header.Touches = o.header.Touches[:0]
	o.evidence.appendTo(&o.header, visible)
	h.CodePartner(c, &o.header)
}

// snapshotEncoder is what the replicators of a room share, so that an entity is coded once for many of them.
type snapshotEncoder struct {
	game      *core.Game
	largeRate float64
	deltas    delta.Encoder
	survey    *survey // nil until a snapshot is partial

	// Scratch.
	nothing schema.State // the baseline of a full snapshot
	touches []protocol.Touch
	ranks   []rank
	writer  wire.Coder
	message []byte // that it has written
	update  []byte
	probed  [2]schema.State
}

func newSnapshotEncoder(config *Config) snapshotEncoder {
	s := config.Game.Schema
	return snapshotEncoder{
		game:      config.Game,
		largeRate: float64(config.LargeViewRate) / 8,
		deltas:    delta.Encoder{Schema: s},
	}
}

// acknowledge takes a client's word for its newest snapshot, and for which of those before it took.
func (r *replicator) acknowledge(newest schema.Tick, taken uint32) {
	if r.sent.find(newest) == nil {
		return
	}
	r.acked = max(r.acked, newest)
	for i := len(r.sent) - 1; i >= 0; i-- {
		s := &r.sent[i]
		age := newest - s.tick
		if age > 32 && s.settled || age > 0 && s.settled && taken == 0 {
			break
		}
		s.taken = s.taken || age == 0 || age > 0 && age <= 32 && taken>>(age-1)&1 != 0
		if age >= 0 && !s.settled && !s.taken && s.part != nil {
			r.deferrer.lose(s.part)
		}
		s.settled = s.settled || age >= 0
	}
}

// snapshot returns the message for an order, which is valid until x is used again, and the rate to pace it by.
func (r *replicator) snapshot(x *snapshotEncoder, o *snapshotOrder) (message []byte, rate float64, err error) {
	tick := o.header.Tick
	r.forget(tick)
	state, visible := r.viewpoint.State(tick), &r.viewpoint.at(tick).ids
	base := r.sent.find(r.acked)
	large := x.deltas.Exceeds(delta.View{State: state, Seen: visible}, 8*protocol.MaxDatagram)
	rate = o.allowed.Rate
	if large {
		rate = min(rate, x.largeRate)
	}
	within := func(perSecond float64) int { return min(max(int(rate/perSecond), leastSnapshot), o.allowed.Size) }

	sent := sentSnapshot{tick: tick}
	whole := !large
	if whole {
		err = r.write(x, o, base, visible, nil)
		whole = len(x.message) <= within(wholeRate)
	}
	if whole && r.deferrer != nil {
		r.deferrer.fresh = delta.Set{}
	} else if !whole {
		sent.part, err = r.writePartial(x, o, base, within(partialRate))
	}
	if err == nil && o.probe != nil && o.probe.stepper != nil {
		err = r.addProbe(x, o, base, &sent)
	}

	if n := len(r.sent); n > 0 {
		const fading = 0.99
		r.gap = max(float64(tick-r.sent[n-1].tick), fading*r.gap)
	}
	r.log(sent)
	if base == nil {
		rate = min(rate, unanchoredRate)
	}
	return x.message, rate, err
}

// log adds to the sent snapshots. They slide through their memory, and move back to its start only at its end: moving
// them up for each that is forgotten would touch all of it on every tick.
func (r *replicator) log(s sentSnapshot) {
	const leeway = 16
	if len(r.sent) == cap(r.sent) {
		r.sentMemory = slices.Grow(append(r.sentMemory[:0], r.sent...), leeway)
		r.sent = r.sentMemory
	}
	r.sent = append(r.sent, s)
}

// addProbe writes a snapshot again with its probe, if that fits.
func (r *replicator) addProbe(x *snapshotEncoder, o *snapshotOrder, base, s *sentSnapshot) error {
	o.header.Probed = true
	if err := r.write(x, o, base, r.current(s), s.part); err != nil || len(x.message) <= o.allowed.Size {
		return err
	}
	o.header.Probed = false
	return r.write(x, o, base, r.current(s), s.part)
}

// write encodes a header and the delta of some entities against a baseline, which may be nil, and then the rest of a
// partial snapshot, unless that is nil.
func (r *replicator) write(x *snapshotEncoder, o *snapshotOrder, base *sentSnapshot, ids *delta.Set, part *sentPart) (err error) {
	h, from := &o.header, delta.View{State: &x.nothing, Seen: ids}
	h.Baseline = 0
	h.Touches = x.touches[:0]
	h.Partial = part != nil
	if base != nil {
		h.Baseline, from = base.tick, delta.View{State: r.viewpoint.State(base.tick), Seen: r.current(base)}
	}
	o.evidence.appendTo(h, &r.viewpoint.at(h.Tick).ids)
	x.touches = h.Touches
	x.message, err = protocol.Encode(&x.writer, protocol.TypeSnapshot, func(c *wire.Coder) {
		h.Code(c, h.Tick)
		if o.partner != nil {
			o.partner.write(c, h, &r.viewpoint.at(h.Tick).ids)
		}
		x.deltas.Write(c, r.viewpoint.seat, r.viewpoint.partner, from, delta.View{State: r.viewpoint.State(h.Tick), Seen: ids})
		if part != nil {
			part.Write(c, r.viewpoint.witness().Codec(), base.deferred())
		}
		if h.Probed {
			o.probe.write(c, x, r.viewpoint.witness(), h.Tick, ids)
		}
	})
	return err
}

// current returns the ids that a snapshot had exactly.
func (r *replicator) current(s *sentSnapshot) *delta.Set {
	if s.part != nil {
		return &s.part.current
	}
	return &r.viewpoint.at(s.tick).ids
}

// forget drops the snapshots that are too old to be baselines.
func (r *replicator) forget(now schema.Tick) {
	old := 0
	for ; old < len(r.sent) && now-r.sent[old].tick > protocol.MaxBaselineAge; old++ {
		if r.deferrer != nil {
			r.deferrer.retire(&r.sent[old], r.viewpoint)
		}
	}
	clear(r.sent[:old])
	r.sent = r.sent[old:]
	if r.deferrer != nil && !slices.ContainsFunc(r.sent, func(s sentSnapshot) bool { return s.part != nil }) {
		r.deferrer = nil
	}
}

// told makes view all that the last snapshot says exactly.
func (r *replicator) told(view *schema.State) {
	if last := &r.sent[len(r.sent)-1]; last.part != nil {
		last.part.Told(view)
	} else {
		r.viewpoint.witness().View(view, last.tick)
	}
}

// sentLog is a connection's recent snapshots, in order.
type sentLog []sentSnapshot

type sentSnapshot struct {
	tick    schema.Tick
	part    *sentPart // nil if it was whole
	taken   bool      // the client has said that it took it
	settled bool      // the client has had this one or a later, and so will never take it if it has not
}

func (l sentLog) find(tick schema.Tick) *sentSnapshot {
	// It is nearly always one of the last few.
	for i := len(l) - 1; i >= 0 && l[i].tick >= tick; i-- {
		if l[i].tick == tick {
			return &l[i]
		}
	}
	return nil
}

// deferred returns the ids that a snapshot, which may be nil, did not keep current.
func (s *sentSnapshot) deferred() *delta.Set {
	if s == nil || s.part == nil {
		return &delta.Set{}
	}
	return &s.part.Deferred
}
