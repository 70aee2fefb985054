package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one that says %q", err, want)
	}
}

func sliver(t *testing.T) *physics.Shape {
	s, err := physics.Polygon(corners(-1, 0, 1, 0, 0, 0.001))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBadConfigIsAnErrorThatNamesIt(t *testing.T) {
	nan := math.NaN()
	withWall := func(wall physics.Wall) physics.Config { return physics.Config{Walls: []physics.Wall{floor, wall}} }
	for want, config := range map[string]physics.Config{
		"the gravity must be":                    {Gravity: vec(0, nan)},
		"gravity needs the Fine solver":          {Gravity: gravity, Solver: physics.Quick},
		"there is no solver 7":                   {Solver: 7},
		"wall 1: it has no Shape":                withWall(physics.Wall{}),
		`wall 1, "ledge": a box of 4 by 0.001 m`: withWall(physics.Wall{Name: "ledge", Shape: physics.Box(4, 0.001)}),
		"a box of -1 by 1 m: a side is negative": withWall(physics.Wall{Shape: physics.Box(-1, 1)}),
		"a box of -1 by -2 m":                    withWall(physics.Wall{Shape: physics.Box(-1, -2)}),
		"a box of NaN by 1 m":                    withWall(physics.Wall{Shape: physics.Box(nan, 1)}),
		"a circle needs a radius":                withWall(physics.Wall{Shape: physics.Circle(-1)}),
		"its shape is a sliver":                  withWall(physics.Wall{Shape: sliver(t)}),
		"its Pose":                               withWall(physics.Wall{Shape: box.Shape, Pose: physics.Pose{Angle: nan}}),
		"too small to be so far":                 withWall(physics.Wall{Shape: physics.Box(0.02, 0.02), Pose: physics.Pose{At: vec(3e6, 3e6)}}),
		"its Friction must be":                   withWall(physics.Wall{Shape: box.Shape, Friction: -1}),
		"it is OneWay, which needs gravity":      withWall(physics.Wall{Shape: box.Shape, OneWay: true}),
	} {
		_, err := physics.New(tickRate, config)
		wantError(t, err, want)
	}
}

func TestBadDefIsAnErrorThatNamesIt(t *testing.T) {
	for want, def := range map[string]physics.Def{
		"it has no Shape":                      {Mass: 1},
		"a circle needs a radius":              {Shape: physics.Circle(math.NaN()), Mass: 1},
		"its shape is a sliver":                {Shape: sliver(t), Mass: 1},
		"must be centred":                      {Shape: slab(1e4, 0, 1e4+1, 1), Mass: 1},
		"its Mass must be from 0":              {Shape: box.Shape, Mass: math.NaN()},
		"its Mass must be zero or at least":    {Shape: box.Shape, Mass: 1e-300},
		"its SpinDamping":                      {Shape: box.Shape, SpinDamping: math.Inf(1)},
		"it is Kinematic, and so can have no ": {Shape: box.Shape, Mass: 1, Kinematic: true},
	} {
		wantError(t, def.Validate(), want)
	}
	wantError(t, (*physics.Def)(nil).Validate(), "its def is nil")
}

func TestBadJointIsAnErrorThatNamesIt(t *testing.T) {
	nan := math.NaN()
	for want, j := range map[string]physics.Joint{
		"there is no kind of joint 0":   {B: 1},
		"it has no body":                {Kind: physics.Weld},
		"it joins body 3 to itself":     {Kind: physics.Weld, A: 3, B: 3},
		"its anchors":                   {Kind: physics.Hinge, B: 1, AnchorB: vec(nan, 0)},
		"its angle and its axis":        {Kind: physics.Slider, B: 1, Axis: nan},
		"its Length must be":            {Kind: physics.Rope, B: 1},
		"its limits are equal, at 2":    {Kind: physics.Slider, B: 1, Min: 2, Max: 2},
		"its Max, 1.001, must be from":  {Kind: physics.Slider, B: 1, Min: 1, Max: 1.001},
		"its Max, -1, must be from":     {Kind: physics.Hinge, B: 1, Min: 1, Max: -1},
		"its limits, NaN and 1":         {Kind: physics.Hinge, B: 1, Min: nan, Max: 1},
		"its motor's Speed":             {Kind: physics.Hinge, B: 1, Motor: physics.Motor{Speed: nan}},
		"its motor's Force must be fro": {Kind: physics.Slider, B: 1, Motor: physics.Motor{Force: -1}},
	} {
		wantError(t, j.Validate(), want)
	}
}
