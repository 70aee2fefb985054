package physics

import (
	"fmt"
	"sync"

	"github.com/ByteArena/box2d"
)

const (
	velocityIterations = 8
	positionIterations = 3
)

// solver drives Box2D's narrow phase and island solver. It pools their objects, and overwrites all that they
// remember before each use.
type solver struct {
	world   box2d.B2World // never stepped: Box2D bodies only need to point at one
	step    box2d.B2TimeStep
	island  box2d.B2Island
	proxies map[uint16]*proxy
	pools   [3]contactPool // by the number of circles in the pair
	touches []touch
	shared  []sharedBody
}

// sharedBody is a moving body without mass, which may be in several islands, as it was at the start of the step.
type sharedBody struct {
	body  *box2d.B2Body
	xf    box2d.B2Transform
	sweep box2d.B2Sweep
}

// proxy is a Box2D body with one fixture, outside the broad phase.
type proxy struct {
	def    *Def
	body   *box2d.B2Body
	solved bool // during this step
}

type touch struct {
	contact box2d.B2ContactInterface
	a, b    *proxy
	island  int
}

type contactPool struct {
	all  []box2d.B2ContactInterface
	used int
}

// registerContacts makes Box2D fill its table of contact types, which it otherwise does on first use, without a lock.
var registerContacts sync.Once

func (s *solver) init(dt float64) {
	s.world = box2d.MakeB2World(box2d.B2Vec2{})
	s.step = box2d.B2TimeStep{
		Dt: dt, Inv_dt: 1 / dt, DtRatio: 1,
		VelocityIterations: velocityIterations, PositionIterations: positionIterations,
	}
	s.proxies = map[uint16]*proxy{}
	registerContacts.Do(func() {
		f := s.newProxy(&Def{Shape: Circle(1)}).body.M_fixtureList
		box2d.B2ContactFactory(f, 0, f, 0)
	})
}

func (s *solver) newProxy(def *Def) *proxy {
	bd := box2d.MakeB2BodyDef()
	bd.Active = false
	bd.FixedRotation = def.Upright
	bd.LinearDamping = def.Damping
	bd.AngularDamping = def.SpinDamping
	fd := box2d.MakeB2FixtureDef()
	fd.Shape = def.Shape.b2
	fd.Friction = def.friction()
	fd.Restitution = def.Bounce
	if def.Mass > 0 {
		bd.Type = box2d.B2BodyType.B2_dynamicBody
		fd.Density = def.Mass / massOf(def.Shape).Mass
	}
	body := box2d.NewB2Body(&bd, &s.world)
	body.CreateFixtureFromDef(&fd)
	return &proxy{def: def, body: body}
}

func (s *solver) reset() {
	s.touches = s.touches[:0]
	for i := range s.pools {
		s.pools[i].used = 0
	}
}

func (s *solver) load(b *Body) *proxy {
	p := s.proxies[b.ID]
	if p == nil || p.def != b.Def {
		p = s.addProxy(b)
	}
	p.solved = false
	p.place(b.Motion.Pose())
	p.body.M_linearVelocity = b.Motion.Velocity().b2()
	p.body.M_angularVelocity = b.Motion.SpinRate()
	p.body.M_force = b.Force.b2()
	p.body.M_torque = b.Torque
	return p
}

func (s *solver) addProxy(b *Body) *proxy {
	if err := b.Def.Validate(); err != nil {
		panic(fmt.Sprintf("physics: body %d: %v", b.ID, err))
	}
	p := s.newProxy(b.Def)
	s.proxies[b.ID] = p
	return p
}

func (p *proxy) place(pose Pose) {
	p.body.M_xf = pose.b2()
	p.body.M_sweep.C = box2d.B2TransformVec2Mul(p.body.M_xf, p.body.M_sweep.LocalCenter)
	p.body.M_sweep.A = pose.Angle
}

// atRest reports whether the body is still, and nothing drives it.
func (p *proxy) atRest() bool {
	var zero box2d.B2Vec2
	b := p.body
	return b.M_linearVelocity == zero && b.M_angularVelocity == 0 && b.M_force == zero && b.M_torque == 0
}

func (p *proxy) pose() Pose { return Pose{Vec(p.body.M_xf.P), p.body.M_sweep.A} }

func (p *proxy) motion() Motion {
	return quantise(p.pose(), Vec(p.body.M_linearVelocity), p.body.M_angularVelocity)
}

// touch tests a pair, and keeps its contact for the island of the body at index mover if they touch.
func (s *solver) touch(a, b *proxy, mover int) bool {
	circles := 0
	if b.def.Shape.corners == nil {
		circles++
	}
	if a.def.Shape.corners == nil {
		circles++
		if circles == 1 {
			a, b = b, a // Box2D wants the polygon first
		}
	}
	fa, fb := a.body.M_fixtureList, b.body.M_fixtureList
	pool := &s.pools[circles]
	if pool.used == len(pool.all) {
		pool.all = append(pool.all, box2d.B2ContactFactory(fa, 0, fb, 0))
	}
	c := pool.all[pool.used]
	c.SetFixtureA(fa)
	c.SetFixtureB(fb)
	if circles == 2 && a.body.M_xf.P == b.body.M_xf.P {
		// Circles with one centre have no normal, and Box2D would never part them.
		pose := b.pose()
		pose.At.X += PositionUnit
		b.place(pose)
	}
	c.Evaluate(c.GetManifold(), a.body.M_xf, b.body.M_xf)
	if c.GetManifold().PointCount == 0 {
		return false
	}
	c.ResetFriction()
	c.ResetRestitution()
	pool.used++
	s.touches = append(s.touches, touch{c, a, b, mover})
	return true
}

// solve advances the bodies of one island.
func (s *solver) solve(touches []touch) {
	if n := len(touches); n > s.island.M_contactCapacity {
		s.island = box2d.MakeB2Island(4*n, 2*n, 0, nil)
	}
	s.island.Clear()
	step := s.step
	step.VelocityIterations = 0 // among bodies at rest, every impulse would come out as zero
	for _, t := range touches {
		for _, p := range [2]*proxy{t.a, t.b} {
			if !p.solved {
				p.solved = true
				s.island.AddBody(p.body)
				if !p.atRest() {
					step.VelocityIterations = velocityIterations
					if p.def.Mass == 0 {
						s.shared = append(s.shared, sharedBody{p.body, p.body.M_xf, p.body.M_sweep})
					}
				}
			}
		}
		s.island.AddContact(t.contact)
	}
	var profile box2d.B2Profile
	s.island.Solve(&profile, step, box2d.B2Vec2{}, false)
	for _, t := range touches {
		// An immovable body may be part of the next island too.
		t.a.solved, t.b.solved = t.a.def.Mass > 0, t.b.def.Mass > 0
	}
	// Box2D has advanced those bodies with the island, and would do so again with the next.
	for _, c := range s.shared {
		c.body.M_xf, c.body.M_sweep = c.xf, c.sweep
	}
	s.shared = s.shared[:0]
}
