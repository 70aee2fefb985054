package physics_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

var plank = &physics.Def{Shape: physics.Box(2, 0.2), Mass: 1, Friction: 0.6}

func poseOf(bodies []physics.Body, id uint16) physics.Pose {
	for _, b := range bodies {
		if b.ID == id {
			return b.Motion.Pose()
		}
	}
	return physics.Pose{}
}

// strain returns how far a joint is from holding, in metres, and how far its bodies have turned since it was made.
func strain(bodies []physics.Body, j physics.Joint) (metres, turn float64) {
	a, b := poseOf(bodies, j.A), poseOf(bodies, j.B)
	apart := b.ToWorld(j.AnchorB).Sub(a.ToWorld(j.AnchorA))
	turn = math.Remainder(b.Angle-a.Angle-j.Angle, 2*math.Pi)
	switch j.Kind {
	case physics.Rope:
		return max(apart.Len()-j.Length, 0), turn
	case physics.Rod:
		return math.Abs(apart.Len() - j.Length), turn
	case physics.Slider:
		return math.Abs(apart.Cross(physics.Heading(a.Angle + j.Axis))), turn
	}
	return apart.Len(), turn
}

// eachJoint has a joint of each kind, for a plank whose middle is at (1, 0) and a body A at the origin.
var eachJoint = []physics.Joint{
	{Kind: physics.Hinge, B: 2, AnchorB: vec(-1, 0)},
	{Kind: physics.Rope, B: 2, AnchorB: vec(1, 0), Length: 2.5},
	{Kind: physics.Rod, B: 2, AnchorB: vec(1, 0), Length: 2},
	{Kind: physics.Slider, B: 2, AnchorB: vec(-1, 0), Axis: 0.3, Min: -1, Max: 2},
	{Kind: physics.Weld, B: 2, AnchorB: vec(-1, 0)},
}

func TestJointHoldsWithinTwoMillimetres(t *testing.T) {
	t.Parallel()
	for _, j := range eachJoint {
		w, bodies := sideView(t), []physics.Body{{ID: 2, Def: plank, Motion: at(1, 0)}}
		worst := 0.0
		for tick := range 30 * tickRate {
			if tick%100 == 99 {
				bodies[0].Motion = plank.Push(bodies[0].Motion, physics.Heading(float64(tick)).Scale(5), place(bodies[0]))
			}
			w.Step(bodies, j)
			off, turn := strain(bodies, j)
			worst = max(worst, off)
			if (j.Kind == physics.Weld || j.Kind == physics.Slider) && math.Abs(turn) > 0.002 {
				t.Fatalf("a %v has turned by %.4f rad on tick %d", j.Kind, turn, tick)
			}
		}
		t.Logf("a %v to the world is at most %.2f mm off", j.Kind, 1000*worst)
		if worst > 0.002 {
			t.Errorf("a %v is %.2f mm off, want at most 2", j.Kind, 1000*worst)
		}
	}
}

func TestJointBetweenTumblingBodiesHoldsWithinTwoMillimetres(t *testing.T) {
	t.Parallel()
	hub := &physics.Def{Shape: physics.Circle(0.2), Mass: 2, Groups: 1, Ignores: 1}
	for _, j := range eachJoint {
		j.A = 1
		w := build(t, physics.Config{})
		bodies := []physics.Body{{ID: 1, Def: hub}, {ID: 2, Def: plank, Motion: at(1, 0).WithVelocity(vec(1, 6)).WithSpin(5), Groups: 1}}
		worst, turned := 0.0, 0.0
		for range 10 * tickRate {
			w.Step(bodies, j)
			off, _ := strain(bodies, j)
			worst = max(worst, off)
			turned += bodies[1].Motion.SpinRate() / tickRate
		}
		t.Logf("a %v between two bodies is at most %.2f mm off", j.Kind, 1000*worst)
		if worst > 0.002 || math.Abs(turned) < 2*math.Pi {
			t.Errorf("a %v is %.2f mm off after turning %.1f rad, want at most 2 after a full turn", j.Kind, 1000*worst, turned)
		}
	}
}

