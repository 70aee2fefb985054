package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

const (
	armLength   = 0.9  // metres, from a handle to the middle of whoever hangs from it
	pumpForce   = 11.0 // newtons
	regrabTicks = 25
)

// useRope makes a joint when a fighter grabs a rope's handle, and breaks it when they let go, jump or are struck.
func (m model) useRope(step *netcode.Step, e *schema.Entity, in Input) {
	f := Fighters.Of(e)
	grip := Grips.ID(e.Owner)
	canHold := f.Stun == 0 && f.Regrab == 0
	if step.Find(grip) == nil {
		if in.Grab && canHold {
			m.grab(step, e)
		}
		return
	}
	f.HasAirJump = typed.FlagOf(true)
	if in.Jump {
		f.Grace = graceTicks // a rope is as good as the ground to jump from
	}
	if in.LetGo || in.Jump || !canHold {
		step.Remove(grip)
		f.Regrab = regrabTicks
	}
}

// grab ties a fighter to a handle, if one is in reach.
func (m model) grab(step *netcode.Step, e *schema.Entity) {
	for _, touch := range m.Touches(step, e) {
		id := schema.ID(touch.Body)
		handle := Handles.Get(step.State, id)
		if handle == nil {
			continue
		}
		_, err := Grips.Join(step, e.Owner, typed.Rope{Body: e.ID, To: id, Hook: handle.At(), Length: armLength})
		if err != nil {
			panic(err) // both bodies are there, and the length is a constant
		}
		return
	}
}
