// Package physics puts Box2D behind a pure step: the same bodies give the same bits, whatever the world did before.
//
// Stock Box2D remembers contacts, impulses and broad-phase order from step to step, so a restored world drifts away
// from the original. Here a [World] keeps only its walls. Each step receives every body as integers, finds contacts
// in id order, has Box2D solve each island from cold, and returns integers.
//
// There are two solvers. [Quick] suits a game that is seen from above. [Fine] takes several sub-steps in each tick, and
// holds stacks and joints under gravity.
package physics

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/ByteArena/box2d"
)

// World steps bodies among fixed walls. It is not safe for concurrent use; separate worlds are independent.
type World struct {
	dt     float64
	walls  []wall
	index  boxIndex // of the walls
	chords []chord
	solver solver

	gravity Vec
	up      Vec         // of length 1, or zero without gravity
	fine    *fineSolver // nil in a Quick world

	// Scratch space, with one element for each body of the current step.
	boxes   []bounds
	proxies []*proxy
	islands []int // a union-find forest

	bodyIndex  boxIndex // of boxes
	neighbours []int    // scratch
	// clearings holds, for each place in the list of bodies, the last one there that touched no wall.
	// The same test would give the same answer, so a crate that stands by a wall is not tested on every tick.
	clearings []clearing

	contacts []Contact
}

// clearing is all that decides whether a body touches a wall.
type clearing struct {
	def    *Def
	motion Motion
	filter filter
}

type wall struct {
	box   bounds
	proxy *proxy
	given *Wall
	def   *Def // with the shape in world coordinates

	covers [][]stretch // for each face, where other walls lie against it; nil in a Quick world

	faces                []face // nil for a circle
	firstChord, endChord int    // in World.chords
}

// Step advances bodies by one tick, in place. They must be in order of rising id, and have defs that [World.Check] accepts.
// A body's result depends only on the bodies that it touches or is joined to, directly or through others. The contacts are
// valid until the next step.
//
// Only a Fine world takes joints. One that is not valid, or names a body that is not there, does nothing.
func (w *World) Step(bodies []Body, joints ...Joint) []Contact {
	w.begin(bodies)
	if w.fine != nil {
		w.fine.step(bodies, joints)
		return w.contacts
	}
	if len(joints) > 0 {
		panic("physics: joints need the Fine solver")
	}
	w.findContacts(bodies)
	w.solveIslands(bodies)
	return w.contacts
}

func (w *World) begin(bodies []Body) {
	w.boxes = w.boxes[:0]
	w.proxies = w.proxies[:0]
	w.islands = w.islands[:0]
	w.contacts = w.contacts[:0]
	w.solver.reset()
	for i := range bodies {
		b := &bodies[i]
		if i > 0 && b.ID <= bodies[i-1].ID {
			panic("physics: bodies are not in order of rising id")
		}
		if !b.Force.finite() {
			b.Force = Vec{}
		}
		if b.Torque-b.Torque != 0 { // infinite, or not a number
			b.Torque = 0
		}
		w.boxes = append(w.boxes, b.Def.Shape.bounds(b.Motion.Pose().At, b.Motion.Angle != 0))
		w.proxies = append(w.proxies, nil)
		w.islands = append(w.islands, i)
	}
}

// load returns the Box2D body that stands for bodies[i]. Bodies that are near nothing never need one.
func (w *World) load(bodies []Body, i int) *proxy {
	if w.proxies[i] == nil {
		w.proxies[i] = w.solver.load(&bodies[i])
	}
	return w.proxies[i]
}

// mostContacts bounds the Quick solver's work for a state that has put hundreds of bodies in one place. A thousand bodies
// that are packed tight have a fifth as many.
const mostContacts = 1 << 14

