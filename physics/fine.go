package physics

import (
	"math"

	"github.com/ByteArena/box2d"
)

// subStepRate is the least number of sub-steps that the Fine solver takes in a second.
const subStepRate = 240

// fineSolver steps a world in sub-steps. Each starts from the impulses of the one before, but the first of a tick starts
// from none, so everything in here is scratch space.
//
// Islands are found again in each sub-step, from the contacts and joints that hold in it, and each is solved by itself. So
// a body that is merely near changes nothing.
type fineSolver struct {
	world    *World
	subSteps int
	h        float64 // seconds in a sub-step

	// These have an element for each body, and then one for the world.
	movers     []mover
	positions  []box2d.B2Position
	velocities []box2d.B2Velocity

	proxies *proxies
	ground  *proxy // stands for the world in a joint

	pairs            []pair
	contacts, before []contact // of this sub-step and of the last
	links            []*link
	spareLinks       []*link
	joined           []uint64 // the pairs that a joint keeps from colliding, sorted

	islands islands
	sweeper sweeper
}

// mover is a body during a step, or the world.
type mover struct {
	solid
	b2        *box2d.B2Body
	centre    Vec // of mass, in its own coordinates
	start     box2d.B2Position
	startRate box2d.B2Velocity
	course    box2d.B2Position // where its velocity alone last took it
	angle     float64          // that xf was made for

	box      bounds // around all that it may touch in this sub-step
	paired   bool   // something is near enough to need that box
	contacts int    // with other bodies, in this sub-step
}

func (m *mover) dynamic() bool { return m.def.Mass > 0 }

func newFineSolver(w *World) *fineSolver {
	subSteps := (subStepRate + w.tickRate - 1) / w.tickRate
	proxies := newProxies()
	return &fineSolver{
		world:    w,
		subSteps: subSteps,
		h:        w.dt / float64(subSteps),
		proxies:  proxies,
		ground:   proxies.newProxy(&Def{Shape: Circle(1)}),
	}
}

// step is the Fine solver from top to bottom.
func (f *fineSolver) step(bodies []Body, joints []Joint) {
	f.load(bodies)
	f.loadJoints(bodies, joints)
	f.findPairs(bodies)
	for range f.subSteps {
		f.accelerate()
		f.findContacts()
		f.findIslands()
		for i := range f.islands.all {
			f.solveVelocities(&f.islands.all[i])
		}
		f.advance()
		for i := range f.islands.all {
			f.solvePositions(&f.islands.all[i])
		}
	}
	f.store(bodies)
	f.roundJoints(bodies)
}

func (f *fineSolver) load(bodies []Body) {
	f.movers = f.movers[:0]
	f.positions = f.positions[:0]
	f.velocities = f.velocities[:0]
	for i := range bodies {
		f.addMover(f.proxies.load(&bodies[i]))
	}
	f.addMover(f.ground)
}

func (f *fineSolver) addMover(p *proxy) {
	b := p.body
	b.M_islandIndex = len(f.movers)
	position := box2d.B2Position{C: b.M_sweep.C, A: b.M_sweep.A}
	velocity := limited(box2d.B2Velocity{V: b.M_linearVelocity, W: b.M_angularVelocity})
	f.positions = append(f.positions, position)
	f.velocities = append(f.velocities, velocity)
	f.movers = append(f.movers, mover{
		solid: solid{def: p.def, xf: b.M_xf}, b2: b, centre: Vec(b.M_sweep.LocalCenter),
		start: position, course: position, startRate: velocity, angle: position.A,
	})
}

// worldIndex returns the index of the mover that stands for the walls, and for the world in a joint.
func (f *fineSolver) worldIndex() int { return len(f.movers) - 1 }

// limited returns a velocity within MaxSpeed and MaxSpin. A part that is not a number becomes zero.
func limited(v box2d.B2Velocity) box2d.B2Velocity {
	if !(Vec(v.V).Dot(Vec(v.V)) <= MaxSpeed*MaxSpeed) {
		v.V = Vec(v.V).Unit().Scale(MaxSpeed).b2()
	}
	if math.IsNaN(v.W) {
		v.W = 0
	} else if math.Abs(v.W) > MaxSpin {
		v.W = math.Copysign(MaxSpin, v.W)
	}
	return v
}

// accelerate applies gravity, forces and damping for one sub-step.
func (f *fineSolver) accelerate() {
	for i := range f.movers {
		m, v := &f.movers[i], &f.velocities[i]
		if !m.dynamic() {
			continue
		}
		acceleration := Vec(m.b2.M_force).Scale(m.b2.M_invMass)
		if !m.def.Weightless {
			acceleration = acceleration.Add(f.world.gravity)
		}
		v.V = Vec(v.V).Add(acceleration.Scale(f.h)).Scale(1 / (1 + f.h*m.def.Damping)).b2()
		v.W = (v.W + f.h*m.b2.M_invI*m.b2.M_torque) / (1 + f.h*m.def.SpinDamping)
		*v = limited(*v)
	}
}

// advance moves every body by one sub-step. A kinematic one moves here and nowhere else, however many islands it touches.
func (f *fineSolver) advance() {
	for i := range f.movers {
		def := f.movers[i].def
		if def.Mass == 0 && !def.Kinematic {
			continue
		}
		p, v := &f.positions[i], &f.velocities[i]
		*v = limited(*v)
		p.C = Vec(p.C).Add(Vec(v.V).Scale(f.h)).b2()
		p.A += f.h * v.W
		f.movers[i].course = *p
	}
}

// place brings a mover's transform up to date with its position.
func (f *fineSolver) place(i int) {
	m, p := &f.movers[i], &f.positions[i]
	if p.A != m.angle {
		m.xf = Pose{Angle: p.A}.b2()
		m.angle = p.A
	}
	m.xf.P = box2d.B2Vec2Sub(p.C, box2d.B2RotVec2Mul(m.xf.Q, m.centre.b2()))
}

// store gives the bodies their results, and the world the pairs that touched.
func (f *fineSolver) store(bodies []Body) {
	for i := range bodies {
		b := &bodies[i]
		if b.Def.Mass == 0 {
			f.world.glide(b)
			continue
		}
		f.place(i)
		v := limited(f.velocities[i])
		b.Motion = quantise(Pose{Vec(f.movers[i].xf.P), f.positions[i].A}, Vec(v.V), v.W)
	}
	for i := range f.pairs {
		p := &f.pairs[i]
		if p.touched && p.wall == nil {
			f.world.contacts = append(f.world.contacts, Contact{bodies[p.a].ID, bodies[p.b].ID})
		}
	}
}
