package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// epoch ties ticks to the clock. All the rooms of a server count from its start.
type epoch struct {
	game  *core.Game
	start time.Time
}

// tickAt returns the tick that is due at a time, with its fraction.
func (e epoch) tickAt(at time.Time) float64 { return 1 + e.game.Ticks(at.Sub(e.start)) }

// timeOf returns when a tick is due. The microsecond keeps rounding on the right side after years of uptime.
func (e epoch) timeOf(t schema.Tick) time.Time {
	return e.start.Add(e.game.Duration(float64(t-1)) + time.Microsecond)
}

// wallTimeOf is timeOf by the wall clock, which may have been set since the start.
func (e epoch) wallTimeOf(t schema.Tick, now time.Time) time.Time {
	return now.Round(0).Add(e.timeOf(t).Sub(now))
}

// simulation is a room's world: its state, the model that moves it, and its recent past.
type simulation struct {
	game    *core.Game
	model   core.Model
	stepper *core.Stepper
	state   schema.State
	history history
	stall   stall

	setup *setup
	made  func(*schema.State) // for the stepper
	trial *core.Stepper       // nil until it is needed
}

// stall is the last run of ticks that a room skipped.
type stall struct {
	from, to schema.Tick
	ended    time.Time // silence before this is not the players' fault
}

func (s *simulation) start(model core.Model, maxRewind time.Duration) {
	length := max(protocol.MaxBaselineAge, int(s.game.Ticks(maxRewind))+maxViewSpan) + 2
	s.setModel(s.setup, model)
	s.history = history{states: make(ring.Ticks[schema.State], length), first: s.state.Tick}
}

func (s *simulation) setModel(of *setup, model core.Model) {
	s.setup = of
	s.model = model
	s.stepper = core.NewStepper(s.game, model)
	s.trial = nil
	s.stepper.Made = s.made
}

// trialStepper returns a stepper for what is not to count: probes, and what a client must have predicted. It has a model
// of its own, as a client does, so that the rules' model sees each tick once. It is nil if that cannot be made.
func (s *simulation) trialStepper() *core.Stepper {
	if s.trial == nil {
		if model, err := s.game.NewModel(s.setup.data); err == nil {
			s.trial = core.NewStepper(s.game, model)
		}
	}
	return s.trial
}

// commit ends a tick: the state is brought into range, loses the joints whose bodies are gone, and goes on record.
func (s *simulation) commit() {
	s.game.Schema.Clamp(&s.state)
	s.removeLooseJoints()
	s.history.record(&s.state)
}

// removeLooseJoints is the server's job and not Move's, since a client cannot tell a body that is gone from one that is hidden.
func (s *simulation) removeLooseJoints() {
	for i := len(s.state.Entities) - 1; i >= 0; i-- {
		e := &s.state.Entities[i]
		if !s.game.Schema.Kinds[e.Kind].Joint {
			continue
		}
		_, tied := s.game.Schema.Tied(&s.state, e)
		if !tied {
			s.state.Remove(e.ID)
		}
	}
}

func (s *simulation) skipTo(tick schema.Tick, now time.Time) {
	s.stall = stall{s.state.Tick + 1, tick, now}
	for t := max(s.state.Tick+1, tick-schema.Tick(len(s.history.states))); t <= tick; t++ {
		s.state.Tick = t
		s.history.record(&s.state)
	}
}

// avatar returns a seat's in the live state, or nil.
func (s *simulation) avatar(seat schema.Seat) *schema.Entity {
	return s.game.Schema.Avatar(&s.state, seat)
}

// followPoses fills in what had become of each body by a tick.
func (s *simulation) followPoses(poses []core.Pose, tick schema.Tick) {
	for i := range poses {
		p := &poses[i]
		p.Now, p.Gone = p.At, true
		if e := picture.Body(s.history.at(tick), p); e != nil {
			p.Now, p.Gone = picture.Place(s.game.Schema, e), false
		}
	}
}

// history holds a room's recent states, for baselines and for rewinding.
type history struct {
	states        ring.Ticks[schema.State]
	first, newest schema.Tick
}

func (h *history) record(s *schema.State) {
	const headroom = 4 // append would double it, in each of a hundred states
	slot := h.states.At(s.Tick)
	if cap(slot.Entities) < len(s.Entities) {
		slot.Entities = make([]schema.Entity, 0, len(s.Entities)+headroom)
	}
	slot.CopyFrom(s)
	h.newest = s.Tick
}

// overwrite makes it as if things had always stood as they do in a state.
func (h *history) overwrite(s *schema.State) {
	for i := range h.states {
		h.states[i].Entities = slices.Clone(s.Entities)
	}
}

// at returns the state of a recent tick, or the first one for a tick before the room opened.
func (h *history) at(t schema.Tick) *schema.State { return h.states.At(max(t, h.first)) }
