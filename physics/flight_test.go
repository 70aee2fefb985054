package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

func TestProjectileNeverLeavesARoomOfThinWallsAtAnySpeed(t *testing.T) {
	var walls []*physics.Shape
	corner := func(i int, radius float64) physics.Vec {
		return physics.Heading(float64(i) * math.Pi / 3).Scale(radius)
	}
	for i := range 6 {
		overlap := corner(i+1, 0.1).Sub(corner(i, 0.1))
		wall, err := physics.Polygon([]physics.Vec{corner(i, 5).Sub(overlap), corner(i+1, 5).Add(overlap), corner(i+1, 5.03).Add(overlap), corner(i, 5.03).Sub(overlap)})
		if err != nil {
			t.Fatal(err)
		}
		walls = append(walls, wall)
	}
	w, dice := physics.NewWorld(60, walls), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		speed := math.Pow(10, 0.5+2.3*dice.Float64())
		m, bounces := physics.Motion{}.WithVelocity(physics.Heading(7*dice.Float64()).Scale(speed)), 0
		for tick := range 300 {
			var impact physics.Impact
			m, impact = w.Fly(m, physics.Flight{Bounce: 1}, nil)
			if impact.Wall {
				bounces++
			}
			if _, outside := w.Ray(physics.Vec{}, m.Pose().At); outside {
				t.Fatalf("at %.0f m/s it is at %v on tick %d", speed, m.Pose().At, tick)
			}
		}
		if got := m.Velocity().Len(); bounces == 0 || got < 0.98*speed || got > speed {
			t.Errorf("it left at %.2f m/s, and has %.2f after %d bounces", speed, got, bounces)
		}
	}
}

func TestRayGivesTheNormalOfWhatItMeets(t *testing.T) {
	w := physics.NewWorld(60, []*physics.Shape{physics.Box(2, 2)})
	turned, _ := physics.Box(2, 2).Ray(physics.Pose{Angle: 0.3}, physics.Vec{X: 5}, physics.Vec{})
	round, _ := physics.Circle(1).Ray(physics.Pose{}, physics.Vec{X: 5, Y: 0.6}, physics.Vec{Y: 0.6})
	wall, _ := w.Ray(physics.Vec{X: 0.5, Y: -5}, physics.Vec{})
	inside, _ := w.Ray(physics.Vec{}, physics.Vec{X: 5})
	for _, c := range [][2]physics.Vec{{turned.Normal, physics.Heading(0.3)}, {round.Normal, {X: 0.8, Y: 0.6}}, {wall.Normal, {Y: -1}}, {inside.Normal, {X: -1}}} {
		if c[0].Dist(c[1]) > 1e-9 {
			t.Errorf("the normal is %v, want %v", c[0], c[1])
		}
	}
}

func TestTorqueTurnsABodyAlikeWhetherOrNotItTouchesAnything(t *testing.T) {
	def := &physics.Def{Shape: physics.Circle(1), Mass: 2} // its inertia is 1
	for _, gap := range []float64{5, 1.9999} {
		bodies := []physics.Body{{ID: 1, Def: def, Torque: 6}, {ID: 2, Def: def, Motion: physics.Place(physics.Pose{At: physics.Vec{X: gap - 0.002}})}}
		touched := len(physics.NewWorld(60, nil).Step(bodies)) > 0
		if spin := bodies[0].Motion.SpinRate(); math.Abs(spin-0.1) > physics.VelocityUnit || touched != (gap < 2) {
			t.Errorf("the spin is %v, want 0.1; touched: %t", spin, touched)
		}
	}
}