// chain returns ten links of half a metre that stick out level from the origin, and their joints. Ids start at first.
func chain(kind physics.JointKind, first uint16) (bodies []physics.Body, joints []physics.Joint) {
	bar := &physics.Def{Shape: physics.Box(0.5, 0.1), Mass: 1, Friction: 0.2}
	bead := &physics.Def{Shape: physics.Circle(0.1), Mass: 1}
	for i := range uint16(10) {
		b := physics.Body{ID: first + i, Def: bead, Motion: at(0.5*float64(i+1), 0)}
		j := physics.Joint{Kind: kind, A: b.ID - 1, B: b.ID, Length: 0.5}
		if kind == physics.Hinge {
			b.Def, b.Motion = bar, at(0.5*float64(i)+0.25, 0)
			j.AnchorA, j.AnchorB = vec(0.25, 0), vec(-0.25, 0)
		}
		if i == 0 {
			j.A, j.AnchorA = 0, physics.Vec{}
		}
		bodies, joints = append(bodies, b), append(joints, j)
	}
	return bodies, joints
}

func TestChainOfTenHoldsWithinFourCentimetres(t *testing.T) {
	t.Parallel()
	for _, kind := range []physics.JointKind{physics.Hinge, physics.Rope, physics.Rod} {
		bodies, joints := chain(kind, 1)
		w, worst, lowest := sideView(t), 0.0, 0.0
		for range 30 * tickRate {
			w.Step(bodies, joints...)
			total := 0.0
			for _, j := range joints {
				off, _ := strain(bodies, j)
				total += off
			}
			worst = max(worst, total)
			lowest = max(lowest, place(bodies[9]).Y)
		}
		t.Logf("the ten joints of a swinging chain of %vs are at most %.1f mm off in all", kind, 1000*worst)
		if worst > 0.04 || lowest < 4.5 {
			t.Errorf("a chain of %vs is %.3f m off in all and fell %.2f m, want at most 0.04 and its full length", kind, worst, lowest)
		}
	}
}

func TestHingeStopsAtItsLimitsWhereverItsAngleWraps(t *testing.T) {
	const slack = 0.05 // Box2D allows 2 degrees
	for _, rest := range []float64{0, 0.1, math.Pi, 2*math.Pi - 0.1} {
		for torque, want := range map[float64]float64{-5: -0.25, 5: 0.5} {
			j := physics.Joint{Kind: physics.Hinge, B: 1, Angle: rest, Min: -0.25, Max: 0.5}
			bodies := []physics.Body{{ID: 1, Def: plank, Motion: physics.Place(physics.Pose{Angle: rest}), Torque: torque}}
			w := sideView(t)
			for range tickRate {
				w.Step(bodies, j)
			}
			if _, turn := strain(bodies, j); math.Abs(turn-want) > slack || bodies[0].Motion.Spin != 0 {
				t.Errorf("from %.2f rad it turned by %.3f and has a spin of %d, want it still at %g", rest, turn, bodies[0].Motion.Spin, want)
			}
		}
	}
}

func TestMotorReachesItsSpeedUnlessItIsTooWeak(t *testing.T) {
	for name, c := range map[string]struct {
		joint physics.Joint
		want  func(physics.Motion) bool
	}{
		"a hinge turns": {
			physics.Joint{Kind: physics.Hinge, AnchorB: vec(-1, 0), Motor: physics.Motor{Speed: -4, Force: 100}},
			func(m physics.Motion) bool { return math.Abs(m.SpinRate()+4) < 0.01 },
		},
		"a weak hinge sags": {
			physics.Joint{Kind: physics.Hinge, AnchorB: vec(-1, 0), Motor: physics.Motor{Speed: -4, Force: 3}},
			func(m physics.Motion) bool { return m.Pose().At.Y > 0 },
		},
		"a slider rises to its limit": {
			physics.Joint{Kind: physics.Slider, AnchorB: vec(-1, 0), Axis: -math.Pi / 2, Max: 3, Motor: physics.Motor{Speed: 2, Force: 40}},
			func(m physics.Motion) bool { return m.Pose().At.Dist(vec(1, -3)) < 0.01 },
		},
		"a weak slider stays down": {
			physics.Joint{Kind: physics.Slider, AnchorB: vec(-1, 0), Axis: -math.Pi / 2, Max: 3, Motor: physics.Motor{Speed: 2, Force: 20}},
			func(m physics.Motion) bool { return m.Pose().At.Dist(vec(1, 0)) < 0.01 },
		},
	} {
		c.joint.B = 1
		w, bodies := sideView(t), []physics.Body{{ID: 1, Def: plank, Motion: at(1, 0)}}
		for range 3 * tickRate {
			w.Step(bodies, c.joint)
		}
		if m := bodies[0].Motion; !c.want(m) {
			t.Errorf("%s: it is at %.3f with a spin of %.3f", name, m.Pose(), m.SpinRate())
		}
	}
}

