package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

func TestRaysAgreeWithBox2DWallByWall(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	somewhere := func(side float64) physics.Vec {
		return physics.Vec{X: dice.Float64() - 0.5, Y: dice.Float64() - 0.5}.Scale(side)
	}
	walls := []*physics.Shape{physics.Circle(2)}
	for range 150 {
		centre, turn, n := somewhere(100), dice.Float64(), 3+dice.IntN(physics.MaxCorners-2)
		var corners []physics.Vec
		for i := range n {
			corners = append(corners, centre.Add(physics.Heading(turn+2*math.Pi*float64(i)/float64(n)).Scale(1.5)))
		}
		wall, err := physics.Polygon(corners)
		if err != nil {
			t.Fatal(err)
		}
		walls = append(walls, wall)
	}
	world := physics.NewWorld(tickRate, walls)
	var cover physics.Cover
	for range 300 {
		from := somewhere(120)
		to := from.Add(somewhere(60))
		for range 10 {
			from, to = from.Add(somewhere(1)), to.Add(somewhere(1))
			want := physics.Hit{Fraction: 1}
			for _, wall := range walls {
				h, hit := wall.Ray(physics.Pose{}, from, to)
				if hit && h.Fraction < want.Fraction {
					want = h
				}
			}
			got, hit := world.Ray(from, to)
			blocked := world.Blocked(from, to, 0, &cover)
			same := math.Abs(got.Fraction-want.Fraction) < 1e-9 && got.Normal.Dist(want.Normal) < 1e-9
			if !same || hit != (want.Fraction < 1) || blocked != hit {
				t.Fatalf("from %v to %v: got %v, hit %v, blocked %v; want %v", from, to, got, hit, blocked, want)
			}
		}
	}
}

func TestLineWithoutAFiniteLengthIsNeverBlocked(t *testing.T) {
	world, inside := physics.NewWorld(tickRate, pen(0)), physics.Vec{X: -1, Y: -1}
	for _, to := range []physics.Vec{inside, {X: math.NaN()}, {X: math.Inf(1)}, {Y: math.Inf(-1)}} {
		var cover physics.Cover
		_, hit := world.Ray(inside, to)
		if hit || world.Blocked(inside, to, 0, &cover) || world.Blocked(to, inside, 0, &cover) {
			t.Errorf("the line to %v met a wall", to)
		}
	}
	far := physics.Vec{X: 1000}
	if _, hit := world.Ray(inside, far); !hit {
		t.Errorf("the line to %v met no wall, want a finite one stopped", far)
	}
}
