package physics

import (
	"math"
	"slices"

	"github.com/ByteArena/box2d"
)

// This file divides one of the Fine solver's sub-steps into islands, and solves each.

// island is some bodies with mass, and the contacts and joints that act on them.
type island struct {
	bodies   []int // indexes of movers
	contacts []*contact
	links    []*link
	solver   box2d.B2ContactSolver
	bounces  bool // some contact is to bounce once the bodies have moved
}

// islands are those of one sub-step. Each keeps its memory for whichever takes its place in the next.
type islands struct {
	all    []island
	parent []int // for each mover: a union-find forest
	index  []int // for each root of that forest: its island, or -1
}

func (s *islands) reset(movers int) {
	s.all = s.all[:0]
	s.parent = s.parent[:0]
	s.index = s.index[:0]
	for i := range movers {
		s.parent = append(s.parent, i)
		s.index = append(s.index, -1)
	}
}

func (s *islands) root(i int) int {
	for s.parent[i] != i {
		s.parent[i] = s.parent[s.parent[i]]
		i = s.parent[i]
	}
	return i
}

// of returns the island of a mover, which it starts if need be. The pointer is good until the next call.
func (s *islands) of(mover int) *island {
	root := s.root(mover)
	if s.index[root] < 0 {
		n := len(s.all)
		s.index[root] = n
		s.all = slices.Grow(s.all, 1)[:n+1]
		fresh := &s.all[n]
		fresh.bodies = fresh.bodies[:0]
		fresh.contacts = fresh.contacts[:0]
		fresh.links = fresh.links[:0]
	}
	return &s.all[s.index[root]]
}

// findIslands groups the bodies that have a contact or a joint. Within an island, everything keeps its order.
func (f *fineSolver) findIslands() {
	s := &f.islands
	s.reset(len(f.movers))
	for i := range f.contacts {
		f.unite(f.contacts[i].a, f.contacts[i].b)
	}
	for _, l := range f.links {
		f.unite(l.a, l.b)
	}
	for i := range f.contacts {
		c := &f.contacts[i]
		own := s.of(f.dynamicOf(c.a, c.b))
		own.contacts = append(own.contacts, c)
	}
	for _, l := range f.links {
		own := s.of(f.dynamicOf(l.a, l.b))
		own.links = append(own.links, l)
	}
	for i := range f.movers {
		n := s.index[s.root(i)]
		if n >= 0 {
			s.all[n].bodies = append(s.all[n].bodies, i)
		}
	}
}

// unite puts two movers in one island. One without mass passes nothing on, and so joins none.
func (f *fineSolver) unite(a, b int) {
	if f.movers[a].dynamic() && f.movers[b].dynamic() {
		f.islands.parent[f.islands.root(a)] = f.islands.root(b)
	}
}

// dynamicOf returns one of two movers that has mass.
func (f *fineSolver) dynamicOf(a, b int) int {
	if f.movers[a].dynamic() {
		return a
	}
	return b
}

func (f *fineSolver) solverData() box2d.B2SolverData {
	return box2d.B2SolverData{
		Step:       box2d.B2TimeStep{Dt: f.h, Inv_dt: 1 / f.h, DtRatio: 1, WarmStarting: true},
		Positions:  f.positions,
		Velocities: f.velocities,
	}
}

// solveVelocities finds the velocities with which an island moves through the sub-step.
func (f *fineSolver) solveVelocities(s *island) {
	f.prepareContacts(s)
	data := f.solverData()
	for _, l := range s.links {
		f.reel(l)
		l.solver.InitVelocityConstraints(data)
	}
	f.sweeper.solve(s, data)
	f.contain(s)
}

// prepareContacts sets up Box2D's solver for an island's contacts, and applies the impulses that they start from.
func (f *fineSolver) prepareContacts(s *island) {
	n, solver := len(s.contacts), &s.solver
	solver.M_count = n
	solver.M_positions = f.positions
	solver.M_velocities = f.velocities
	solver.M_contacts = solver.M_contacts[:0]
	solver.M_velocityConstraints = slices.Grow(solver.M_velocityConstraints[:0], n)[:n]
	solver.M_positionConstraints = slices.Grow(solver.M_positionConstraints[:0], n)[:n]
	for i, c := range s.contacts {
		solver.M_contacts = append(solver.M_contacts, c)
		f.constrain(c, &solver.M_velocityConstraints[i], &solver.M_positionConstraints[i])
		solver.M_velocityConstraints[i].ContactIndex = i
	}
	solver.InitializeVelocityConstraints()
	s.bounces = false
	for i, c := range s.contacts {
		if c.anticipate(&solver.M_velocityConstraints[i], f.h) {
			s.bounces = true
		}
	}
	solver.WarmStart()
}

// solvePositions finishes an island's sub-step, once its bodies have moved: it bounces those that have met, and takes out
// the error that is left in its joints and contacts.
func (f *fineSolver) solvePositions(s *island) {
	data := f.solverData()
	constraints := s.solver.M_velocityConstraints
	if s.bounces {
		for i, c := range s.contacts {
			c.bounce(&constraints[i])
		}
		f.sweeper.solve(s, data)
	}
	for i, c := range s.contacts {
		c.keepImpulses(&constraints[i])
	}
	for range positionIterations {
		solved := true
		for _, l := range s.links {
			solved = l.solver.SolvePositionConstraints(data) && solved
		}
		// Contacts have the last word, or a joint could drag a body through a wall.
		if s.solver.SolvePositionConstraints() && solved {
			break
		}
	}
	f.contain(s)
}

// contain stops an island whose numbers have run away, as they may from absurd joints. It puts the island's bodies back
// where the tick found them, at rest, and mends the bodies without mass, which other islands share.
func (f *fineSolver) contain(s *island) {
	if !slices.ContainsFunc(s.bodies, f.ranAway) {
		return
	}
	for _, i := range s.bodies {
		f.positions[i] = f.movers[i].start
		f.velocities[i] = box2d.B2Velocity{}
	}
	for _, l := range s.links {
		l.build(l.base.M_bodyA, l.base.M_bodyB)
	}
	for _, c := range s.contacts {
		c.manifold.PointCount = 0 // so that the next sub-step inherits nothing
	}
	s.contacts, s.links, s.bounces = s.contacts[:0], s.links[:0], false
	s.solver.M_count = 0
	for i := range f.movers {
		m := &f.movers[i]
		if m.dynamic() {
			continue
		}
		f.velocities[i] = m.startRate
		f.positions[i] = m.course
	}
}

func (f *fineSolver) ranAway(i int) bool {
	const absurd = 1e9
	p, v := &f.positions[i], &f.velocities[i]
	return !Vec(p.C).inRange() || !(math.Abs(p.A)+math.Abs(v.V.X)+math.Abs(v.V.Y)+math.Abs(v.W) < absurd)
}
