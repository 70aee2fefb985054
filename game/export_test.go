package game

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Bodies returns the bodies and forces of the last step, moving as they were in the state before it.
func (w *World) Bodies(before *schema.State) []physics.Body {
	bodies := slices.Clone(w.bodies)
	for i := range bodies {
		b := &bodies[i]
		if e := before.Find(schema.ID(b.ID)); e != nil && b.Def.Mass > 0 {
			b.Motion = motion(e)
		}
	}
	return bodies
}
