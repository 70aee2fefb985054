package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/ByteArena/box2d"
)

// reelSpeed is how fast, in metres a second, a rope or a rod takes up a new length. Box2D would do so almost at once,
// and pull its body through any wall on the way.
const reelSpeed = 5.0

// link is a joint during a step. It has room for each of Box2D's kinds, so that making one afresh allocates nothing.
type link struct {
	Joint
	a, b     int // indexes of movers
	solver   jointSolver
	impulses []*float64 // within the solver

	base   box2d.B2Joint
	hinge  box2d.B2RevoluteJoint
	rope   box2d.B2RopeJoint
	rod    box2d.B2DistanceJoint
	slider box2d.B2PrismaticJoint
	weld   box2d.B2WeldJoint
}

// jointSolver is the part of a Box2D joint that solves it.
type jointSolver interface {
	InitVelocityConstraints(box2d.B2SolverData)
	SolveVelocityConstraints(box2d.B2SolverData)
	SolvePositionConstraints(box2d.B2SolverData) bool
}

// loadJoints makes a link of each joint that can act.
func (f *fineSolver) loadJoints(bodies []Body, joints []Joint) {
	f.spareLinks = append(f.spareLinks, f.links...)
	f.links = f.links[:0]
	f.joined = f.joined[:0]
	for i := range joints {
		j := &joints[i]
		a, hasA := moverOf(bodies, j.A)
		b, hasB := moverOf(bodies, j.B)
		if !hasA || !hasB || j.Validate() != nil || !f.movers[a].dynamic() && !f.movers[b].dynamic() {
			continue
		}
		l := f.newLink()
		l.Joint, l.a, l.b = *j, a, b
		l.build(f.movers[a].b2, f.movers[b].b2)
		f.links = append(f.links, l)
		if j.Rigid() {
			f.joined = append(f.joined, pairKey(a, b))
		}
	}
	slices.Sort(f.joined)
}

// moverOf returns the index of the mover with an id, and whether there is one.
func moverOf(bodies []Body, id uint16) (int, bool) {
	if id == 0 {
		return len(bodies), true
	}
	return slices.BinarySearchFunc(bodies, id, func(b Body, id uint16) int { return cmp.Compare(b.ID, id) })
}

func (f *fineSolver) newLink() *link {
	last := len(f.spareLinks) - 1
	if last < 0 {
		return &link{}
	}
	l := f.spareLinks[last]
	f.spareLinks = f.spareLinks[:last]
	return l
}

func pairKey(a, b int) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }

func (f *fineSolver) areJoined(a, b int) bool {
	_, found := slices.BinarySearch(f.joined, pairKey(a, b))
	return found
}

