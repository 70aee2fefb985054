package physics

import (
	"math"
	"slices"

	"github.com/ByteArena/box2d"
)

// This file finds the contacts of each of the Fine solver's sub-steps.

const (
	// contactGap is how near two surfaces must be, now or by the end of a sub-step, to have a contact in it.
	contactGap = 0.01

	// Surfaces from restingDepth inside each other to restingGap apart are left as they are, and a body that lands is stopped
	// midway. The band is wider than a Motion's rounding, which would otherwise shake a body at rest.
	restingDepth = 0.001
	restingGap   = 0.003
	landingGap   = (restingGap - restingDepth) / 2

	// crushed is how far a kinematic body may get into another before it passes through. It would otherwise press that
	// one through a wall, and out of the level.
	crushed = 0.1

	// crowded is how many contacts each of two bodies may have before they get none with each other. No heap comes near it.
	// It bounds the work for a state that has put hundreds of bodies in one place.
	crowded = 12
)

// pair is two things that are near enough to touch during a tick.
type pair struct {
	wall    *wall // if it is not nil, a is the world
	a, b    int32 // indexes of movers
	last    int32 // the index of its contact in the last sub-step, or -1
	touched bool  // in any sub-step
}

// contact is a pair that holds in one sub-step. The impulses are in its manifold.
type contact struct {
	// Box2D's solver asks a contact for nothing but its manifold, so this is nil.
	box2d.B2ContactInterface

	meeting
	a, b       int
	defA, defB *Def
	bounces    [2]float64 // for each point that is still apart, the speed at which it is to leave once it has met
}

// GetManifold implements box2d.B2ContactInterface.
func (c *contact) GetManifold() *box2d.B2Manifold { return &c.manifold }

// findPairs lists what may touch during the tick, even if it is knocked to full speed.
func (f *fineSolver) findPairs(bodies []Body) {
	w := f.world
	f.pairs = f.pairs[:0]
	f.contacts = f.contacts[:0]
	boxes := w.crowd.resize(len(bodies))
	for i := range bodies {
		def, motion := bodies[i].Def, bodies[i].Motion
		turns := motion.Angle != 0 || motion.Spin != 0 || def.Mass > 0 && !def.Upright
		boxes[i] = def.Shape.bounds(motion.Pose().At, turns).grown(MaxSpeed * w.dt)
	}
	w.crowd.survey()
	for i := range bodies {
		a, box := &bodies[i], &boxes[i]
		if a.Def.Mass > 0 {
			for wall := range w.wallsNear(*box) {
				if wall.stops(a) {
					f.addPair(wall, f.worldIndex(), i)
				}
			}
		}
		for _, j := range w.crowd.later(i) {
			b := &bodies[j]
			if a.Def.Mass+b.Def.Mass > 0 && a.collidesWith(b) && !f.areJoined(i, j) {
				f.addPair(nil, i, j)
			}
		}
	}
}

func (f *fineSolver) addPair(wall *wall, a, b int) {
	f.pairs = append(f.pairs, pair{wall: wall, a: int32(a), b: int32(b), last: -1})
	f.movers[a].paired = true
	f.movers[b].paired = true
}

// findContacts finds those of one sub-step, and gives each the impulses that it had in the last.
func (f *fineSolver) findContacts() {
	for i := range f.movers[:f.worldIndex()] {
		m := &f.movers[i]
		if m.paired {
			f.place(i)
			m.box = m.bounds().grown(f.h*(Vec(f.velocities[i].V).Len()+f.rimSpeed(i)) + contactGap/2)
			m.contacts = 0
		}
	}
	f.contacts, f.before = f.before[:0], f.contacts
	for i := range f.pairs {
		p := &f.pairs[i]
		last := p.last
		p.last = -1
		if !f.mayTouch(p) {
			continue
		}
		n := len(f.contacts)
		f.contacts = slices.Grow(f.contacts, 1)
		c := &f.contacts[:n+1][n]
		if !f.findContact(c, p) {
			continue
		}
		if last >= 0 {
			c.inherit(&f.before[last])
		}
		f.contacts = f.contacts[:n+1]
		p.last = int32(n)
		p.touched = true
		if p.wall == nil {
			f.movers[p.a].contacts++
			f.movers[p.b].contacts++
		}
	}
}

// rimSpeed returns the most by which a mover's spin moves its outline.
func (f *fineSolver) rimSpeed(i int) float64 {
	shape := f.movers[i].def.Shape
	if shape.corners == nil {
		return 0
	}
	return math.Abs(f.velocities[i].W) * shape.reach
}

func (f *fineSolver) mayTouch(p *pair) bool {
	a, b := &f.movers[p.a], &f.movers[p.b]
	if p.wall != nil {
		return b.box.overlaps(&p.wall.box)
	}
	return a.box.overlaps(&b.box) && (a.contacts < crowded || b.contacts < crowded)
}

// findContact reports whether a pair touches now or will by the end of the sub-step, and if so fills in its contact.
func (f *fineSolver) findContact(c *contact, p *pair) bool {
	a, b := f.movers[p.a].solid, &f.movers[p.b].solid
	if p.wall != nil {
		a = p.wall.solid()
	}
	*c = contact{a: int(p.a), b: int(p.b), defA: a.def, defB: b.def}
	shift := Vec(f.velocities[c.b].V).Sub(Vec(f.velocities[c.a].V)).Scale(f.h)
	travel := shift.Len() + f.h*(f.rimSpeed(c.a)+f.rimSpeed(c.b))
	if !c.find(&a, b, contactGap+travel) || c.gaps[0] < -crushed && (a.def.Kinematic || b.def.Kinematic) {
		return false
	}
	return f.closes(c) && f.world.holds(&c.meeting, &a, b, shift)
}

