package rigid

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file tells a game what a body touches. Every answer comes from the state as it is at the call, and none from an
// earlier step, so Move may ask at any point and stays pure.

// Ground returns what a body stands on, and whether it does: see [physics.World.Ground].
func (w *World) Ground(step *core.Step, e *schema.Entity) (physics.Touch, bool) {
	touches := w.Touches(step, e)
	if len(touches) == 0 {
		return physics.Touch{}, false
	}
	body := w.body(e)
	return w.physics.Ground(&body, touches)
}

// Touches returns the walls and bodies that a body touches, with their normals, and the sensors that it is in. For a sensor
// it returns what is in it. The result is valid until the next call of this, Ground, DropThrough or TouchesIn.
func (w *World) Touches(step *core.Step, e *schema.Entity) []physics.Touch {
	if w.jointed {
		w.gatherJoints(step)
	}
	touches := w.findTouches(step.State, e)
	for _, t := range touches {
		if t.Body != 0 {
			step.Touch(e.ID, schema.ID(t.Body))
		}
	}
	return touches
}

// TouchesIn is [World.Touches] for the rules, which have a state and no step.
func (w *World) TouchesIn(state *schema.State, e *schema.Entity) []physics.Touch {
	w.ties = w.ties[:0]
	for i := range state.Entities {
		if joint := &state.Entities[i]; w.holds(state, joint) {
			w.ties = append(w.ties, joint)
		}
	}
	return w.findTouches(state, e)
}

// findTouches goes by the joints that have been gathered.
func (w *World) findTouches(state *schema.State, e *schema.Entity) []physics.Touch {
	if e == nil || !w.moves(e) {
		return nil
	}
	body := w.body(e)
	w.touches = w.physics.AppendTouches(w.touches[:0], &body, w.solids(state))
	w.touches = slices.DeleteFunc(w.touches, func(t physics.Touch) bool {
		return t.Body != 0 && !t.Sensor && w.areJoined(body.ID, t.Body)
	})
	return w.touches
}

// areJoined reports whether a joint keeps two bodies from colliding.
func (w *World) areJoined(a, b uint16) bool {
	return slices.ContainsFunc(w.ties, func(e *schema.Entity) bool {
		j := jointOf(e)
		return j.Rigid() && (j.A == a && j.B == b || j.A == b && j.B == a)
	})
}

// solids returns the bodies and the shut gates of a state. They are valid until the next call.
func (w *World) solids(state *schema.State) []physics.Body {
	w.around = w.around[:0]
	for i := range state.Entities {
		e := &state.Entities[i]
		if w.moves(e) {
			w.around = append(w.around, w.body(e))
		} else if g := w.shutGate(e); g != nil {
			w.around = append(w.around, g.body)
		}
	}
	return w.around
}

// DropThrough lets a body fall through the one-way platforms that it stands on, and reports whether it did. It does nothing
// if the body stands on anything else too. One call is enough, and the next platform holds the body again.
func (w *World) DropThrough(step *core.Step, e *schema.Entity) bool {
	touches := w.Touches(step, e)
	if len(touches) == 0 {
		return false
	}
	body := w.body(e)
	dropped := w.physics.DropThrough(&body, touches)
	w.setMotion(e, body.Motion)
	return dropped
}

// RayFrom sends a ray from a body's place, as far as way is long, and returns where a wall or another body first stops it.
// The id is zero for a wall. It is for Move, as to find what a hook catches; a shot is judged with [World.Cast].
func (w *World) RayFrom(step *core.Step, e *schema.Entity, way physics.Vec) (at physics.Vec, id schema.ID, ok bool) {
	from := At(e)
	to := from.Add(way)
	first, ok := w.physics.Ray(from, to)
	for _, b := range w.solids(step.State) {
		h, hit := b.Def.Shape.Ray(b.Motion.Pose(), from, to)
		if hit && schema.ID(b.ID) != e.ID && h.Fraction < first.Fraction && w.physics.Stops(b.Def, h) {
			first, id, ok = h, schema.ID(b.ID), true
		}
	}
	if id != 0 {
		step.Touch(e.ID, id)
	}
	return from.Lerp(to, first.Fraction), id, ok
}