func (w *World) findContacts(bodies []Body) {
	w.bodyIndex.fill(w.boxes)
	for len(w.clearings) < len(bodies) {
		w.clearings = append(w.clearings, clearing{})
	}
	for i := range bodies {
		a := &bodies[i]
		moves := a.Def.Mass > 0
		if moves {
			w.touchWalls(bodies, i)
		}
		w.neighbours = w.bodyIndex.appendLater(w.neighbours[:0], w.boxes, i)
		for _, j := range w.neighbours {
			b, mover := &bodies[j], i
			if !moves {
				mover = j
			}
			if bodies[mover].Def.Mass == 0 || !a.collidesWith(b) || len(w.contacts) == mostContacts {
				continue
			}
			if !w.solver.touch(w.load(bodies, i), w.load(bodies, j), mover) {
				continue
			}
			w.contacts = append(w.contacts, Contact{a.ID, b.ID})
			if moves && b.Def.Mass > 0 {
				ri, rj := w.island(i), w.island(j)
				w.islands[max(ri, rj)] = min(ri, rj)
			}
		}
	}
}

func (w *World) touchWalls(bodies []Body, i int) {
	as := clearing{bodies[i].Def, bodies[i].Motion, bodies[i].filter()}
	if w.clearings[i] == as {
		return
	}
	before := len(w.solver.touches)
	box := &w.boxes[i]
	s := w.index.span(box.lo, box.hi)
	for g := range w.index.groups {
		for near := w.index.groups[g].near(s); near != 0; near &= near - 1 {
			wall := &w.walls[64*g+bits.TrailingZeros64(near)]
			if box.overlaps(&wall.box) && wall.stops(&bodies[i]) {
				w.solver.touch(wall.proxy, w.load(bodies, i), i)
			}
		}
	}
	if len(w.solver.touches) == before {
		w.clearings[i] = as
	}
}

func (w *wall) filter() filter { return filter{w.def.Groups, w.def.Ignores} }

// stops reports whether the wall stops a body, as far as groups and sensors go.
func (w *wall) stops(b *Body) bool {
	return !w.def.Sensor && !b.Def.Sensor && w.filter().meets(b.filter())
}

// wallsNear yields the walls whose boxes overlap a box, in their order.
func (w *World) wallsNear(box bounds) iter.Seq[*wall] {
	return func(yield func(*wall) bool) {
		s := w.index.span(box.lo, box.hi)
		for g := range w.index.groups {
			for near := w.index.groups[g].near(s); near != 0; near &= near - 1 {
				wall := &w.walls[64*g+bits.TrailingZeros64(near)]
				if box.overlaps(&wall.box) && !yield(wall) {
					return
				}
			}
		}
	}
}

// island returns the lowest index among the moving bodies that touch body i, directly or through others.
func (w *World) island(i int) int {
	for w.islands[i] != i {
		i = w.islands[i]
	}
	return i
}

// solveIslands solves each island by itself. One solve for all would be faster, but its early exit would let a
// distant body change a near one, and a client that is not sent every body could no longer predict.
func (w *World) solveIslands(bodies []Body) {
	touches := w.solver.touches
	for k := range touches {
		touches[k].island = w.island(touches[k].island)
	}
	slices.SortStableFunc(touches, func(a, b touch) int { return a.island - b.island })
	for len(touches) > 0 {
		n := 1
		for n < len(touches) && touches[n].island == touches[0].island {
			n++
		}
		w.solver.solve(touches[:n])
		touches = touches[n:]
	}
	for i := range bodies {
		b, p := &bodies[i], w.proxies[i]
		switch {
		case b.Def.Mass == 0:
			w.glide(b)
		case p != nil && p.solved:
			b.Motion = p.motion()
		default:
			w.coast(b)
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

// coast moves a body that touches nothing, by Box2D's formulas but without its overhead.
func (w *World) coast(b *Body) {
	m, def := b.Motion, b.Def
	if m.VX == 0 && m.VY == 0 && m.Spin == 0 && b.Force == (Vec{}) && b.Torque == 0 {
		return
	}
	driven := m.Velocity().Add(b.Force.Scale(w.dt / def.Mass))
	velocity := capped(driven.Scale(1 / (1 + w.dt*def.Damping)))
	spin := m.SpinRate()
	if b.Torque != 0 && !def.Upright {
		spin += w.dt * b.Torque / def.inertia()
	}
	spin /= 1 + w.dt*def.SpinDamping
	pose := m.Pose()
	b.Motion = quantise(Pose{pose.At.Add(velocity.Scale(w.dt)), pose.Angle + spin*w.dt}, velocity, spin)
}

func massOf(s *Shape) box2d.B2MassData {
	var data box2d.B2MassData
	s.b2.ComputeMass(&data, 1)
	return data
}
