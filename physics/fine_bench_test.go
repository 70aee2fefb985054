package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ByteArena/box2d"

	"github.com/hindsight/hindsight/physics"
)

// scene is some recorded ticks, each as the Fine solver began it.
type scene struct {
	config physics.Config
	ticks  [][]physics.Body
}

func record(b *testing.B, config physics.Config, next func(*physics.World) []physics.Body) scene {
	s, w := scene{config: config}, build(b, config)
	for range 20 * tickRate {
		bodies := next(w)
		s.ticks = append(s.ticks, slices.Clone(bodies))
		w.Step(bodies)
	}
	return s
}

// BenchmarkSolvers gives the Fine solver, the Quick one and stock Box2D the same ticks by turns, and reports the median
// time of each. Quick gets gravity as a force, and has no joints, so no scene has any.
func BenchmarkSolvers(b *testing.B) {
	b.Run("crowd", func(b *testing.B) {
		c, config := newCrowd(5, 0, 1), physics.TopDown(pen(0))
		config.Solver = physics.Fine
		compare(b, record(b, config, func(*physics.World) []physics.Body {
			c.stir()
			return c.bodies
		}))
	})
	b.Run("brawl", func(b *testing.B) {
		p := newPlayground(5)
		compare(b, record(b, physics.Config{Gravity: gravity, Walls: playgroundWalls()}, func(w *physics.World) []physics.Body {
			p.stir(w)
			return p.bodies[liftID-1:]
		}))
	})
	b.Run("stack", func(b *testing.B) {
		dice := rand.New(rand.NewPCG(5, 0))
		bodies := stack(10, 0, func() float64 { return 0.1 * dice.Float64() })
		config := physics.Config{Gravity: gravity, Walls: []physics.Wall{floor}}
		compare(b, record(b, config, func(*physics.World) []physics.Body { return bodies }))
	})
}

func compare(b *testing.B, s scene) {
	plain := physics.Config{Solver: physics.Quick, Walls: slices.Clone(s.config.Walls)}
	for i := range plain.Walls {
		plain.Walls[i].OneWay = false
	}
	fine, quick, stock := build(b, s.config), build(b, plain), newStockWorld(s.config)
	var bodies []physics.Body
	var times [3][]time.Duration
	timed := func(which int, step func()) {
		began := time.Now()
		step()
		times[which] = append(times[which], time.Since(began))
	}
	for b.Loop() {
		for _, tick := range s.ticks {
			bodies = append(bodies[:0], tick...)
			timed(0, func() { fine.Step(bodies) })
			bodies = append(bodies[:0], tick...)
			for i := range bodies {
				bodies[i].Force = bodies[i].Force.Add(s.config.Gravity.Scale(bodies[i].Def.Mass))
			}
			timed(1, func() { quick.Step(bodies) })
			stock.load(tick)
			timed(2, func() { stock.world.Step(1.0/tickRate, 8, 3) })
		}
	}
	var medians [3]float64
	for i, name := range [...]string{"fine", "quick", "stock"} {
		slices.Sort(times[i])
		medians[i] = float64(times[i][len(times[i])/2])
		b.ReportMetric(medians[i], name+"-ns/step")
	}
	b.ReportMetric(medians[0]/medians[1], "fine-x-quick")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkJoints steps the whole playground, with its chain of ten and four more joints.
func BenchmarkJoints(b *testing.B) {
	p, w := newPlayground(5), sideView(b, playgroundWalls()...)
	b.ReportAllocs()
	for b.Loop() {
		p.stir(w)
		w.Step(p.bodies, p.joints...)
	}
}

// stockWorld is Box2D as it comes, with warm starting and continuous collision. Its bodies are kept awake.
type stockWorld struct {
	world  box2d.B2World
	bodies map[uint16]*box2d.B2Body
}

func newStockWorld(config physics.Config) *stockWorld {
	w := &stockWorld{world: box2d.MakeB2World(box2d.B2Vec2(config.Gravity)), bodies: map[uint16]*box2d.B2Body{}}
	w.world.SetAllowSleeping(false)
	for _, wall := range config.Walls {
		w.add(&physics.Def{Shape: wall.Shape, Friction: 0.6}).SetTransform(box2d.B2Vec2(wall.Pose.At), wall.Pose.Angle)
	}
	return w
}

func (w *stockWorld) add(def *physics.Def) *box2d.B2Body {
	bd, fd := box2d.MakeB2BodyDef(), box2d.MakeB2FixtureDef()
	bd.FixedRotation = def.Upright
	fd.Friction, fd.Restitution = def.Friction, def.Bounce
	circle := box2d.NewB2CircleShape()
	circle.M_radius = def.Shape.Radius()
	fd.Shape = circle
	if def.Shape.Corners() != nil {
		var points []box2d.B2Vec2
		for _, corner := range def.Shape.Corners() {
			points = append(points, box2d.B2Vec2(corner))
		}
		polygon := box2d.NewB2PolygonShape()
		polygon.Set(points, len(points))
		fd.Shape = polygon
	}
	if def.Mass > 0 {
		var unit box2d.B2MassData
		fd.Shape.ComputeMass(&unit, 1)
		bd.Type, fd.Density = box2d.B2BodyType.B2_dynamicBody, def.Mass/unit.Mass
	}
	body := w.world.CreateBody(&bd)
	body.CreateFixtureFromDef(&fd)
	return body
}

// load keeps the stock world to the recorded scene.
func (w *stockWorld) load(bodies []physics.Body) {
	for id, body := range w.bodies {
		if !slices.ContainsFunc(bodies, func(b physics.Body) bool { return b.ID == id }) {
			w.world.DestroyBody(body)
			delete(w.bodies, id)
		}
	}
	for _, b := range bodies {
		if w.bodies[b.ID] == nil {
			w.bodies[b.ID] = w.add(b.Def)
		}
		body := w.bodies[b.ID]
		body.SetTransform(box2d.B2Vec2(place(b)), b.Motion.Pose().Angle)
		body.SetLinearVelocity(box2d.B2Vec2(b.Motion.Velocity()))
		body.SetAngularVelocity(b.Motion.SpinRate())
		body.ApplyForceToCenter(box2d.B2Vec2(b.Force), true)
	}
}
