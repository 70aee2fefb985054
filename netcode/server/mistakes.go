package server

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file names the mistakes that a game's own code makes.

// warn tells of something amiss, which may well recur on every tick.
func (r *Room) warn(what string, err error) {
	if err != nil && r.warnings.AllowN(r.now, 1) {
		r.Log().Warn(what, "error", err.Error())
	}
}

// mistake is warn, unless the server is strict: then it ends the room.
func (r *Room) mistake(what string, err error) {
	if r.shared.config.Strict {
		failOn(err)
	}
	r.warn(what, err)
}

// mistake ends a strict room. It says all that matters without a stack.
type mistake struct{ error }

// failOn ends the room, unless the error is nil.
func failOn(err error) {
	if err != nil {
		panic(mistake{err})
	}
}

// check looks over a state that Move or the rules of a strict room have just left.
func (r *Room) check(state *schema.State) {
	declared := r.sim.game.Schema
	failOn(declared.Check(state))
	for i := range state.Entities {
		e := &state.Entities[i]
		kind := &declared.Kinds[e.Kind]
		if kind.Role == schema.Avatar && r.seats.find(e.Owner) == nil {
			failOn(fmt.Errorf("on tick %d, %s %d is the avatar of seat %d, which is empty", state.Tick, kind.Name, e.ID, e.Owner))
		}
	}
}
