package game_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/ByteArena/box2d"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// BenchmarkStepAgainstStock steps a minute of a 16-bot match, tick by tick, in our world, in one with the Fine solver
// and in a stock one by turns.
func BenchmarkStepAgainstStock(b *testing.B) {
	walls, ticks := recordMatch(b, 60*game.TickRate)
	var ours, finer, theirs []time.Duration
	var bodies []physics.Body
	world, stock := physics.NewWorld(game.TickRate, walls), newStockWorld(walls)
	config := physics.TopDown(walls)
	config.Solver = physics.Fine
	fine, err := physics.New(game.TickRate, config)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for _, tick := range ticks {
			bodies = append(bodies[:0], tick...)
			stock.load(tick)
			ours = append(ours, timed(func() { world.Step(bodies) }))
			theirs = append(theirs, timed(stock.step))
			bodies = append(bodies[:0], tick...)
			finer = append(finer, timed(func() { fine.Step(bodies) }))
		}
	}
	var ourAllocs, theirAllocs []uint64
	for _, tick := range ticks {
		bodies = append(bodies[:0], tick...)
		stock.load(tick)
		ourAllocs = append(ourAllocs, allocations(func() { world.Step(bodies) }))
		theirAllocs = append(theirAllocs, allocations(stock.step))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "ns/step")
	b.ReportMetric(median(theirs), "stock-ns/step")
	b.ReportMetric(median(ours)/median(theirs), "x-stock")
	b.ReportMetric(median(finer), "fine-ns/step")
	b.ReportMetric(median(finer)/median(ours), "fine-x-quick")
	b.ReportMetric(median(ourAllocs), "allocs/step")
	b.ReportMetric(float64(slices.Max(ourAllocs)), "most-allocs/step")
	b.ReportMetric(median(theirAllocs), "stock-allocs/step")
}

func recordMatch(b *testing.B, length int) (walls []*physics.Shape, ticks [][]physics.Body) {
	b.Helper()
	var before schema.State
	var config netcode.ServerConfig
	nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
		world := room.Model().(*game.World)
		walls, ticks = world.Level.Solids(), append(ticks, world.Bodies(&before, room.State()))
		before.CopyFrom(room.State())
	})
	solo := arenatest.NewSolo(b, config, "")
	for ticks = nil; len(ticks) < length; {
		solo.Frame()
	}
	return walls, ticks
}

func timed(f func()) time.Duration {
	began := time.Now()
	f()
	return time.Since(began)
}

func allocations(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

func median[T time.Duration | uint64](values []T) float64 {
	slices.Sort(values)
	return float64(values[len(values)/2])
}

// stockWorld is Box2D as it comes: with warm starting, continuous collision and sleep.
type stockWorld struct {
	world  box2d.B2World
	bodies map[uint16]*box2d.B2Body
}

func newStockWorld(walls []*physics.Shape) *stockWorld {
	w := &stockWorld{world: box2d.MakeB2World(box2d.B2Vec2{}), bodies: map[uint16]*box2d.B2Body{}}
	for _, shape := range walls {
		w.add(&physics.Def{Shape: shape, Friction: 0.1})
	}
	return w
}

func (w *stockWorld) step() { w.world.Step(1.0/game.TickRate, 8, 3) }

func (w *stockWorld) add(def *physics.Def) *box2d.B2Body {
	bd, fd := box2d.MakeB2BodyDef(), box2d.MakeB2FixtureDef()
	bd.FixedRotation, bd.LinearDamping, bd.AngularDamping = def.Upright, def.Damping, def.SpinDamping
	fd.Shape, fd.Friction, fd.Restitution = stockShape(def.Shape), def.Friction, def.Bounce
	if def.Mass > 0 {
		var unit box2d.B2MassData
		fd.Shape.ComputeMass(&unit, 1)
		bd.Type, fd.Density = box2d.B2BodyType.B2_dynamicBody, def.Mass/unit.Mass
	}
	body := w.world.CreateBody(&bd)
	body.CreateFixtureFromDef(&fd)
	return body
}

func stockShape(s *physics.Shape) box2d.B2ShapeInterface {
	if s.Corners() == nil {
		const far = 100
		circle := box2d.NewB2CircleShape()
		circle.M_radius = far - s.Distance(physics.Pose{}, physics.Vec{X: far})
		return circle
	}
	var points []box2d.B2Vec2
	for _, corner := range s.Corners() {
		points = append(points, box2d.B2Vec2(corner))
	}
	polygon := box2d.NewB2PolygonShape()
	polygon.Set(points, len(points))
	return polygon
}

// load keeps the stock world to the recorded match. It leaves a body at rest alone, so that it can sleep.
func (w *stockWorld) load(bodies []physics.Body) {
	const tolerance = 0.01 // metres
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
		body, pose := w.bodies[b.ID], b.Motion.Pose()
		if pose.At.Dist(physics.Vec(body.GetPosition())) > tolerance {
			body.SetTransform(box2d.B2Vec2(pose.At), pose.Angle)
		}
		body.SetLinearVelocity(box2d.B2Vec2(b.Motion.Velocity()))
		body.SetAngularVelocity(float64(b.Motion.Spin) * physics.VelocityUnit)
		body.ApplyForceToCenter(box2d.B2Vec2(b.Force), b.Force != physics.Vec{})
	}
}
