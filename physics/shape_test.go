package physics_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

func corners(xy ...float64) (points []physics.Vec) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, physics.Vec{X: xy[i], Y: xy[i+1]})
	}
	return points
}

func TestPolygonRefusesWhatBox2DWouldPanicOnOrMangle(t *testing.T) {
	for name, points := range map[string][]physics.Vec{
		"two corners":     corners(0, 0, 1, 0),
		"repeated corner": corners(0, 0, 1, 0, 1, 0, 0, 1),
		"welded corners":  corners(0, 0, 0.001, 0, 0, 1),
		"flat":            corners(0, 0, 1, 0, 2, 0),
		"concave":         corners(0, 0, 2, 0, 0.5, 0.5, 0, 2),
		"crossed":         corners(0, 0, 1, 1, 1, 0, 0, 1),
		"not a number":    corners(0, 0, 1, 0, math.NaN(), 1),
		"infinite":        corners(0, 0, 1, 0, 0, math.Inf(1)),
		"too many":        make([]physics.Vec, physics.MaxCorners+1),
	} {
		if _, err := physics.Polygon(points); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestPolygonTakesEitherWinding(t *testing.T) {
	for _, points := range [][]physics.Vec{corners(0, 0, 2, 0, 0, 2), corners(0, 2, 2, 0, 0, 0)} {
		s, err := physics.Polygon(points)
		if err != nil {
			t.Fatal(err)
		}
		if in, out := s.Distance(physics.Pose{}, physics.Vec{X: 0.5, Y: 0.5}), s.Distance(physics.Pose{}, physics.Vec{X: -3, Y: -4}); in != 0 || out != 5 {
			t.Errorf("%v: distances %g and %g, want 0 and 5", points, in, out)
		}
	}
}

func TestCast(t *testing.T) {
	const miss = -1
	circle, box := physics.Circle(1), physics.Box(2, 2)
	for name, c := range map[string]struct {
		shape *physics.Shape
		angle float64
		ray   []physics.Vec
		want  float64
	}{
		"meets a circle":         {circle, 0, corners(0, 0, 10, 0), 0.4},
		"meets a box":            {box, 0, corners(0, 0.9, 10, 0.9), 0.4},
		"meets a turned box":     {box, math.Pi / 4, corners(0, 0, 10, 0), 0.5 - math.Sqrt2/10},
		"passes by":              {circle, 0, corners(0, 1.01, 10, 1.01), miss},
		"stops short":            {box, 0, corners(0, 0, 3.9, 0), miss},
		"starts inside a circle": {circle, 0, corners(5, 0, 10, 0), 0},
		"starts inside a box":    {box, 0, corners(5, 0, 10, 0), 0},
		"has no length":          {box, 0, corners(0, 0, 0, 0), miss},
		"is not a number":        {circle, 0, corners(0, 0, math.NaN(), 0), miss},
		"is infinite":            {box, 0, corners(0, 0, math.Inf(1), 0), miss},
	} {
		got, hit := c.shape.Ray(physics.Pose{At: physics.Vec{X: 5}, Angle: c.angle}, c.ray[0], c.ray[1])
		if hit != (c.want != miss) || hit && math.Abs(got.Fraction-c.want) > 1e-9 {
			t.Errorf("a ray that %s: got %g, %t; want %g", name, got.Fraction, hit, c.want)
		}
	}
}

func TestWorldRayFindsTheNearestWall(t *testing.T) {
	world := physics.NewWorld(tickRate, []*physics.Shape{slab(8, -1, 9, 1), slab(3, -1, 4, 1)})
	if h, hit := world.Ray(physics.Vec{}, physics.Vec{X: 10}); !hit || math.Abs(h.Fraction-0.3) > 1e-9 {
		t.Errorf("got %g, %t; want 0.3", h.Fraction, hit)
	}
	for _, to := range corners(10, 4, 0, 0, math.NaN(), 0) {
		if h, hit := world.Ray(physics.Vec{}, to); hit || h.Fraction != 1 {
			t.Errorf("to %v: got %g, %t; want a clear way", to, h.Fraction, hit)
		}
	}
}
