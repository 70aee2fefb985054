package netcode

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// handle takes one message from the server.
func (c *Client) handle(m transport.Message) {
	kind, r := protocol.Open(m.Data)
	c.traffic.message(down, kind, m)
	switch {
	case kind == protocol.TypeSnapshot:
		if !c.receiveSnapshot(r) {
			return
		}
		c.stats.Snapshots++
		c.stats.SnapshotBytes += int64(len(m.Data))
	case !m.Reliable:
		r.Require(false)
	case kind == protocol.TypeRoster:
		var players roster
		players.code(r)
		if r.Finish() == nil {
			c.players = players
		}
	case kind == protocol.TypeEvent:
		var e Event
		e.code(r)
		if r.Finish() == nil {
			c.receiveEvent(&e)
		}
	case kind == protocol.TypeVerdict:
		var v Verdict
		v.code(r, c.game.Schema)
		if r.Finish() == nil {
			c.receiveVerdict(&v)
		}
	case kind == protocol.TypeOutcome:
		c.receiveOutcome(r)
	case kind == protocol.TypeParcel:
		c.receivePiece(r)
	default:
		r.Require(false)
	}
	if r.Finish() != nil {
		c.end(ErrMalformed, nil)
	}
}

func (c *Client) receiveEvent(e *Event) {
	if hook := c.config.Hooks.Event; hook != nil {
		hook(c.welcome.Room, c.welcome.Seat, e)
	}
	c.effects.add(*e, false)
}

// receiveSnapshot reports false for a snapshot that it passes over unread: one that is too late to be of use.
func (c *Client) receiveSnapshot(r *wire.Coder) bool {
	near, since := c.welcome.Tick, c.welcomeAt
	if c.snapshotAt.After(since) {
		near, since = c.header.Tick, c.snapshotAt
	}
	var h protocol.Snapshot
	h.Code(r, near+schema.Tick(c.game.Ticks(c.now.Sub(since))))
	if !r.Require(true) {
		return true
	}
	base := &schema.State{}
	if h.Baseline != 0 {
		base = c.snapshots.find(h.Baseline)
	}
	if base == nil || c.snapshots.find(h.Tick) != nil || h.Tick < c.header.Tick-maxBlendSpan {
		return false
	}
	state := c.snapshots.blank()
	state.Tick = h.Tick
	(delta.Codec{Schema: c.game.Schema, Reader: c.welcome.Seat, Tally: &c.traffic.fields}).Read(r, base, state)
	if r.Finish() != nil {
		return true
	}
	if hook := c.config.Hooks.Snapshot; hook != nil {
		hook(c.welcome.Room, c.welcome.Seat, state)
	}
	if h.Tick > c.header.Tick && c.strayed(h.Tick) {
		c.forgetTime()
	}
	c.snapshots.add(state, c.local(), float64(c.welcome.SnapshotEvery))
	c.noteArrival(h.Arrival)
	if h.Tick < c.header.Tick {
		return true
	}
	c.header, c.snapshotAt = h, c.now
	c.acknowledgeInputs(h.Input)
	if h.HasHealth {
		c.stats.Inputs, c.stats.InputsMissed = h.Health.Inputs, h.Health.Missed
		c.stats.ServerWork = time.Duration(min(h.Health.WorkMicros, 1e9)) * time.Microsecond
		c.stats.ServerLate = time.Duration(min(h.Health.LateMillis, 1e6)) * time.Millisecond
	}
	if !c.inputs.running() {
		c.startInputClock(h.Tick)
	}
	if c.status.Phase == Syncing {
		c.setPhase(Live)
	}
	return true
}

func (c *Client) startPredictor(seat schema.Seat) {
	p := newPredictor(c.game, c.model, seat, c.config.ReplayWindow)
	p.input = c.inputs.at
	p.stepped = func(s *Step) {
		for _, e := range s.events {
			c.effects.add(e, true)
		}
		if in := s.inputs[0]; c.game.Schema.Fires(in.input) {
			c.predictedShot(s.State.Tick, in.refusal)
		}
	}
	p.blame.closed = func(k Correction) {
		c.stats.Corrections++
		c.log.Info("correction", "tick", k.Tick, "metres", math.Round(1000*k.Size())/1000, "cause", k.Cause.String(), "snapped", k.Snapped)
		if hook := c.config.Hooks.Corrected; hook != nil {
			hook(k)
		}
	}
	c.predictor = p
}

// updatePrediction brings the prediction in line with the newest snapshot and the newest input.
func (c *Client) updatePrediction() {
	p, truth := c.predictor, c.snapshots.newest()
	switch {
	case truth.Tick == p.base:
	// Over KCP a snapshot can come seconds late, when the inputs to replay on it have been forgotten.
	case c.config.Thin || !p.covers(truth.Tick) || c.inputs.committed-p.base >= inputMemory:
		p.restart(truth)
		c.smoother.offsets = c.smoother.offsets[:0]
	default:
		p.extend(c.inputs.committed)
		c.header.Missed = max(c.header.Missed, min(c.inputs.preempted, truth.Tick))
		x, fraction := &c.painter, c.inputs.fraction()
		x.before = p.course(fraction).appendItems(x.before[:0], c.game.Schema)
		c.stats.Replayed = p.reconcile(truth, &c.header)
		if c.stats.Replayed == 0 {
			break
		}
		x.after = p.course(fraction).appendItems(x.after[:0], c.game.Schema)
		limit := cmp.Or(c.game.SnapDistance, 4)
		if c.settings.NoSmoothing {
			limit = 0
		}
		c.smoother.fade(c.now)
		if c.smoother.absorb(c.game, p.seat, limit, x.before, x.after) {
			p.blame.snap(p.base, p.head)
		}
	}
	if !c.config.Thin {
		p.extend(c.inputs.committed)
	}
}

const (
	maxQueuedEvents = 512
	playedMemory    = 512
)

// effects lets each event through once, when the picture reaches it.
type effects struct {
	queue  []effect
	played []effectKey // of the events that can come twice: the shared step's, and those for this seat alone
}

type effect struct {
	Event
	predicted bool
}

type effectKey struct {
	tick    schema.Tick
	kind    uint8
	seat    schema.Seat
	subject schema.ID
}

func (f *effects) add(e Event, predicted bool) {
	if e.shared || e.To != 0 {
		key := effectKey{e.Tick, e.Kind, e.Seat, e.Subject}
		if (e.shared || e.repeated) && slices.Contains(f.played, key) {
			return
		}
		f.played = appendBounded(f.played, playedMemory, key)
	}
	f.queue = appendBounded(f.queue, maxQueuedEvents, effect{e, predicted})
}

// appendDue takes the events up to the interpolated tick, and at once those that were predicted or are the seat's own.
func (f *effects) appendDue(events []Event, tick float64, seat schema.Seat) []Event {
	f.queue = slices.DeleteFunc(f.queue, func(e effect) bool {
		due := float64(e.Tick) <= tick+1 || e.predicted || e.Seat == seat || e.To == seat
		if due {
			events = append(events, e.Event)
		}
		return due
	})
	return events
}
