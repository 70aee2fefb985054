package migrate

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file converts what a recording holds in order to be verified and drawn.

// entityLists converts the lists of entities in a chunk's records. Those that shared their memory still do afterwards.
type entityLists struct {
	*Migration
	done map[*schema.Entity][]schema.Entity // by the first of a stored list
}

func (l entityLists) convert(stored []schema.Entity) []schema.Entity {
	if len(stored) == 0 {
		return stored
	}
	if _, ok := l.done[&stored[0]]; !ok {
		state := schema.State{Entities: stored}
		_ = l.State(&state) // it is among the losses
		l.done[&stored[0]] = state.Entities
	}
	return l.done[&stored[0]]
}

func (l entityLists) step(step *core.StepRecord) {
	step.Before = l.convert(step.Before)
	step.After = l.convert(step.After)
	for i := range step.Inputs {
		step.Inputs[i].Input = l.Input(step.Inputs[i].Input)
	}
}

// StoredUnit returns the worth that one unit of a present field had, and reports whether the stored schema has that field.
func (m *Migration) StoredUnit(kind uint8, field int) (unit float64, stored bool) {
	old := slices.IndexFunc(m.kinds, func(k match) bool { return k.index == int(kind) })
	if old < 0 {
		return 0, false
	}
	if from := m.kinds[old].fields[field]; from != gone {
		return m.from.Kinds[old].Fields[from].Unit(), true
	}
	return 1, slices.ContainsFunc(m.kinds[old].wides, func(w wideMatch) bool { return w.to.holds(field) })
}

// Geometry returns a stored one, which may be nil, with the present kinds and ids.
func (m *Migration) Geometry(stored *core.Geometry) *core.Geometry {
	if stored == nil {
		return nil
	}
	g := &core.Geometry{Walls: stored.Walls, Kinds: make([]core.Shape, len(m.to.Kinds))}
	for i, shape := range stored.Kinds {
		if index := m.kinds[i].index; index != gone {
			g.Kinds[index] = shape
		}
	}
	g.Entities = converted(stored.Entities, func(e *core.EntityShape) bool { return m.key(&e.ID, &e.Kind) })
	return g
}
