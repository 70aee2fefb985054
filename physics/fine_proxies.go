package physics

import "github.com/ByteArena/box2d"

// proxies holds a Box2D body for each id, since Box2D's joints read their masses from those. All that a proxy remembers is
// overwritten before each use.
type proxies struct {
	world box2d.B2World // never stepped: Box2D bodies only need to point at one
	byID  map[uint16]*proxy
}

// proxy is a Box2D body with one fixture, outside the broad phase.
type proxy struct {
	def  *Def
	body *box2d.B2Body
}

func newProxies() *proxies {
	return &proxies{world: box2d.MakeB2World(box2d.B2Vec2{}), byID: map[uint16]*proxy{}}
}

func (s *proxies) newProxy(def *Def) *proxy {
	bd := box2d.MakeB2BodyDef()
	bd.Active = false
	bd.FixedRotation = def.Upright
	fd := box2d.MakeB2FixtureDef()
	fd.Shape = def.Shape.b2
	if def.Mass > 0 {
		bd.Type = box2d.B2BodyType.B2_dynamicBody
		fd.Density = def.density()
	}
	body := box2d.NewB2Body(&bd, &s.world)
	body.CreateFixtureFromDef(&fd)
	return &proxy{def: def, body: body}
}

// load returns the proxy of a body, in that body's state.
func (s *proxies) load(b *Body) *proxy {
	p := s.byID[b.ID]
	if p == nil || p.def != b.Def {
		b.mustBeValid()
		p = s.newProxy(b.Def)
		s.byID[b.ID] = p
	}
	pose := b.Motion.Pose()
	p.body.M_xf = pose.b2()
	p.body.M_sweep.C = box2d.B2TransformVec2Mul(p.body.M_xf, p.body.M_sweep.LocalCenter)
	p.body.M_sweep.A = pose.Angle
	p.body.M_linearVelocity = b.Motion.Velocity().b2()
	p.body.M_angularVelocity = b.Motion.SpinRate()
	p.body.M_force = b.Force.b2()
	p.body.M_torque = b.Torque
	return p
}