// build makes the Box2D joint, with no impulses.
func (l *link) build(a, b *box2d.B2Body) {
	l.base = box2d.B2Joint{M_bodyA: a, M_bodyB: b}
	anchorA, anchorB := l.AnchorA.b2(), l.AnchorB.b2()
	l.impulses = l.impulses[:0]
	switch l.Kind {
	case Hinge:
		j := &l.hinge
		*j = box2d.B2RevoluteJoint{
			B2Joint: &l.base, M_localAnchorA: anchorA, M_localAnchorB: anchorB,
			M_referenceAngle: l.reference(a, b, (l.Min+l.Max)/2),
			M_enableLimit:    l.limited(), M_lowerAngle: l.Min, M_upperAngle: l.Max,
			M_enableMotor: l.Motor.Force > 0, M_motorSpeed: l.Motor.Speed, M_maxMotorTorque: l.Motor.Force,
		}
		l.use(j, &j.M_impulse.X, &j.M_impulse.Y, &j.M_impulse.Z, &j.M_motorImpulse)
	case Rope:
		l.rope = box2d.B2RopeJoint{B2Joint: &l.base, M_localAnchorA: anchorA, M_localAnchorB: anchorB}
		l.use(&l.rope, &l.rope.M_impulse)
	case Rod:
		l.rod = box2d.B2DistanceJoint{B2Joint: &l.base, M_localAnchorA: anchorA, M_localAnchorB: anchorB}
		l.use(&l.rod, &l.rod.M_impulse)
	case Slider:
		j, axis := &l.slider, Heading(l.Axis)
		*j = box2d.B2PrismaticJoint{
			B2Joint: &l.base, M_localAnchorA: anchorA, M_localAnchorB: anchorB,
			M_referenceAngle: l.reference(a, b, 0), M_localXAxisA: axis.b2(), M_localYAxisA: axis.Perp().b2(),
			M_enableLimit: l.limited(), M_lowerTranslation: l.Min, M_upperTranslation: l.Max,
			M_enableMotor: l.Motor.Force > 0, M_motorSpeed: l.Motor.Speed, M_maxMotorForce: l.Motor.Force,
		}
		l.use(j, &j.M_impulse.X, &j.M_impulse.Y, &j.M_impulse.Z, &j.M_motorImpulse)
	case Weld:
		j := &l.weld
		*j = box2d.B2WeldJoint{
			B2Joint: &l.base, M_localAnchorA: anchorA, M_localAnchorB: anchorB,
			M_referenceAngle: l.reference(a, b, 0),
		}
		l.use(j, &j.M_impulse.X, &j.M_impulse.Y, &j.M_impulse.Z)
	}
}

func (l *link) use(solver jointSolver, impulses ...*float64) {
	l.solver = solver
	l.impulses = append(l.impulses, impulses...)
}

// reference returns the joint's Angle, give or take whole turns. A Motion's angle wraps and Box2D's does not, so this picks
// the turn that puts the joint nearest to a middle position.
func (l *link) reference(a, b *box2d.B2Body, middle float64) float64 {
	between := b.M_sweep.A - a.M_sweep.A - middle
	return between - math.Remainder(between-l.Angle, 2*math.Pi)
}

// reel gives a rope or a rod its length for one sub-step.
func (f *fineSolver) reel(l *link) {
	if l.Rigid() {
		return
	}
	f.place(l.a)
	f.place(l.b)
	now := f.movers[l.a].toWorld(l.AnchorA).Dist(f.movers[l.b].toWorld(l.AnchorB))
	l.rope.M_maxLength = max(l.Length, now-reelSpeed*f.h)
	l.rod.M_length = min(l.rope.M_maxLength, now+reelSpeed*f.h)
}

// roundJoints mends what rounding has done to the joints. Each body is rounded by itself, so two may go opposite ways and
// leave their joint over a unit off. Then one of them takes the other neighbouring place.
func (f *fineSolver) roundJoints(bodies []Body) {
	for _, l := range f.links {
		if l.a == f.worldIndex() || l.b == f.worldIndex() {
			continue
		}
		a, b := &bodies[l.a], &bodies[l.b]
		off := l.offset(a.Motion.Pose(), b.Motion.Pose())
		if !within(off.Len(), PositionUnit, 2*PositionUnit) { // any more is strain, and not rounding
			continue
		}
		moved := &a.Motion
		if b.Def.Mass > 0 {
			moved, off = &b.Motion, off.Scale(-1)
		}
		if math.Abs(off.X) > math.Abs(off.Y) {
			moved.X += int32(math.Copysign(1, off.X))
		} else {
			moved.Y += int32(math.Copysign(1, off.Y))
		}
	}
}

// offset returns the way to B's anchor from the nearest place where the joint allows that to be, leaving aside any limits.
func (j *Joint) offset(a, b Pose) Vec {
	apart := b.ToWorld(j.AnchorB).Sub(a.ToWorld(j.AnchorA))
	switch j.Kind {
	case Rope:
		return apart.Unit().Scale(max(apart.Len()-j.Length, 0))
	case Rod:
		return apart.Unit().Scale(apart.Len() - j.Length)
	case Slider:
		across := Heading(a.Angle + j.Axis).Perp()
		return across.Scale(apart.Dot(across))
	}
	return apart
}
