package physics

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// mostContacts bounds the Quick solver's work for a state that has put hundreds of bodies in one place. A thousand bodies
// that are packed tight have a fifth as many.
const mostContacts = 1 << 14

// quickSolver steps a world once in each tick.
//
// Most bodies are just as they were a step ago, as a crate is that lies against a wall. So the solver keeps the last step's
// inputs and results, and reuses each result whose inputs are all the same. The step stays pure, since working such a result
// out again would give the same bits.
type quickSolver struct {
	world *World

	slots           []slot
	touches, before []touch // of this step and of the last, in the order of finding
	// unrepeatable says that some touch of the step depends on more than its two sides, so that the next may reuse nothing.
	unrepeatable bool

	order  []int32 // scratch: indexes of touches, by island
	island quickIsland
}

// slot is what the solver knows of one place in the list of bodies.
type slot struct {
	given   Body
	changed bool // another body was here in the last step, or this one in another state
	placed  bool // xf is that of the given body

	parent               int32 // in a union-find forest of the bodies with mass that touch
	firstTouch, endTouch int32 // its touches of walls and of later bodies
	islandTouches        int32 // how many its island has
	solved               bool  // in this step, as part of an island
	result               Motion

	xf       box2d.B2Transform
	mass     mass
	massOf   *Def // that mass was worked out for
	inIsland int  // its index in the island that is being solved
}

// aWall stands for a wall, in the place of a body's index.
const aWall = -1

// touch is a body that touches a wall or a later body.
type touch struct {
	// Box2D's solver asks a contact for nothing but its manifold, so this is nil.
	box2d.B2ContactInterface

	a, b       int32 // in Box2D's order, which has a polygon before a circle
	other      int32 // the wall, or the later body
	island     int32
	defA, defB *Def
	manifold   box2d.B2Manifold
}

// GetManifold implements box2d.B2ContactInterface.
func (t *touch) GetManifold() *box2d.B2Manifold { return &t.manifold }

// step is the Quick solver from top to bottom.
func (q *quickSolver) step(bodies []Body) {
	q.load(bodies)
	q.findTouches()
	q.solveIslands()
	for i := range bodies {
		b, s := &bodies[i], &q.slots[i]
		switch {
		case s.solved:
			b.Motion = s.result
		case b.Def.Mass == 0:
			q.world.glide(b)
		default:
			s.islandTouches = 0
			q.world.coast(b)
		}
	}
}

// load notes which bodies have changed since the last step, and gives those their boxes.
func (q *quickSolver) load(bodies []Body) {
	known := min(len(q.slots), len(bodies))
	if q.unrepeatable {
		known = 0
	}
	q.unrepeatable = false
	q.slots = resized(q.slots, len(bodies))
	boxes := q.world.crowd.resize(len(bodies))
	for i := range bodies {
		b, s := &bodies[i], &q.slots[i]
		s.parent = int32(i)
		s.solved = false
		s.changed = i >= known || s.given != *b
		if s.changed {
			s.given = *b
			s.placed = false
			boxes[i] = b.Def.Shape.bounds(b.Motion.Pose().At, b.Motion.Angle != 0)
		}
	}
}

// resized returns a slice with another length, which keeps the elements that it had.
func resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(length-len(s), 0))[:length]
}

// findTouches lists what touches, in order of id, and joins the bodies with mass that do into islands.
func (q *quickSolver) findTouches() {
	w := q.world
	q.touches, q.before = q.before[:0], q.touches
	w.crowd.survey()
	for i := range q.slots {
		s := &q.slots[i]
		var last []touch
		if !s.changed {
			last = q.before[s.firstTouch:s.endTouch]
		}
		s.firstTouch = int32(len(q.touches))
		if !s.changed {
			q.repeat(last, aWall)
		} else if s.given.Def.Mass > 0 {
			q.touchWalls(int32(i))
		}
		for _, j := range w.crowd.later(i) {
			q.touchBody(int32(i), int32(j), last)
		}
		s.endTouch = int32(len(q.touches))
	}
}

// repeat adds again those of a body's last touches that were with another body, or with walls.
func (q *quickSolver) repeat(last []touch, other int32) {
	for k := range last {
		if last[k].other == other {
			q.touches = append(q.touches, last[k])
		}
	}
}

func (q *quickSolver) touchWalls(i int32) {
	w, b := q.world, &q.slots[i].given
	for wall := range w.wallsNear(w.crowd.boxes[i]) {
		if wall.stops(b) {
			q.test(aWall, i, wall.def)
		}
	}
}

// touchBody adds the touch of a body and a later one, if they have one. It takes the first body's touches of the last step.
func (q *quickSolver) touchBody(i, j int32, last []touch) {
	w, a, b := q.world, &q.slots[i], &q.slots[j]
	if a.given.Def.Mass+b.given.Def.Mass == 0 || !a.given.collidesWith(&b.given) {
		return
	}
	if len(w.contacts) == mostContacts {
		q.unrepeatable = true
		return
	}
	before := len(q.touches)
	if a.changed || b.changed {
		q.test(i, j, a.given.Def)
	} else {
		q.repeat(last, j)
	}
	if len(q.touches) == before {
		return
	}
	w.contacts = append(w.contacts, Contact{a.given.ID, b.given.ID})
	if a.given.Def.Mass > 0 && b.given.Def.Mass > 0 {
		one, other := q.root(i), q.root(j)
		q.slots[max(one, other)].parent = min(one, other)
	}
}

