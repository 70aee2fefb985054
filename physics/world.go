// Package physics puts Box2D behind a pure step: the same bodies give the same bits, whatever the world did before.
//
// Stock Box2D remembers contacts, impulses and broad-phase order from step to step, so a restored world drifts away
// from the original. Here a [World] keeps only its walls. Each step receives every body as integers, finds contacts
// in id order, has Box2D solve each island from cold, and returns integers.
package physics

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// World steps bodies among fixed walls. It is not safe for concurrent use; separate worlds are independent.
type World struct {
	dt     float64
	walls  []wall
	solver solver

	// Scratch space, with one element for each body of the current step.
	boxes   []bounds
	proxies []*proxy
	islands []int // a union-find forest

	contacts []Contact
}

type wall struct {
	box   bounds
	proxy *proxy
}

// wallFriction is low, so that a body slides along a wall.
const wallFriction = 0.1

// NewWorld returns a world that takes tickRate steps a second among walls, given in world coordinates.
func NewWorld(tickRate int, walls []*Shape) *World {
	w := &World{dt: 1 / float64(tickRate)}
	w.solver.init(w.dt)
	for _, shape := range walls {
		p := w.solver.newProxy(&Def{Shape: shape, Friction: wallFriction})
		w.walls = append(w.walls, wall{shape.bounds(Vec{}, false), p})
	}
	return w
}

// Step advances bodies by one tick, in place. They must be in order of rising id. A body's result depends only on
// the bodies that it touches, directly or through others. The contacts are valid until the next step.
func (w *World) Step(bodies []Body) []Contact {
	w.begin(bodies)
	w.findContacts(bodies)
	w.solveIslands(bodies)
	return w.contacts
}

func (w *World) begin(bodies []Body) {
	w.boxes, w.proxies, w.islands, w.contacts = w.boxes[:0], w.proxies[:0], w.islands[:0], w.contacts[:0]
	w.solver.reset()
	for i := range bodies {
		b := &bodies[i]
		if i > 0 && b.ID <= bodies[i-1].ID {
			panic("physics: bodies are not in order of rising id")
		}
		if !b.Force.finite() {
			b.Force = Vec{}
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

func (w *World) findContacts(bodies []Body) {
	for i := range bodies {
		a, box := &bodies[i], &w.boxes[i]
		moves := a.Def.Mass > 0
		for j := 0; moves && j < len(w.walls); j++ {
			if box.overlaps(&w.walls[j].box) {
				w.solver.touch(w.walls[j].proxy, w.load(bodies, i), i)
			}
		}
		for j := i + 1; j < len(bodies); j++ {
			if !box.overlaps(&w.boxes[j]) {
				continue
			}
			b, mover := &bodies[j], i
			if !moves {
				mover = j
			}
			if bodies[mover].Def.Mass == 0 || !w.solver.touch(w.load(bodies, i), w.load(bodies, j), mover) {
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
		switch b, p := &bodies[i], w.proxies[i]; {
		case b.Def.Mass == 0:
		case p != nil && p.solved:
			b.Motion = p.motion()
		default:
			w.coast(b)
		}
	}
}

// coast moves a body that touches nothing, by Box2D's formulas but without its overhead.
func (w *World) coast(b *Body) {
	m, def := b.Motion, b.Def
	if m.VX == 0 && m.VY == 0 && m.Spin == 0 && b.Force == (Vec{}) {
		return
	}
	velocity := capped(m.Velocity().Add(b.Force.Scale(w.dt / def.Mass)).Scale(1 / (1 + w.dt*def.Damping)))
	spin := m.spin() / (1 + w.dt*def.SpinDamping)
	pose := m.Pose()
	b.Motion = quantise(Pose{pose.At.Add(velocity.Scale(w.dt)), pose.Angle + spin*w.dt}, velocity, spin)
}

// Cast reports whether the segment from one point to another meets a wall, and at what fraction of its length first.
func (w *World) Cast(from, to Vec) (fraction float64, hit bool) {
	box, along := boundsOf(from, to), to.Sub(from)
	fraction = 1
	for i := range w.walls {
		wall := &w.walls[i]
		if !box.overlaps(&wall.box) || !wall.box.straddles(from, along) {
			continue
		}
		if f, ok := wall.proxy.def.Shape.Cast(Pose{}, from, to); ok {
			fraction, hit = min(fraction, f), true
		}
	}
	return fraction, hit
}

// straddles reports whether the box has points on both sides of a line.
func (b *bounds) straddles(point, along Vec) bool {
	half := b.hi.Sub(b.lo).Scale(0.5)
	side := along.Cross(b.lo.Add(half).Sub(point))
	return max(side, -side) <= max(along.X, -along.X)*half.Y+max(along.Y, -along.Y)*half.X
}

func massOf(s *Shape) box2d.B2MassData {
	var data box2d.B2MassData
	s.b2.ComputeMass(&data, 1)
	return data
}
