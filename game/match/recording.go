package match

import (
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file tells packages recorder and killcam what they need to know of the arena.

// private is what leaves the server in no copy of a round: chat, since the reader may not have been there to hear it, and
// anything about coins, since those carry over to the running round.
var private = recorder.Private{Events: []uint8{game.EventChat, game.EventGift}, Fields: []string{"coins"}}

// SharedCopy is [recorder.Private.SharedCopy] for a round of the arena.
func SharedCopy(path, page string, limit int64) ([]byte, error) {
	return private.SharedCopy(path, page, limit)
}

// recording returns how a server records its rounds. It publishes the archive, if the options ask for that.
func (o *Options) recording(locked bool) recorder.Config {
	config := recorder.Config{
		Owner: o.RecordOwner, Locked: locked, Failed: o.RecordFailed, Result: game.EventResult,
		Share: o.ShareReplays, Private: private,
	}
	if o.Record == "" {
		return config
	}
	config.Archive = &replay.Archive{Dir: o.Record, Budget: o.RecordBudget, Series: o.RecordSeries}
	if o.ShareReplays && o.Publish != nil {
		config.Page = o.Publish(config.Archive)
	}
	return config
}

// meta describes what the room is playing.
func (h *host) meta() replay.Meta {
	m := h.stage.Map
	return replay.Meta{Game: arena(), Setup: m.Setup(), Title: m.Level.Name, Room: h.room.Name(), MaxRewind: h.room.MaxRewind()}
}

// Ticked implements netcode.Observer.
func (h *host) Ticked() {
	if !h.recorder.On() && !h.server.options.Killcams {
		return
	}
	rec := h.room.Record()
	round := h.Round()
	warmUp := round.Phase == game.WarmUp
	h.recorder.Add(rec, recorder.Round{Number: round.Number, WarmUp: warmUp, Over: round.Over})
	if !h.server.options.Killcams {
		return
	}
	for i := range rec.Events {
		e := &rec.Events[i]
		if e.Kind == game.EventKill {
			h.killcams.Kill(game.VictimOf(e), e.Seat)
		}
		if isHighlight(e) && !warmUp {
			h.killcams.Highlight(e.Seat, e.Kind == game.EventGoal)
		}
	}
	h.killcams.Add(withoutChat(rec), round.Over)
}

// Closed implements netcode.Observer.
func (h *host) Closed() { h.recorder.Close() }

// Handle implements netcode.Rules.
func (h *host) Handle(seat schema.Seat, request netcode.Request) string {
	if request.Kind == recorder.RequestKind {
		return string(h.recorder.Grant(seat, request.ID))
	}
	return h.Rules.Handle(seat, request)
}

func isHighlight(e *netcode.Event) bool { return e.Kind == game.EventKill || e.Kind == game.EventGoal }

func isChat(e netcode.Event) bool { return e.Kind == game.EventChat }

// withoutChat returns a record for killcams and reruns, which go to people who may have come since, or been away.
func withoutChat(rec *core.Record) *core.Record {
	if !slices.ContainsFunc(rec.Events, isChat) {
		return rec
	}
	quiet := *rec
	quiet.Events = slices.DeleteFunc(slices.Clone(rec.Events), isChat)
	return &quiet
}
