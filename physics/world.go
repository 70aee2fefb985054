// Package physics puts Box2D behind a pure step: the same bodies give the same bits, whatever the world did before.
//
// Stock Box2D remembers contacts, impulses and broad-phase order from step to step, so a restored world drifts away
// from the original. Here a [World] depends only on its walls. Each step receives every body as integers, finds contacts
// in id order, has Box2D solve each island from cold, and returns integers.
//
// There are two solvers. [Quick] suits a game that is seen from above. [Fine] takes several sub-steps in each tick, and
// holds stacks and joints under gravity.
package physics

import "math"

// World steps bodies among fixed walls. It is not safe for concurrent use; separate worlds are independent.
type World struct {
	*terrain

	quick *quickSolver // nil in a Fine world
	fine  *fineSolver  // nil in a Quick world

	crowd    crowd
	contacts []Contact
}

// terrain is the part of a world that never changes once [New] has returned. Clones share it.
type terrain struct {
	tickRate int
	dt       float64
	solver   Solver
	gravity  Vec
	up       Vec // of length 1, or zero without gravity

	walls  []wall
	index  boxIndex // of the walls
	chords []chord
}

func newWorld(t *terrain) *World {
	w := &World{terrain: t}
	if t.solver == Fine {
		w.fine = newFineSolver(w)
	} else {
		w.quick = &quickSolver{world: w}
	}
	return w
}

// Clone returns an independent world with the same config. The two share their walls, so a clone takes almost no time or
// memory. It is safe to call while the world is being stepped.
func (w *World) Clone() *World { return newWorld(w.terrain) }

// Step advances bodies by one tick, in place. They must be in order of rising id, and have defs that [World.Check] accepts.
// A body's result depends only on the bodies that it touches or is joined to, directly or through others. The contacts are
// valid until the next step.
//
// Only a Fine world takes joints. One that is not valid, or names a body that is not there, does nothing.
func (w *World) Step(bodies []Body, joints ...Joint) []Contact {
	prepare(bodies)
	w.contacts = w.contacts[:0]
	switch {
	case w.fine != nil:
		w.fine.step(bodies, joints)
	case len(joints) > 0:
		panic("physics: joints need the Fine solver")
	default:
		w.quick.step(bodies)
	}
	return w.contacts
}

// prepare checks the order of some bodies, and drops each force and torque that is not finite.
func prepare(bodies []Body) {
	for i := range bodies {
		b := &bodies[i]
		if i > 0 && b.ID <= bodies[i-1].ID {
			panic("physics: bodies are not in order of rising id")
		}
		if !b.Force.finite() {
			b.Force = Vec{}
		}
		if !isFinite(b.Torque) {
			b.Torque = 0
		}
	}
}

// glide moves a body without mass by one tick, if it is kinematic.
func (w *World) glide(b *Body) {
	if !b.Def.Kinematic {
		return
	}
	pose := b.Motion.Pose()
	pose.At = pose.At.Add(capped(b.Motion.Velocity()).Scale(w.dt))
	pose.Angle += b.Motion.SpinRate() * w.dt
	b.Motion = b.Motion.WithPose(pose)
}

// Toward returns m with the velocity and spin that take it to a pose in one tick, as far as MaxSpeed and MaxSpin allow.
// It is how a kinematic body follows a path.
func (w *World) Toward(m Motion, to Pose) Motion {
	from := m.Pose()
	velocity := capped(to.At.Sub(from.At).Scale(1 / w.dt))
	spin := math.Remainder(to.Angle-from.Angle, 2*math.Pi) / w.dt
	return m.WithVelocity(velocity).WithSpin(spin)
}
