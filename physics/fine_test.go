package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/physics"
)

// In these tests Y points down, and the top of the floor is at zero.
var gravity = physics.Vec{Y: 30}

var (
	man   = &physics.Def{Shape: physics.Box(0.8, 1.4), Mass: 1, Upright: true, Friction: 0.8}
	slick = &physics.Def{Shape: man.Shape, Mass: 1, Upright: true}
	box   = &physics.Def{Shape: physics.Box(1, 1), Mass: 1, Friction: 0.8}
	wheel = &physics.Def{Shape: physics.Circle(0.5), Mass: 1, Friction: 0.8}
	lift  = &physics.Def{Shape: physics.Box(4, 0.5), Kinematic: true}

	floor = physics.Wall{Shape: slab(-100, 0, 100, 1)}
)

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

func place(b physics.Body) physics.Vec { return b.Motion.Pose().At }

func build(t testing.TB, config physics.Config) *physics.World {
	t.Helper()
	w, err := physics.New(tickRate, config)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func sideView(t testing.TB, walls ...physics.Wall) *physics.World {
	t.Helper()
	return build(t, physics.Config{Gravity: gravity, Walls: walls})
}

// eachSolver runs a test in a world of each solver, without gravity.
func eachSolver(t *testing.T, walls []physics.Wall, test func(*testing.T, *physics.World)) {
	for name, solver := range map[string]physics.Solver{"fine": physics.Fine, "quick": physics.Quick} {
		t.Run(name, func(t *testing.T) { test(t, build(t, physics.Config{Walls: walls, Solver: solver})) })
	}
}

// stack returns crates on the floor, each a little off to one side, and a gap above the one below.
func stack(n int, gap float64, aside func() float64) (bodies []physics.Body) {
	for i := range n {
		bodies = append(bodies, physics.Body{ID: uint16(i + 1), Def: box, Motion: at(aside(), 0.5-(1+gap)*float64(i+1))})
	}
	return bodies
}

func TestStackOfCrates(t *testing.T) {
	t.Parallel()
	worstPlace, worstSpeed := 0.0, 0.0
	heights := append([]int{2, 3, 4, 6}, slices.Repeat([]int{10}, testlength.Choose(2, 20))...)
	for seed, n := range heights {
		dice := rand.New(rand.NewPCG(uint64(seed), 0))
		bodies := stack(n, 0.01*float64(seed%2), func() float64 { return 0.1 * (dice.Float64() - 0.5) })
		began := slices.Clone(bodies)
		run(sideView(t, floor), bodies, 30*tickRate)
		for i, b := range bodies {
			want := vec(place(began[i]).X, -0.5-float64(i))
			off, speed := place(b).Dist(want), b.Motion.Velocity().Len()
			worstPlace, worstSpeed = max(worstPlace, off), max(worstSpeed, speed)
			if off > 0.03 || speed > 0.03 {
				t.Errorf("seed %d: crate %d of %d is at %.3f at %.3f m/s, want it still at %.3f", seed, i+1, n, place(b), speed, want)
			}
		}
	}
	t.Logf("after 30 s the worst crate is %.1f mm off, and the fastest moves at %.3f m/s", 1000*worstPlace, worstSpeed)
}

func TestLandingSinksIntoTheFloor(t *testing.T) {
	t.Parallel()
	worst := 0.0
	for name, def := range map[string]*physics.Def{"man": man, "crate": box, "wheel": wheel} {
		for height := 2.0; height < 2.4; height += 0.013 {
			for _, angle := range []float64{0, 0.3} {
				w := sideView(t, floor)
				pose := physics.Pose{At: vec(0, -height), Angle: angle}
				bodies := []physics.Body{{ID: 1, Def: def, Motion: physics.Place(pose).WithVelocity(vec(0, physics.MaxSpeed))}}
				lowest := math.Inf(-1)
				for range tickRate {
					w.Step(bodies)
					lowest = max(lowest, bottom(bodies[0]))
				}
				worst = max(worst, lowest)
				if lowest > 0.02 || lowest < -0.005 {
					t.Errorf("a %s from %.2f m at %.1f rad got %.3f m into the floor, want 0 to 0.02", name, height, angle, lowest)
				}
			}
		}
	}
	t.Logf("a landing at 20 m/s sinks by at most %.1f mm", 1000*worst)
}

// bottom returns the greatest Y of a body.
func bottom(b physics.Body) float64 {
	if b.Def.Shape.Corners() == nil {
		return place(b).Y + b.Def.Shape.Radius()
	}
	lowest := math.Inf(-1)
	for _, corner := range b.Def.Shape.Corners() {
		lowest = max(lowest, b.Motion.Pose().ToWorld(corner).Y)
	}
	return lowest
}

// tiles returns a row of squares from x = -2 to 40, with their tops at zero.
func tiles(side float64, vary func(i int, tile *physics.Wall)) (walls []physics.Wall) {
	for i := range int(42 / side) {
		tile := physics.Wall{Shape: physics.Box(side, side), Pose: physics.Pose{At: vec(-2+side*(float64(i)+0.5), side/2)}}
		if vary != nil {
			vary(i, &tile)
		}
		walls = append(walls, tile)
	}
	return walls
}

// runAlong drives the first body at 7 m/s for four seconds. It returns its least speed, and how high it hopped after landing.
func runAlong(w *physics.World, bodies []physics.Body) (slowest, hop float64) {
	slowest = math.Inf(1)
	landed := false
	for range 4 * tickRate {
		m := &bodies[0].Motion
		*m = m.WithVelocity(vec(7, m.Velocity().Y))
		want := min(m.Velocity().Add(gravity.Scale(1.0/tickRate)).Unit().X*physics.MaxSpeed, 7)
		w.Step(bodies)
		slowest = min(slowest, m.Velocity().X+7-want)
		landed = landed || bottom(bodies[0]) > -0.004
		if landed {
			hop = max(hop, math.Abs(bottom(bodies[0])))
		}
	}
	return slowest, hop
}

func TestTileSeams(t *testing.T) {
	t.Parallel()
	var halves []physics.Wall
	for x := -2.0; x < 40; x++ {
		for _, triangle := range [][]physics.Vec{corners(x, 0, x+1, 0, x, 1), corners(x+1, 0, x+1, 1, x, 1)} {
			shape, err := physics.Polygon(triangle)
			if err != nil {
				t.Fatal(err)
			}
			halves = append(halves, physics.Wall{Shape: shape})
		}
	}
	floors := map[string][]physics.Wall{
		"tiles":         tiles(1, nil),
		"small tiles":   tiles(0.25, nil),
		"triangles":     halves,
		"one-way tiles": tiles(1, func(_ int, tile *physics.Wall) { tile.OneWay = true }),
		"mixed tiles":   tiles(1, func(i int, tile *physics.Wall) { tile.OneWay = i%2 == 0 }),
		"overlapping":   tiles(1, func(_ int, tile *physics.Wall) { tile.Shape = physics.Box(1.3, 1) }),
	}
	runners := map[string]*physics.Def{"box": slick, "disc": {Shape: physics.Circle(0.4), Mass: 1}}
	for floorName, walls := range floors {
		w := sideView(t, walls...)
		for name, def := range runners {
			for k := range 20 {
				slowest, hop := runAlong(w, []physics.Body{{ID: 1, Def: def, Motion: at(0, -0.72-0.2*float64(k))}})
				if slowest < 6.9 || hop > 0.01 {
					t.Errorf("run %d of a %s on %s slowed to %.2f m/s and left the surface by %.3f m, want 7 and 0", k, name, floorName, slowest, hop)
				}
			}
		}
	}
}

func TestBoxSlidesDownAWallOfTiles(t *testing.T) {
	var walls []physics.Wall
	for y := range 30 {
		walls = append(walls, physics.Wall{Shape: physics.Box(1, 1), Pose: physics.Pose{At: vec(0.5, float64(y))}})
	}
	pressed := []physics.Body{{ID: 1, Def: slick, Motion: at(-0.4, 0), Force: vec(60, 0)}}
	free := []physics.Body{{ID: 1, Def: slick, Motion: at(-5, 0)}}
	run(sideView(t, walls...), pressed, tickRate)
	run(sideView(t, walls...), free, tickRate)
	if got, want := place(pressed[0]), vec(-0.4, place(free[0]).Y); got.Dist(want) > 0.05 {
		t.Errorf("the box is at %.3f, want %.3f", got, want)
	}
}

func TestBoxRunsFromOneCrateOntoTheNext(t *testing.T) {
	bodies := []physics.Body{{ID: 1, Def: slick, Motion: at(0, -0.7)}}
	for i := range 32 {
		bodies = append(bodies, physics.Body{ID: uint16(i + 2), Def: box, Motion: at(float64(i), 0.5)})
	}
	slowest, hop := runAlong(sideView(t, physics.Wall{Shape: slab(-5, 1, 50, 2)}), bodies)
	if slowest < 6.9 || hop > 0.01 {
		t.Errorf("it slowed to %.2f m/s and left the surface by %.3f m, want 7 and 0", slowest, hop)
	}
}

func TestStepThatANeighbourCoversOnlyInPartStillStopsABody(t *testing.T) {
	w := sideView(t, physics.Wall{Shape: slab(-5, 0, 3, 2)}, physics.Wall{Shape: slab(3, -0.1, 9, 2)})
	bodies := []physics.Body{{ID: 1, Def: slick, Motion: at(0, -0.7)}}
	runAlong(w, bodies)
	if got, want := place(bodies[0]), vec(2.6, -0.7); got.Dist(want) > 0.01 {
		t.Errorf("the body is at %.3f, want it stopped at %.3f", got, want)
	}
}

func TestFreeFallIsTheSameAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{10, 30, 60, 120} {
		w, err := physics.New(rate, physics.Config{Gravity: gravity})
		if err != nil {
			t.Fatal(err)
		}
		balloon := &physics.Def{Shape: wheel.Shape, Mass: 1, Weightless: true}
		bodies := []physics.Body{{ID: 1, Def: box}, {ID: 2, Def: balloon, Motion: at(5, 0)}}
		run(w, bodies, rate/2)
		if fallen := place(bodies[0]).Y; math.Abs(fallen-3.75) > 0.06 || bodies[1].Motion != at(5, 0) {
			t.Errorf("at %d ticks a second a crate fell %.3f m, want 3.75; a weightless body has %+v", rate, fallen, bodies[1].Motion)
		}
	}
}

