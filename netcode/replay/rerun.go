package replay

import (
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file runs a game's own code on what a file holds, which that code may not have been written for.

// newModel is Game.NewModel, with an error in place of a panic.
func newModel(game *core.Game, setup []byte) (model core.Model, err error) {
	if game == nil || game.NewModel == nil {
		return nil, errors.New("the game has no NewModel")
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("NewModel panicked: %v", p)
		}
	}()
	return game.NewModel(setup)
}

// rerun makes recorded ticks again.
type rerun struct {
	game    *core.Game
	model   core.Model
	stepper *core.Stepper // nil after a panic, which may have left it with half of a step
	state   schema.State
	gauge   heapGauge
}

func newRerun(game *core.Game, setup []byte) (*rerun, error) {
	model, err := newModel(game, setup)
	if err != nil {
		return nil, err
	}
	return &rerun{game: game, model: model, gauge: heapGauge{game: game, geometry: core.GeometryOf(model)}}, nil
}

// move returns what Move makes of some entities on a tick. The result is valid until the next call. It refuses a heap of
// bodies, since nothing can interrupt Move.
func (r *rerun) move(tick schema.Tick, before []schema.Entity, inputs []core.SeatInput) (after []schema.Entity, err error) {
	defer func() {
		if p := recover(); p != nil {
			r.stepper = nil
			err = fmt.Errorf("on tick %d, Move panicked: %v", tick, p)
		}
	}()
	if r.stepper == nil {
		r.stepper = core.NewStepper(r.game, r.model)
	}
	r.state.CopyFrom(&schema.State{Tick: tick - 1, Entities: before})
	if r.gauge.heaped(&r.state) {
		return nil, fmt.Errorf("on tick %d, more bodies are heaped on one another than in any real match", tick)
	}
	for _, in := range inputs {
		r.stepper.SetInput(in.Seat, in.Input)
	}
	r.stepper.Run(&r.state)
	return r.state.Entities, nil
}