// closes reports whether some point of a contact is within contactGap, now or at the end of the sub-step.
func (f *fineSolver) closes(c *contact) bool {
	if c.gaps[0] <= contactGap {
		return true
	}
	for k, point := range c.points[:c.manifold.PointCount] {
		parting := f.velocityAt(c.b, point).Sub(f.velocityAt(c.a, point)).Dot(c.normal)
		if c.gaps[k]+f.h*parting <= contactGap {
			return true
		}
	}
	return false
}

func (f *fineSolver) velocityAt(i int, point Vec) Vec {
	v := &f.velocities[i]
	return Vec(v.V).Add(point.Sub(Vec(f.positions[i].C)).Perp().Scale(v.W))
}

// inherit takes over the impulses of the same pair's contact in the last sub-step. Points are matched by where they are,
// since Box2D's ids for them change whenever it picks the other shape's face.
func (c *contact) inherit(old *contact) {
	count := c.manifold.PointCount
	along := c.points[1].Sub(c.points[0])
	middle := c.points[0].Lerp(c.points[1], 0.5)
	if count == 2 && old.manifold.PointCount == 2 {
		middle = old.points[0].Lerp(old.points[1], 0.5)
	}
	for k, from := range old.manifold.Points[:old.manifold.PointCount] {
		to := &c.manifold.Points[0]
		if count == 2 && old.points[k].Sub(middle).Dot(along) > 0 {
			to = &c.manifold.Points[1]
		}
		to.NormalImpulse += from.NormalImpulse
		to.TangentImpulse += from.TangentImpulse
	}
}

// constrain fills in what Box2D's solver needs to know of a contact. Its own constructor would allocate, and would put a
// skin around each polygon.
func (f *fineSolver) constrain(c *contact, vc *box2d.B2ContactVelocityConstraint, pc *box2d.B2ContactPositionConstraint) {
	// Box2D leaves alone an overlap of its slop, so shapes that are this much larger overlap by restingDepth.
	const padding = (box2d.B2_linearSlop - restingDepth) / 2
	a, b, m := f.movers[c.a].b2, f.movers[c.b].b2, &c.manifold
	*vc = box2d.B2ContactVelocityConstraint{
		IndexA: c.a, InvMassA: a.M_invMass, InvIA: a.M_invI,
		IndexB: c.b, InvMassB: b.M_invMass, InvIB: b.M_invI,
		Friction:    box2d.B2MixFriction(c.defA.friction(), c.defB.friction()),
		Restitution: box2d.B2MixRestitution(c.defA.Bounce, c.defB.Bounce),
		PointCount:  m.PointCount,
	}
	*pc = box2d.B2ContactPositionConstraint{
		IndexA: c.a, InvMassA: a.M_invMass, InvIA: a.M_invI, LocalCenterA: a.M_sweep.LocalCenter,
		IndexB: c.b, InvMassB: b.M_invMass, InvIB: b.M_invI, LocalCenterB: b.M_sweep.LocalCenter,
		RadiusA: c.defA.Shape.roundness() + padding, RadiusB: c.defB.Shape.roundness() + padding,
		Type: m.Type, LocalNormal: m.LocalNormal, LocalPoint: m.LocalPoint, PointCount: m.PointCount,
	}
	for k := range m.PointCount {
		pc.LocalPoints[k] = m.Points[k].LocalPoint
		vc.Points[k].NormalImpulse = m.Points[k].NormalImpulse
		vc.Points[k].TangentImpulse = m.Points[k].TangentImpulse
	}
}

// anticipate lets each point that is still apart close its gap within the sub-step, and no more. Its bounce waits until then.
// It reports whether any does.
func (c *contact) anticipate(vc *box2d.B2ContactVelocityConstraint, h float64) (bounces bool) {
	if vc.PointCount < c.manifold.PointCount { // Box2D has found that one point can do the work of both
		vc.Points[0].NormalImpulse += vc.Points[1].NormalImpulse
		vc.Points[0].TangentImpulse += vc.Points[1].TangentImpulse
		vc.Points[1] = box2d.B2VelocityConstraintPoint{}
	}
	for k := range vc.PointCount {
		point := &vc.Points[k]
		if c.gaps[k] > restingGap {
			c.bounces[k] = point.VelocityBias
			point.VelocityBias = (landingGap - c.gaps[k]) / h
			bounces = bounces || c.bounces[k] > 0
		}
	}
	return bounces
}

// bounce has each point that met during the sub-step leave again.
func (c *contact) bounce(vc *box2d.B2ContactVelocityConstraint) {
	for k := range vc.PointCount {
		point := &vc.Points[k]
		if c.bounces[k] > 0 && point.NormalImpulse > 0 {
			point.VelocityBias = c.bounces[k]
		}
	}
}

// keepImpulses notes those that the next sub-step starts from. One that has made a bounce is spent.
func (c *contact) keepImpulses(vc *box2d.B2ContactVelocityConstraint) {
	for k := range c.manifold.PointCount {
		from, to := &vc.Points[k], &c.manifold.Points[k]
		to.NormalImpulse, to.TangentImpulse = from.NormalImpulse, from.TangentImpulse
		if from.VelocityBias > 0 {
			to.NormalImpulse, to.TangentImpulse = 0, 0
		}
	}
}
