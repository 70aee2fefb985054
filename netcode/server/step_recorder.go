package server

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// stepRecorder keeps the last run of Move, in case the tick goes on record.
type stepRecorder struct {
	setup         []byte
	inputs        []core.SeatInput
	before, after schema.State
	recorded      []schema.Entity // the state of the last record
}

func (s *stepRecorder) beforeMove(sim *simulation, seats *seatTable) {
	s.setup = sim.setup.data
	s.before.CopyFrom(&sim.state)
	s.inputs = s.inputs[:0]
	for _, p := range seats.players {
		s.inputs = append(s.inputs, core.SeatInput{Seat: p.id, Input: p.inputs.applied})
	}
}

func (s *stepRecorder) afterMove(sim *simulation) { s.after.CopyFrom(&sim.state) }

// record returns the step that led to a record's state, or nil if that tick was not run.
func (s *stepRecorder) record(state *schema.State) *core.StepRecord {
	if s.after.Tick != state.Tick {
		return nil
	}
	step := &core.StepRecord{
		Setup:  s.setup,
		Before: shareOrClone(s.before.Entities, s.recorded),
		Inputs: slices.Clone(s.inputs),
		After:  shareOrClone(s.after.Entities, state.Entities),
	}
	slices.SortFunc(step.Inputs, func(a, b core.SeatInput) int { return cmp.Compare(a.Seat, b.Seat) })
	s.recorded = state.Entities
	return step
}

// shareOrClone returns a copy of some entities that never changes: a list that is on record already, if that is the same.
func shareOrClone(entities, recorded []schema.Entity) []schema.Entity {
	if slices.Equal(entities, recorded) {
		return recorded
	}
	return slices.Clone(entities)
}