func TestShortenedRopeReelsInAndCannotPullABodyThroughAWall(t *testing.T) {
	w := sideView(t, physics.Wall{Shape: slab(-5, 2, 5, 2.5)})
	rope := physics.Joint{Kind: physics.Rope, B: 1, Length: 1}
	bodies := []physics.Body{{ID: 1, Def: man, Motion: at(0, 10)}}
	for tick := range 4 * tickRate {
		was := place(bodies[0])
		w.Step(bodies, rope)
		if moved := place(bodies[0]).Dist(was); moved > 0.3 {
			t.Fatalf("on tick %d the body jumped %.2f m", tick, moved)
		}
	}
	if got := place(bodies[0]); got.Dist(vec(0, 3.2)) > 0.06 {
		t.Errorf("the body is at %.3f, want it held under the wall at y = 3.2", got)
	}
}

func TestWeldedBodiesComeToRestOnTheFloorAndStayThere(t *testing.T) {
	for angle := 0.1; angle < 3; angle += 0.4 {
		arm := physics.Heading(angle).Scale(1.3)
		weld := physics.Joint{Kind: physics.Weld, A: 1, B: 2, AnchorA: arm}
		w, bodies := sideView(t, floor), []physics.Body{{ID: 1, Def: box, Motion: at(0, -3)}, {ID: 2, Def: box, Motion: at(arm.X, arm.Y-3)}}
		var rested physics.Vec
		for tick := range 8 * tickRate {
			w.Step(bodies, weld)
			if tick == 4*tickRate {
				rested = place(bodies[0])
			}
		}
		if crept := place(bodies[0]).Dist(rested); crept > 0.005 {
			t.Errorf("a pair that is welded at %.1f rad crept by %.3f m in four seconds", angle, crept)
		}
	}
}

func TestOnlyRopesAndRodsLetTheirBodiesCollide(t *testing.T) {
	for _, j := range eachJoint {
		j.A = 1
		bodies := []physics.Body{{ID: 1, Def: box}, {ID: 2, Def: plank, Motion: at(1, 0)}}
		contacts := sideView(t).Step(bodies, j)
		if want := j.Kind == physics.Rope || j.Kind == physics.Rod; len(contacts) == 1 != want {
			t.Errorf("overlapping bodies on a %v have the contacts %v", j.Kind, contacts)
		}
	}
}

func TestJointThatCannotActDoesNothing(t *testing.T) {
	free := []physics.Body{{ID: 1, Def: plank}}
	sideView(t).Step(free)
	for name, j := range map[string]physics.Joint{
		"to a body that is not there": {Kind: physics.Weld, A: 9, B: 1},
		"to itself":                   {Kind: physics.Weld, A: 1, B: 1},
		"with a NaN":                  {Kind: physics.Hinge, B: 1, AnchorA: vec(math.NaN(), 0)},
		"of no kind":                  {B: 1},
	} {
		bodies := []physics.Body{{ID: 1, Def: plank}}
		sideView(t).Step(bodies, j)
		if bodies[0] != free[0] {
			t.Errorf("a joint %s left its body at %+v, want %+v", name, bodies[0].Motion, free[0].Motion)
		}
	}
}
