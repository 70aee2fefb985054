package physics

import (
	"math"

	"github.com/ByteArena/box2d"
)

const (
	velocityIterations = 8
	positionIterations = 3
)

// quickIsland advances one island with Box2D's contact solver. It gives the same bits as Box2D's own island, which reads the
// clock six times, allocates, and needs a Box2D body for each wall in each world.
type quickIsland struct {
	solver box2d.B2ContactSolver // its positions and velocities have an element for each member
	// members are the bodies with mass. They are nil for what is immovable, which stands here once for each of its touches.
	members []*slot
	atRest  bool // no member moves, and nothing drives one
}

// solve gives a result to each body with mass that has one of some touches.
func (s *quickIsland) solve(q *quickSolver, touches []int32) {
	s.load(q, touches)
	s.solver.InitializeVelocityConstraints()
	if !s.atRest { // or else every impulse would come out as zero
		for range velocityIterations {
			s.solver.SolveVelocityConstraints()
		}
	}
	s.advance(q.world.dt)
	for range positionIterations {
		if s.solver.SolvePositionConstraints() {
			break
		}
	}
	s.store()
}

func (s *quickIsland) load(q *quickSolver, touches []int32) {
	solver := &s.solver
	s.members = s.members[:0]
	s.atRest = true
	solver.M_count = len(touches)
	solver.M_positions = solver.M_positions[:0]
	solver.M_velocities = solver.M_velocities[:0]
	solver.M_contacts = resized(solver.M_contacts, len(touches))
	solver.M_velocityConstraints = resized(solver.M_velocityConstraints, len(touches))
	solver.M_positionConstraints = resized(solver.M_positionConstraints, len(touches))
	for i, k := range touches {
		t := &q.touches[k]
		m := &t.manifold
		a, massA := s.admit(q, t.a)
		b, massB := s.admit(q, t.b)
		solver.M_contacts[i] = t
		solver.M_velocityConstraints[i] = box2d.B2ContactVelocityConstraint{
			IndexA: a, InvMassA: massA.inverse, InvIA: massA.inverseInertia,
			IndexB: b, InvMassB: massB.inverse, InvIB: massB.inverseInertia,
			Friction:    box2d.B2MixFriction(t.defA.friction(), t.defB.friction()),
			Restitution: box2d.B2MixRestitution(t.defA.Bounce, t.defB.Bounce),
			PointCount:  m.PointCount, ContactIndex: i,
		}
		solver.M_positionConstraints[i] = box2d.B2ContactPositionConstraint{
			IndexA: a, InvMassA: massA.inverse, InvIA: massA.inverseInertia, LocalCenterA: massA.centre,
			IndexB: b, InvMassB: massB.inverse, InvIB: massB.inverseInertia, LocalCenterB: massB.centre,
			RadiusA: t.defA.Shape.b2.GetRadius(), RadiusB: t.defB.Shape.b2.GetRadius(),
			Type: m.Type, LocalNormal: m.LocalNormal, LocalPoint: m.LocalPoint, PointCount: m.PointCount,
			LocalPoints: [...]box2d.B2Vec2{m.Points[0].LocalPoint, m.Points[1].LocalPoint},
		}
	}
}

// admit makes one side of a touch a member, unless it is one, and returns its index and its mass.
func (s *quickIsland) admit(q *quickSolver, side int32) (int, mass) {
	if side == aWall {
		return s.add(nil, box2d.B2Position{}, box2d.B2Velocity{}), mass{}
	}
	body := &q.slots[side]
	if body.inIsland < len(s.members) && s.members[body.inIsland] == body {
		return body.inIsland, body.mass
	}
	b := &body.given
	position := box2d.B2Position{C: box2d.B2TransformVec2Mul(body.xf, body.mass.centre), A: b.Motion.Pose().Angle}
	velocity := box2d.B2Velocity{V: b.Motion.Velocity().b2(), W: b.Motion.SpinRate()}
	s.atRest = s.atRest && b.atRest()
	if b.Def.Mass == 0 {
		return s.add(nil, position, velocity), mass{}
	}
	dt := q.world.dt
	velocity.V.OperatorPlusInplace(box2d.B2Vec2MulScalar(dt, box2d.B2Vec2MulScalar(body.mass.inverse, b.Force.b2())))
	velocity.V.OperatorScalarMulInplace(1 / (1 + dt*b.Def.Damping))
	velocity.W += dt * body.mass.inverseInertia * b.Torque
	velocity.W *= 1 / (1 + dt*b.Def.SpinDamping)
	body.inIsland = s.add(body, position, velocity)
	return body.inIsland, body.mass
}

func (s *quickIsland) add(body *slot, position box2d.B2Position, velocity box2d.B2Velocity) (index int) {
	s.members = append(s.members, body)
	s.solver.M_positions = append(s.solver.M_positions, position)
	s.solver.M_velocities = append(s.solver.M_velocities, velocity)
	return len(s.members) - 1
}

// advance moves every member at its velocity, within Box2D's limits for one step.
func (s *quickIsland) advance(dt float64) {
	for i := range s.members {
		p, v := &s.solver.M_positions[i], &s.solver.M_velocities[i]
		shift := box2d.B2Vec2MulScalar(dt, v.V)
		if box2d.B2Vec2Dot(shift, shift) > box2d.B2_maxTranslationSquared {
			v.V.OperatorScalarMulInplace(box2d.B2_maxTranslation / shift.Length())
		}
		turn := dt * v.W
		if turn*turn > box2d.B2_maxRotationSquared {
			v.W *= box2d.B2_maxRotation / math.Abs(turn)
		}
		p.C.OperatorPlusInplace(box2d.B2Vec2MulScalar(dt, v.V))
		p.A += dt * v.W
	}
}

func (s *quickIsland) store() {
	for i, body := range s.members {
		if body == nil {
			continue
		}
		p, v := &s.solver.M_positions[i], &s.solver.M_velocities[i]
		origin := p.C
		if body.mass.centre != (box2d.B2Vec2{}) {
			origin = box2d.B2Vec2Sub(p.C, box2d.B2RotVec2Mul(box2d.MakeB2RotFromAngle(p.A), body.mass.centre))
		}
		body.result = quantise(Pose{Vec(origin), p.A}, Vec(v.V), v.W)
	}
}