func TestBouncingBallKeepsItsShareOfSpeed(t *testing.T) {
	rubber := &physics.Def{Shape: wheel.Shape, Mass: 1, Bounce: 0.7}
	for height := 3.0; height < 3.3; height += 0.02 {
		w, bodies := sideView(t, floor), []physics.Body{{ID: 1, Def: rubber, Motion: at(0, -0.5-height)}}
		run(w, bodies, 35)
		peak := 0.0
		for range 30 {
			w.Step(bodies)
			peak = max(peak, -bottom(bodies[0]))
		}
		if want := 0.49 * height; math.Abs(peak-want) > 0.08 {
			t.Errorf("from %.2f m it rose to %.2f m, want %.2f", height, peak, want)
		}
	}
}

func TestWallStandsAtItsPose(t *testing.T) {
	walls := []physics.Wall{
		{Shape: physics.Box(4, 1), Pose: physics.Pose{At: vec(10, 0), Angle: math.Pi / 2}},
		{Shape: physics.Circle(1), Pose: physics.Pose{At: vec(10, 20)}},
	}
	eachSolver(t, walls, func(t *testing.T, w *physics.World) {
		for y, face := range map[float64]float64{1.5: 9.5, 20: 9} {
			hit, ok := w.Ray(vec(0, y), vec(20, y))
			if !ok || math.Abs(20*hit.Fraction-face) > 1e-6 {
				t.Errorf("a ray along y = %g ends at x = %g, want %g", y, 20*hit.Fraction, face)
			}
			bodies := []physics.Body{{ID: 1, Def: wheel, Motion: at(5, y), Force: vec(10, 0)}}
			run(w, bodies, 2*tickRate)
			if got, want := place(bodies[0]), vec(face-0.5, y); got.Dist(want) > 0.03 {
				t.Errorf("a disc stops at %.3f, want %.3f", got, want)
			}
		}
	})
}

