package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

func somewhereIn(dice *rand.Rand, side float64) physics.Vec {
	return physics.Vec{X: dice.Float64() - 0.5, Y: dice.Float64() - 0.5}.Scale(side)
}

// clutter returns a world of boxes at any angle, of which every other is in group 1.
func clutter(t *testing.T, dice *rand.Rand) *physics.World {
	t.Helper()
	config := physics.Config{Solver: physics.Quick}
	for i := range 30 {
		config.Walls = append(config.Walls, physics.Wall{
			Shape:  physics.Box(0.5+dice.Float64(), 0.5+7*dice.Float64()),
			Pose:   physics.Pose{At: somewhereIn(dice, 40), Angle: 7 * dice.Float64()},
			Groups: physics.Groups(i % 2),
		})
	}
	world, err := physics.New(tickRate, config)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestShadowHidesAWayOnlyIfEveryRayFromItIsBlocked(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	world, hidden := clutter(t, dice), 0
	for range 5000 {
		var cover physics.Cover
		eye, centre, radius := somewhereIn(dice, 40), somewhereIn(dice, 40), 1.5*dice.Float64()
		world.Widen(&cover, eye, centre, radius, 0)
		// The cover is as stale as any can be.
		eye, centre = eye.Add(somewhereIn(dice, 3)), centre.Add(somewhereIn(dice, 3))
		goal, ignores := eye.Add(somewhereIn(dice, 8)), physics.Groups(dice.IntN(2))
		shadow := world.Shadow(&cover, centre, radius, ignores)
		if !shadow.Hides(eye, goal) {
			continue
		}
		hidden++
		open, _ := world.RayThrough(eye, goal, ignores)
		for range 30 {
			from := eye.Lerp(goal, dice.Float64()*open.Fraction)
			to := centre.Add(physics.Heading(7 * dice.Float64()).Scale(radius))
			if _, blocked := world.RayThrough(from, to, ignores); !blocked {
				t.Fatalf("the way from %v to %v is said to be hidden from %v, but %v is in sight of %v", eye, goal, centre, from, to)
			}
		}
	}
	if hidden < 300 {
		t.Errorf("%d ways of 5000 were in a shadow, want enough to save time", hidden)
	}
}

func TestCoverDoesNotBlockALineThatIgnoresItsWall(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 1))
	world := clutter(t, dice)
	var cover physics.Cover
	for range 1000 {
		from, to := somewhereIn(dice, 40), somewhereIn(dice, 40)
		for ignores := range physics.Groups(2) {
			_, want := world.RayThrough(from, to, ignores)
			if got := world.Blocked(from, to, ignores, &cover); got != want {
				t.Fatalf("from %v to %v, ignoring %d: blocked is %v, want %v", from, to, ignores, got, want)
			}
		}
	}
}

func TestRayMeetsAShapeThatAnyOfItsPointsIsIn(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 1))
	for range 2000 {
		shape := heapDefs[dice.IntN(len(heapDefs))].Shape
		pose := physics.Pose{At: somewhereIn(dice, 3), Angle: 7 * dice.Float64()}
		from := somewhereIn(dice, 6)
		to := from.Add(somewhereIn(dice, 6*dice.Float64()))
		_, hit := shape.Ray(pose, from, to)
		for step := range 51 {
			if point := from.Lerp(to, float64(step)/50); !hit && shape.Distance(pose, point) == 0 {
				t.Fatalf("the ray from %v to %v misses the shape at %v, though %v is in that", from, to, pose, point)
			}
		}
	}
}
