package host

import (
	"time"

	"github.com/hindsight/hindsight/internal/moderation"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// How long a room has once its server is draining, unless its rules end it sooner.
const (
	endlessDrain = 10 * time.Second // for a game without rounds
	resultsDrain = 90 * time.Second // for a round that is over, if no other begins
)

// hostedRules are a game's rules in one room, with what the server adds to them.
type hostedRules struct {
	server.Rules
	room   *server.Room
	shared *shared

	// The game's rules again, or nil.
	observer    server.Observer
	prioritizer server.Prioritizer
	rounds      RoundKeeper

	roster   *moderation.Roster
	recorder *recorder.Recorder
	disputes *dispute.Server // nil if the server takes none
	bots     botTable

	round  recorder.Round // after the last tick
	waited int            // ticks for which a draining room has had no round to finish
	ticked bool
}

func (s *shared) openRoom(room *server.Room) server.Rules {
	h := &hostedRules{Rules: s.game.NewRules(room), room: room, shared: s}
	h.observer, _ = h.Rules.(server.Observer)
	h.prioritizer, _ = h.Rules.(server.Prioritizer)
	h.rounds, _ = h.Rules.(RoundKeeper)
	h.roster = s.moderator.NewRoster(room)
	h.recorder = recorder.New(s.recording, room, s.game.Game)
	h.disputes = s.openDisputes(room, h.Rules)
	h.bots = botTable{room: room, shared: s}
	own, saves := h.Rules.(server.Checkpointer)
	if saves || s.game.Stateless {
		return savedRules{h, own}
	}
	return h
}

func (h *hostedRules) hosted() *hostedRules { return h }

// hostedOf returns the server's side of the rules that a config from Config has made.
func hostedOf(rules server.Rules) *hostedRules {
	return rules.(interface{ hosted() *hostedRules }).hosted()
}

// RulesOf returns what Game.NewRules returned for a room, given the rules that the server has for it, as in
// [server.Listener.Visit]. It panics on those of a server that does not come from this package.
func RulesOf(rules server.Rules) server.Rules { return hostedOf(rules).Rules }

// Join implements server.Rules.
func (h *hostedRules) Join(seat schema.Seat) {
	h.bots.makeWay()
	h.Rules.Join(seat)
}

// Leave implements server.Rules.
func (h *hostedRules) Leave(seat schema.Seat) {
	h.bots.forget(seat)
	h.roster.Note()
	h.recorder.Forget(seat)
	if h.disputes != nil {
		h.disputes.Forget(seat)
	}
	h.Rules.Leave(seat)
}

// Tick implements server.Rules.
func (h *hostedRules) Tick(fired []*core.Verdict) {
	h.Rules.Tick(fired)
	h.roster.Tick()
	h.bots.steer(h.Rules)
	h.bots.fill()
	before := h.round
	h.round = h.currentRound()
	if h.room.Draining() && h.ticked {
		h.drain(before)
	}
	h.ticked = true
}

func (h *hostedRules) currentRound() recorder.Round {
	if h.rounds == nil {
		return recorder.Round{Endless: true}
	}
	round := h.rounds.CurrentRound()
	return recorder.Round{Number: round.Number, WarmUp: round.WarmUp, Over: round.Over, Paused: round.Paused}
}

// drain ends the room once it has no round to finish, given the round of the tick before.
func (h *hostedRules) drain(before recorder.Round) {
	patience := resultsDrain
	if h.round.Endless {
		patience = endlessDrain
	}
	if h.round.Endless || h.round.Over {
		h.waited++
	}
	begins := h.round.Number != before.Number && !h.round.Over
	if begins {
		h.round.WarmUp = true // its one tick is not worth a recording
	}
	if h.round.WarmUp || float64(h.waited) >= h.shared.game.Game.Ticks(patience) {
		h.room.End()
	}
}

// Handle implements server.Rules.
func (h *hostedRules) Handle(seat schema.Seat, request core.Request) (refusal string) {
	switch request.Kind {
	case recorder.RequestKind:
		return string(h.recorder.Grant(seat, request.ID))
	case dispute.RequestKind:
		return h.mark(seat, request)
	}
	return h.Rules.Handle(seat, request)
}

// Priority implements server.Prioritizer.
func (h *hostedRules) Priority(seat schema.Seat, e *schema.Entity, nearness float64) float64 {
	if h.prioritizer == nil {
		return nearness
	}
	return h.prioritizer.Priority(seat, e, nearness)
}

// Ticked implements server.Observer.
func (h *hostedRules) Ticked() {
	if h.recorder.On() {
		h.recorder.Add(h.room.Record(), h.round)
	}
	if h.disputes != nil {
		h.disputes.Add(h.room.Record(), h.round)
	}
	if h.observer != nil {
		h.observer.Ticked()
	}
}

// Closed implements server.Observer.
func (h *hostedRules) Closed() {
	h.recorder.Close()
	if h.observer != nil {
		h.observer.Closed()
	}
}