func liftPath(tick int) physics.Pose {
	return physics.Pose{At: vec(1.9*math.Sin(float64(tick)/40)-1.9*math.Sin(1.5), 2*math.Cos(float64(tick)/55))}
}

func TestLiftFollowsItsPathAndCarriesEachRider(t *testing.T) {
	const first = 60 // where the path is slow
	w, start := sideView(t), liftPath(first).At
	bodies := []physics.Body{
		{ID: 1, Def: man, Motion: at(start.X-1, start.Y-0.95)},
		{ID: 2, Def: lift, Motion: at(start.X, start.Y)},
		{ID: 3, Def: box, Motion: at(start.X+1, start.Y-0.75)},
	}
	for tick := first + 1; tick < 20*tickRate; tick++ {
		bodies[1].Motion = w.Toward(bodies[1].Motion, liftPath(tick))
		w.Step(bodies)
		if off := place(bodies[1]).Dist(liftPath(tick).At); off > 0.002 {
			t.Fatalf("on tick %d the lift is %.4f m off its path", tick, off)
		}
		for i, want := range map[int]physics.Vec{0: vec(-1, -0.95), 2: vec(1, -0.75)} {
			got := place(bodies[i]).Sub(place(bodies[1]))
			if tick > first+30 && (math.Abs(got.Y-want.Y) > 0.006 || math.Abs(got.X-want.X) > 0.05) {
				t.Fatalf("on tick %d rider %d is at %.3f on the lift, want %.3f", tick, bodies[i].ID, got, want)
			}
		}
	}
}

