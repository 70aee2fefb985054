package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// evidence is what the server knows about why a client's prediction of its own avatar may have been wrong.
type evidence struct {
	missed  schema.Tick      // its input was last lacking
	ruled   schema.Tick      // something other than the shared step last changed its avatar
	touches []protocol.Touch // the latest last

	prop propEvidence

	moved  schema.Entity // its avatar after this tick's Move; the id is zero if it had none
	island []schema.ID   // scratch
}

// noEvidence is that of a viewer without a seat. It is never written to.
var noEvidence evidence

// beforeMove notices what the rules have done to a seat's avatar since the last tick, as for a request.
func (ev *evidence) beforeMove(sim *simulation, seat schema.Seat) {
	if valueOf(sim.game.Schema.Avatar(sim.history.at(sim.state.Tick), seat)) != valueOf(sim.avatar(seat)) {
		ev.ruled = sim.state.Tick + 1
	}
}

// afterMove notes where the shared step has left the avatar, and what that touched. A bot predicts nothing.
func (ev *evidence) afterMove(sim *simulation, seat schema.Seat, bot bool, shoves *shoves) {
	ev.moved = valueOf(sim.avatar(seat))
	if ev.moved.ID == 0 || bot {
		return
	}
	ev.island = sim.stepper.AppendIsland(ev.island[:0], ev.moved.ID)
	if shoved := shoves.latestAmong(ev.island); shoved != 0 {
		ev.touch(0, shoved) // a client takes a nameless body to have differed, as this one did
	}
	for _, id := range slices.Backward(ev.island) { // the nearest last
		ev.touch(id, sim.state.Tick)
	}
	if extra := len(ev.touches) - protocol.MaxTouches; extra > 0 {
		// The first that is kept stands, nameless, for those that are not.
		ev.touches = slices.Delete(ev.touches, 0, extra)
		ev.touches[0].ID = 0
	}
}

func (ev *evidence) touch(id schema.ID, tick schema.Tick) {
	ev.touches = slices.DeleteFunc(ev.touches, func(t protocol.Touch) bool { return t.ID == id })
	ev.touches = append(ev.touches, protocol.Touch{ID: id, Tick: tick})
}

// afterRules notices what the rules have done to the avatar on this tick.
func (ev *evidence) afterRules(sim *simulation, seat schema.Seat) {
	if ev.moved != valueOf(sim.avatar(seat)) {
		ev.ruled = sim.state.Tick
	}
}

func valueOf(e *schema.Entity) schema.Entity {
	if e == nil {
		return schema.Entity{}
	}
	return *e
}

// appendTo adds to a snapshot the evidence since its baseline. A body that the reader cannot see stays nameless.
func (ev *evidence) appendTo(h *protocol.Snapshot, visible *delta.Set) {
	since := max(h.Baseline, h.Tick-2*protocol.MaxBaselineAge)
	h.Missed = 0
	h.Ruled = 0
	h.PropRuled = 0
	h.PropTouched = 0
	if ev.prop.ruled > since && visible.Has(ev.prop.moved.ID) {
		h.PropRuled = ev.prop.ruled
	}
	if ev.prop.touched > since && visible.Has(ev.prop.moved.ID) {
		h.PropTouched = ev.prop.touched
	}
	if ev.missed > since {
		h.Missed = ev.missed
	}
	if ev.ruled > since {
		h.Ruled = ev.ruled
	}
	for _, t := range ev.touches {
		if t.Tick > since {
			h.Touches = append(h.Touches, protocol.Touch{ID: visibility.Name(visible, t.ID), Tick: t.Tick})
		}
	}
}

// latest returns the last tick on which anything but its own input may have moved the avatar.
func (ev *evidence) latest() schema.Tick {
	if n := len(ev.touches); n > 0 {
		return max(ev.ruled, ev.touches[n-1].Tick)
	}
	return ev.ruled
}

// propEvidence is the same for the contested prop. The room keeps it, and each seat has a copy.
type propEvidence struct {
	ruled, touched schema.Tick
	moved          schema.Entity // as it was last seen here
}

// look notices what the rules have done to the prop since it was last seen, and puts that down to a tick.
func (ev *propEvidence) look(sim *simulation, tick schema.Tick) {
	now := valueOf(sim.game.Schema.Contested(&sim.state))
	if now != ev.moved {
		ev.ruled = tick
		ev.moved = now
	}
}

func (ev *propEvidence) afterMove(sim *simulation) {
	var island [8]schema.ID
	ev.moved = valueOf(sim.game.Schema.Contested(&sim.state))
	if ev.moved.ID != 0 && len(sim.stepper.AppendIsland(island[:0], ev.moved.ID)) > 0 {
		ev.touched = sim.state.Tick
	}
}
