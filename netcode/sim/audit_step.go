package sim

import (
	"bytes"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// stepAudit runs each client's model on the server's states and inputs.
type stepAudit struct {
	setups map[*server.Room][]byte // that the models are of
	games  []*core.Game            // of the clients
	models map[*server.Room][]*core.Stepper
	state  schema.State

	desyncs int
}

// Desyncs returns on how many ticks a client's step and the server's gave different results from the same start.
func (a *Audit) Desyncs() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.steps.desyncs
}

func (a *Audit) moved(room *server.Room, before *schema.State, input func(schema.Seat) (schema.Input, bool)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := &a.steps
	setup := room.Setup()
	if !bytes.Equal(setup, s.setups[room]) {
		s.setups[room] = setup
		s.models[room] = nil
	}
	for _, game := range s.games[len(s.models[room]):] {
		var stepper *core.Stepper
		if model, err := game.NewModel(room.Setup()); err == nil { // or else the client says so itself
			stepper = core.NewStepper(game, model)
		}
		s.models[room] = append(s.models[room], stepper)
	}
	for _, stepper := range s.models[room] {
		if stepper == nil {
			continue
		}
		// A client runs a tick many times. A model that remembers anything would keep in step if it ran each once.
		const repeatEvery = 8
		s.step(stepper, before, input)
		if before.Tick%repeatEvery == 0 {
			s.step(stepper, before, input)
		}
		for d := range picture.Differences(&s.state, room.State()) {
			s.desyncs++
			if s.desyncs == 1 {
				what := fmt.Sprintf("room %s: a client's step is not the server's: %s", room.Name(), d.Describe(a.schema))
				a.violations = append(a.violations, what)
			}
			return
		}
	}
}

func (s *stepAudit) step(stepper *core.Stepper, before *schema.State, input func(schema.Seat) (schema.Input, bool)) {
	s.state.CopyFrom(before)
	for seat := schema.Seat(1); seat <= schema.MaxSeat; seat++ {
		if in, seated := input(seat); seated {
			stepper.SetInput(seat, in)
		}
	}
	stepper.Run(&s.state)
}