func TestLiftDoesNotPressABodyThroughTheFloor(t *testing.T) {
	for _, speed := range []float64{0.5, 3, 15} {
		w := sideView(t, physics.Wall{Shape: slab(-5, 0, 5, 0.5)})
		bodies := []physics.Body{{ID: 1, Def: man, Motion: at(0, -0.7)}, {ID: 2, Def: lift, Motion: at(0, -2).WithVelocity(vec(0, speed))}}
		deepest := 0.0
		for range int(4/speed*tickRate) + tickRate {
			w.Step(bodies)
			deepest = max(deepest, bottom(bodies[0]))
		}
		t.Logf("at %g m/s it is pressed %.2f m into the floor", speed, deepest)
		if math.Abs(bottom(bodies[0])) > 0.005 || deepest > 0.4 {
			t.Errorf("at %g m/s the body was pressed %.2f m down and ends at %.3f, want it on the floor", speed, deepest, place(bodies[0]))
		}
	}
}

func TestNothingAtFullSpeedPassesAThinWallOfAFineWorld(t *testing.T) {
	w := sideView(t, physics.Wall{Shape: slab(-50, 0, 50, 0.02)})
	for _, shape := range []*physics.Shape{physics.Circle(0.02), physics.Box(0.04, 0.04), box.Shape} {
		def := &physics.Def{Shape: shape, Mass: 1}
		for start := 0.0; start < physics.MaxSpeed/tickRate; start += 0.01 {
			bodies := []physics.Body{{ID: 1, Def: def, Motion: at(0, -2-start).WithVelocity(vec(3, 19.7)).WithSpin(10 * start)}}
			run(w, bodies, 30)
			if place(bodies[0]).Y > 0 {
				t.Fatalf("a body that reaches %.2f m, from %.2f m, ends at %.2f", shape.Radius(), 2+start, place(bodies[0]))
			}
		}
	}
}

func TestBodyWithoutMassIsAdvancedOnceHoweverManyIslandsItTouches(t *testing.T) {
	eachSolver(t, nil, func(t *testing.T, w *physics.World) {
		pusher := physics.Body{ID: 1, Def: lift, Motion: at(0, 0).WithVelocity(vec(0, 6))}
		first := physics.Body{ID: 2, Def: wheel, Motion: at(-1, 0.74)}
		second := physics.Body{ID: 3, Def: wheel, Motion: at(1, 0.74)}
		both, alone := []physics.Body{pusher, first, second}, []physics.Body{pusher, second}
		w.Step(both)
		w.Step(alone)
		if both[2] != alone[1] || both[2].Motion.VY == 0 {
			t.Errorf("a disc is pushed to %+v beside another, and to %+v alone", both[2].Motion, alone[1].Motion)
		}
		if got := place(both[0]); got.Dist(vec(0, 0.1)) > 0.001 {
			t.Errorf("the pusher is at %.3f, want 0.1 m further", got)
		}
	})
}

