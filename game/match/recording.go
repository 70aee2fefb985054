package match

import (
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
)

// This file tells packages host and killcam what they need to know of the arena.

// Sharing gives away all of a round that is over but chat, since the reader may not have been there to hear it, and anything
// about coins, since those carry over to the running round.
var Sharing = host.Sharing{
	Reveal:        true,
	PrivateFields: []string{"coins"},
	Event:         func(e *netcode.Event) bool { return e.Kind != game.EventChat && e.Kind != game.EventGift },
}

// CurrentRound implements host.RoundKeeper.
func (h *hosted) CurrentRound() host.Round {
	round := h.Round()
	return host.Round{Number: round.Number, WarmUp: round.Phase == game.WarmUp, Over: round.Over, Paused: round.Hold > 0}
}

// Ticked implements netcode.Observer.
func (h *hosted) Ticked() {
	h.showBots()
	h.allowForDisputes()
	if !h.server.options.Killcams {
		return
	}
	rec := h.room.Record()
	round := h.CurrentRound()
	for i := range rec.Events {
		e := &rec.Events[i]
		if e.Kind == game.EventKill {
			h.killcams.Kill(game.VictimOf(e), e.Seat)
		}
		if isHighlight(e) && !round.WarmUp {
			h.killcams.Highlight(e.Seat, e.Kind == game.EventGoal)
		}
	}
	h.keepMoments()
	h.killcams.Add(withoutChat(rec), round.Over)
}

// Closed implements netcode.Observer.
func (h *hosted) Closed() {}

func isHighlight(e *netcode.Event) bool {
	return e.Kind == game.EventKill || e.Kind == game.EventGoal || e.Kind == game.EventFlagCaptured
}

func isChat(e netcode.Event) bool { return e.Kind == game.EventChat }

// withoutChat returns a record for killcams and reruns, which go to people who may have come since, or been away.
func withoutChat(rec *core.PackedRecord) *core.PackedRecord {
	if !slices.ContainsFunc(rec.Events, isChat) {
		return rec
	}
	quiet := *rec
	quiet.Events = slices.DeleteFunc(slices.Clone(rec.Events), isChat)
	return &quiet
}
