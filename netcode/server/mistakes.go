package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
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
	if err != nil && r.shared.config.Strict {
		panic(mistake{err})
	}
	r.warn(what, err)
}

// mistake ends a strict room. It says all that matters without a stack.
type mistake struct{ error }

// check looks over a state that Move or the rules have just left.
func (r *Room) check(state *schema.State) {
	declared := r.sim.game.Schema
	r.mistake("the state is not as declared", declared.Check(state))
	for i := range state.Entities {
		e := &state.Entities[i]
		kind := &declared.Kinds[e.Kind]
		if kind.Role == schema.Avatar && r.seats.find(e.Owner) == nil {
			err := fmt.Errorf("on tick %d, %s %d is the avatar of seat %d, which is empty", state.Tick, kind.Name, e.ID, e.Owner)
			r.mistake("an avatar has no player", err)
		}
	}
}

// checkMove runs the tick that has just been made from before in other ways, none of which may give another result.
func (r *Room) checkMove(before *schema.State) {
	trial := r.sim.trialStepper()
	if trial == nil {
		return
	}
	for range 2 { // a model that counts its calls would keep in step if it had just as many
		r.mistake("the step is not pure", r.moveAgain(before, trial))
	}
	r.checkUnseen(before, trial)
}

// betweenRuns rewords a desync for two runs on the server.
var betweenRuns = strings.NewReplacer("the client", "one run", "the server", "another", "one side", "one run")

// moveAgain repeats the tick on a model that has run other things meanwhile, and returns the first difference.
func (r *Room) moveAgain(before *schema.State, trial *core.Stepper) error {
	r.view.CopyFrom(before)
	for _, p := range r.seats.players {
		trial.SetInput(p.id, p.inputs.applied)
	}
	trial.Run(&r.view)
	for d := range picture.Differences(&r.view, &r.sim.state) {
		return errors.New("two runs of Move differ: " + betweenRuns.Replace(d.Describe(r.sim.game.Schema)))
	}
	first, _ := r.sim.stepper.Events()
	again, _ := trial.Events()
	if !slices.Equal(first, again) {
		return fmt.Errorf("two runs of Move differ on tick %d: one emits %+v, and another %+v", r.sim.state.Tick, first, again)
	}
	return nil
}