func TestGroupsAndSensorsDecideWhatCollides(t *testing.T) {
	const red, blue physics.Groups = 1, 2
	type side struct {
		groups, ignores physics.Groups
		sensor          bool
	}
	for name, c := range map[string]struct {
		mover, obstacle side
		stopped         bool
	}{
		"zero values":              {side{}, side{}, true},
		"one group":                {side{groups: red}, side{groups: red}, true},
		"it ignores another group": {side{ignores: blue}, side{groups: red}, true},
		"it ignores the group":     {side{ignores: red}, side{groups: red | blue}, false},
		"its group is ignored":     {side{groups: red}, side{ignores: red}, false},
		"it is a sensor":           {side{sensor: true}, side{}, false},
		"it meets a sensor":        {side{}, side{sensor: true}, false},
	} {
		t.Run(name, func(t *testing.T) {
			o := c.obstacle
			wall := physics.Wall{Shape: box.Shape, Pose: physics.Pose{At: vec(2, 10)}, Groups: o.groups, Ignores: o.ignores, Sensor: o.sensor}
			eachSolver(t, []physics.Wall{wall}, func(t *testing.T, w *physics.World) {
				mover := &physics.Def{Shape: wheel.Shape, Mass: 1, Sensor: c.mover.sensor}
				block := &physics.Def{Shape: box.Shape, Groups: o.groups, Ignores: o.ignores, Sensor: o.sensor}
				bodies := []physics.Body{
					{ID: 1, Def: mover, Motion: at(0, 0).WithVelocity(vec(5, 0)), Groups: c.mover.groups, Ignores: c.mover.ignores},
					{ID: 2, Def: mover, Motion: at(0, 10).WithVelocity(vec(5, 0)), Groups: c.mover.groups, Ignores: c.mover.ignores},
					{ID: 3, Def: block, Motion: at(2, 0)},
				}
				run(w, bodies, tickRate)
				for i, what := range []string{"body", "wall"} {
					if stopped := place(bodies[i]).X < 2; stopped != c.stopped {
						t.Errorf("stopped by a %s: %t, want %t", what, stopped, c.stopped)
					}
				}
			})
		})
	}
}

func TestOneWayPlatformHoldsOnlyWhatComesFromAbove(t *testing.T) {
	plank := physics.Wall{Shape: physics.Box(4, 0.2), Pose: physics.Pose{At: vec(0, -1.9)}, OneWay: true}
	asBody := physics.Body{ID: 2, Def: &physics.Def{Shape: plank.Shape, OneWay: true}, Motion: physics.Place(plank.Pose)}
	for name, c := range map[string]struct {
		from, velocity physics.Vec
		restsAt        float64
	}{
		"a jump from below":     {vec(0, -0.7), vec(0, -14), -2},
		"a jump that is short":  {vec(0, -0.7), vec(0, -10), 0},
		"a fall at full speed":  {vec(0, -5), vec(0, 20), -2},
		"a leap into its side":  {vec(-2.6, -2), vec(8, 0), 0},
		"a fall onto its brink": {vec(2.3, -4), vec(0, 0), -2},
	} {
		jumper := physics.Body{ID: 1, Def: man, Motion: at(c.from.X, c.from.Y).WithVelocity(c.velocity)}
		onWall, onBody := []physics.Body{jumper}, []physics.Body{jumper, asBody}
		run(sideView(t, floor, plank), onWall, 2*tickRate)
		run(sideView(t, floor), onBody, 2*tickRate)
		for _, b := range []physics.Body{onWall[0], onBody[0]} {
			if math.Abs(bottom(b)-c.restsAt) > 0.005 || c.velocity.X > 0 && place(b).X < -1 {
				t.Errorf("%s ends at %.3f, want its feet at y = %g", name, place(b), c.restsAt)
			}
		}
	}
}

func TestRaysPassSensorsAndOneWayWallsFromBelow(t *testing.T) {
	w := sideView(t, physics.Wall{Shape: slab(-1, -3, 1, -2), Sensor: true}, physics.Wall{Shape: slab(-1, 0, 1, 1), OneWay: true})
	above, below := vec(0, -5), vec(0, 5)
	if hit, ok := w.Ray(above, below); !ok || hit.Fraction != 0.5 {
		t.Errorf("from above: %+v, want it stopped half way", hit)
	}
	if hit, ok := w.Ray(below, above); ok {
		t.Errorf("from below: %+v, want nothing", hit)
	}
	if w.Blocked(above, below, 0, new(physics.Cover)) {
		t.Error("the line of sight is blocked")
	}
	shell := at(0, 2).WithVelocity(vec(0, -18))
	for range 2 * tickRate {
		shell, _ = w.Fly(shell, physics.Flight{Falls: true}, nil)
	}
	if got := shell.Pose().At; got.Dist(vec(0, 0)) > 0.02 {
		t.Errorf("a shell that was thrown up through the platform ends at %.3f, want it on top", got)
	}
}
