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

// stepChecker runs each tick of a strict room in other ways, none of which may give another result.
type stepChecker struct {
	before schema.State // from which this tick's Move ran; kept only in a strict room, or for Hooks.Moved
	again  schema.State // scratch
}

// check returns the first thing that is wrong with the Move that has just run.
func (c *stepChecker) check(sim *simulation, players []*player) error {
	trial := sim.trialStepper()
	if trial == nil {
		return nil
	}
	for range 2 { // a model that counts its calls would keep in step if it had just as many
		if err := c.moveAgain(sim, players, trial); err != nil {
			return err
		}
	}
	for _, p := range players {
		if p.bot {
			continue
		}
		unseen := unseenCheck{witness: p.viewpoint.witness(), stepper: trial, before: &c.before, input: p.inputs.applied}
		if err := unseen.findRead(secretsOf(&p.viewpoint, &c.before)); err != nil {
			return err
		}
	}
	return nil
}

// betweenRuns rewords a desync for two runs on the server.
var betweenRuns = strings.NewReplacer("the client", "one run", "the server", "another", "one side", "one run")

// moveAgain repeats the tick on a model that has run other things meanwhile, and returns the first difference.
func (c *stepChecker) moveAgain(sim *simulation, players []*player, trial *core.Stepper) error {
	c.again.CopyFrom(&c.before)
	for _, p := range players {
		trial.SetInput(p.id, p.inputs.applied)
	}
	trial.Run(&c.again)
	for d := range picture.Differences(&c.again, &sim.state) {
		return errors.New("two runs of Move differ: " + betweenRuns.Replace(d.Describe(sim.game.Schema)))
	}
	first, _ := sim.stepper.Events()
	again, _ := trial.Events()
	if !slices.Equal(first, again) {
		return fmt.Errorf("two runs of Move differ on tick %d: one emits %+v, and another %+v", sim.state.Tick, first, again)
	}
	return nil
}
