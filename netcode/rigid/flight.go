package rigid

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Response is what a projectile does at a body.
type Response uint8

// The responses.
const (
	Stop   Response = iota
	Pass            // through it
	Bounce          // as off a wall
)

// Fly moves a projectile by one tick, and returns what it met. Its kind starts with the fields of a body, and has no def.
// It passes through the bodies for which passes reports true; that may be nil. If it reaches a body, that is reported
// with [core.Step.Hit], and the projectile should be removed.
func (w *World) Fly(step *core.Step, e *schema.Entity, flight physics.Flight, passes func(*schema.Entity) bool) physics.Impact {
	impact := w.Sweep(step.State, e, flight, func(body *schema.Entity) Response {
		if passes != nil && passes(body) {
			return Pass
		}
		return Stop
	})
	if impact.Body != nil {
		step.Hit(e.ID, schema.ID(impact.Body.ID), core.Point(impact.From), core.Point(impact.At))
	}
	return impact
}

// Sweep is the movement of [World.Fly] alone, for a projectile that bounces off some bodies, or reports its own hits as a
// bomb does. The impact's Body is valid until the next call.
func (w *World) Sweep(state *schema.State, e *schema.Entity, flight physics.Flight, at func(body *schema.Entity) Response) physics.Impact {
	w.obstacles = w.obstacles[:0]
	for i := range state.Entities {
		other := &state.Entities[i]
		if g := w.shutGate(other); g != nil {
			w.obstacles = append(w.obstacles, g.body)
		}
		if other == e || !w.moves(other) {
			continue
		}
		def := w.Def(other)
		switch at(other) {
		case Pass:
			continue
		case Bounce:
			def = w.kinds[other.Kind].asWall
		}
		w.obstacles = append(w.obstacles, physics.Body{ID: uint16(other.ID), Def: def, Motion: w.motion(other)})
	}
	m, impact := w.physics.Fly(w.motion(e), flight, w.obstacles)
	w.setMotion(e, m)
	return impact
}
