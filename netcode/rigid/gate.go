package rigid

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Gate is a wall that an entity opens and shuts, such as a door. It stops bodies, projectiles and casts while that entity
// is in the state and its field is zero.
type Gate struct {
	Kind uint8 // of the entity, which is no body
	ID   schema.ID
	Open string       // the name of the field
	Def  *physics.Def // without a Mass
	Pose physics.Pose
}

type gate struct {
	Gate
	open int // the index of the field
	body physics.Body
}

// AddGate adds a gate to the world. Call it from Game.NewModel. It panics if the gate is not as [Gate] describes.
func (w *World) AddGate(g Gate) {
	declared := &w.schema.Kinds[g.Kind]
	open := slices.IndexFunc(declared.Fields, func(f schema.Field) bool { return f.Name == g.Open })
	if open < 0 {
		panic(fmt.Sprintf("rigid: a %s has no field %q to open a gate", declared.Name, g.Open))
	}
	if w.kinds[g.Kind].def != nil || g.Def == nil || g.Def.Shape == nil || g.Def.Mass != 0 {
		panic(fmt.Sprintf("rigid: gate %d needs a kind that is no body, and a def with a Shape and no Mass", g.ID))
	}
	if err := w.physics.Check(g.Def); err != nil {
		panic(fmt.Sprintf("rigid: gate %d: %v", g.ID, err))
	}
	w.kinds[g.Kind].gates = true
	w.gates = append(w.gates, gate{g, open, physics.Body{ID: uint16(g.ID), Def: g.Def, Motion: physics.Place(g.Pose)}})
}

// gate returns the one that an entity works, or nil.
func (w *World) gate(kind uint8, id schema.ID) *gate {
	if !w.kinds[kind].gates {
		return nil
	}
	for i := range w.gates {
		if g := &w.gates[i]; g.ID == id && g.Kind == kind {
			return g
		}
	}
	return nil
}

func (w *World) shutGate(e *schema.Entity) *gate {
	if g := w.gate(e.Kind, e.ID); g != nil && e.Fields[g.open] == 0 {
		return g
	}
	return nil
}