// test runs Box2D's narrow phase for a wall or a body, which has defA, and a body. It adds their touch if they have one.
func (q *quickSolver) test(a, b int32, defA *Def) {
	t := touch{a: a, b: b, other: b, defA: defA, defB: q.slots[b].given.Def}
	if a == aWall {
		t.other = aWall
	}
	if t.defA.Shape.corners == nil && t.defB.Shape.corners != nil {
		t.a, t.b = t.b, t.a
		t.defA, t.defB = t.defB, t.defA
	}
	xfA, xfB := q.transform(t.a), q.transform(t.b)
	polygonA, isPolygonA := t.defA.Shape.b2.(*box2d.B2PolygonShape)
	circleB, isCircleB := t.defB.Shape.b2.(*box2d.B2CircleShape)
	switch {
	case !isCircleB:
		box2d.B2CollidePolygons(&t.manifold, polygonA, xfA, t.defB.Shape.b2.(*box2d.B2PolygonShape), xfB)
	case isPolygonA:
		box2d.B2CollidePolygonAndCircle(&t.manifold, polygonA, xfA, circleB, xfB)
	default:
		if xfA.P == xfB.P { // circles with one centre have no normal, and Box2D would never part them
			xfB = q.nudge(t.b)
		}
		box2d.B2CollideCircles(&t.manifold, t.defA.Shape.b2.(*box2d.B2CircleShape), xfA, circleB, xfB)
	}
	if t.manifold.PointCount > 0 {
		q.touches = append(q.touches, t)
	}
}

// transform returns that of a body or a wall. Bodies that are near nothing never need one.
func (q *quickSolver) transform(i int32) box2d.B2Transform {
	if i == aWall {
		return Pose{}.b2()
	}
	s := &q.slots[i]
	if s.placed {
		return s.xf
	}
	if s.massOf != s.given.Def {
		s.given.mustBeValid()
		s.mass = s.given.Def.mass()
		s.massOf = s.given.Def
	}
	s.xf = s.given.Motion.Pose().b2()
	s.placed = true
	return s.xf
}

// nudge moves a body aside by one unit for the rest of the step, and returns its transform.
func (q *quickSolver) nudge(i int32) box2d.B2Transform {
	s := &q.slots[i]
	s.xf.P.X += PositionUnit
	s.changed = true
	q.unrepeatable = true
	return s.xf
}

// root returns the lowest index among the bodies with mass that touch body i, directly or through others.
func (q *quickSolver) root(i int32) int32 {
	for q.slots[i].parent != i {
		i = q.slots[i].parent
	}
	return i
}

// movable returns the slot of one side of a touch, or nil if that is a wall or has no mass.
func (q *quickSolver) movable(i int32) *slot {
	if i == aWall || q.slots[i].given.Def.Mass == 0 {
		return nil
	}
	return &q.slots[i]
}

// solveIslands solves each island by itself. One solve for all would be faster, but its early exit would let a
// distant body change a near one, and a client that is not sent every body could no longer predict.
func (q *quickSolver) solveIslands() {
	q.order = q.order[:0]
	for k := range q.touches {
		t := &q.touches[k]
		mover := t.a
		if q.movable(mover) == nil {
			mover = t.b
		}
		t.island = q.root(mover)
		q.order = append(q.order, int32(k))
	}
	slices.SortStableFunc(q.order, func(a, b int32) int { return int(q.touches[a].island - q.touches[b].island) })
	for rest := q.order; len(rest) > 0; {
		n := 1
		for n < len(rest) && q.touches[rest[n]].island == q.touches[rest[0]].island {
			n++
		}
		if !q.isAsBefore(rest[:n]) {
			q.island.solve(q, rest[:n])
		}
		q.markSolved(rest[:n])
		rest = rest[n:]
	}
}

// isAsBefore reports whether the last step solved the same island. Touches between bodies that have not changed were all
// in one island then, and if they are as many as that had, nothing has left it.
func (q *quickSolver) isAsBefore(island []int32) bool {
	for _, k := range island {
		t := &q.touches[k]
		if t.a != aWall && q.slots[t.a].changed || t.b != aWall && q.slots[t.b].changed {
			return false
		}
	}
	root := q.touches[island[0]].island
	return int(q.slots[root].islandTouches) == len(island)
}

// markSolved notes that the bodies of an island have their results.
func (q *quickSolver) markSolved(island []int32) {
	for _, k := range island {
		t := &q.touches[k]
		for _, side := range [...]int32{t.a, t.b} {
			if s := q.movable(side); s != nil {
				s.solved = true
				s.islandTouches = int32(len(island))
			}
		}
	}
}

// coast moves a body that touches nothing, by Box2D's formulas but without its overhead.
func (w *World) coast(b *Body) {
	if b.atRest() {
		return
	}
	m, def := b.Motion, b.Def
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
