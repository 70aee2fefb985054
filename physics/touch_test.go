package physics_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

func groundOf(w *physics.World, bodies []physics.Body) (physics.Touch, bool) {
	return w.Ground(&bodies[0], w.AppendTouches(nil, &bodies[0], bodies))
}

func TestGroundIsWhatABodyStandsOn(t *testing.T) {
	ramp := func(angle float64) physics.Wall {
		return physics.Wall{Shape: slab(-5, 0, 5, 1), Pose: physics.Pose{Angle: angle}}
	}
	oneWay, sensor := floor, floor
	oneWay.OneWay, sensor.Sensor = true, true
	for name, c := range map[string]struct {
		wall   physics.Wall
		motion physics.Motion
		want   physics.Vec // the normal, or zero for no ground
	}{
		"on the floor":           {floor, at(0, -0.5), vec(0, -1)},
		"5 cm above it":          {floor, at(0, -0.55), physics.Vec{}},
		"jumping off it":         {floor, at(0, -0.5).WithVelocity(vec(0, -10)), physics.Vec{}},
		"under a ceiling":        {floor, at(0, 1.5), physics.Vec{}},
		"beside a wall":          {floor, at(100.5, 0.5), physics.Vec{}},
		"on a ramp of 45°":       {ramp(math.Pi / 4), at(0.5/math.Sqrt2, -0.5/math.Sqrt2), physics.Heading(-math.Pi / 4)},
		"on a ramp of 60°":       {ramp(math.Pi / 3), at(0.433, -0.25), physics.Vec{}},
		"on a one-way wall":      {oneWay, at(0, -0.5), vec(0, -1)},
		"inside a one-way wall":  {oneWay, at(0, -0.4), physics.Vec{}},
		"on the top of a sensor": {sensor, at(0, -0.49), physics.Vec{}},
	} {
		ground, ok := groundOf(sideView(t, c.wall), []physics.Body{{ID: 1, Def: wheel, Motion: c.motion}})
		if ok != (c.want != physics.Vec{}) || ground.Normal.Dist(c.want) > 1e-6 {
			t.Errorf("%s: %t, with the normal %.3f, want %.3f", name, ok, ground.Normal, c.want)
		}
	}
}

func TestGroundGivesTheVelocityOfWhatIsUnderfoot(t *testing.T) {
	bodies := []physics.Body{
		{ID: 1, Def: wheel, Motion: at(1, -0.75).WithVelocity(vec(0, -5))},
		{ID: 7, Def: lift, Motion: at(0, 0).WithVelocity(vec(2, -4)).WithSpin(-1)},
	}
	ground, ok := groundOf(sideView(t), bodies)
	if want := vec(1.75, -5); !ok || ground.Body != 7 || ground.Wall != nil || ground.Velocity.Dist(want) > 0.01 {
		t.Errorf("got %+v, %t, want body 7 at %v m/s", ground, ok, want)
	}
}

func TestTouchesNameSensorsAndWallsWithTheirNormals(t *testing.T) {
	walls := []physics.Wall{
		{Name: "side", Shape: slab(0.4, -5, 2, 0)},
		{Name: "zone", Shape: slab(-5, -5, 5, 5), Sensor: true},
		{Name: "near", Shape: slab(-5, -5, -0.41, 5), Sensor: true},
		{Name: "ignored", Shape: slab(-5, -5, 5, 5), Sensor: true, Ignores: 1},
	}
	eachSolver(t, walls, func(t *testing.T, w *physics.World) {
		coin := &physics.Def{Shape: physics.Circle(0.1), Sensor: true}
		bodies := []physics.Body{{ID: 1, Def: man, Motion: at(0, -2), Groups: 1}, {ID: 2, Def: coin, Motion: at(0, -2)}}
		got := w.AppendTouches(nil, &bodies[0], bodies)
		if len(got) != 3 {
			t.Fatalf("got %+v, want the side, the zone and the coin", got)
		}
		if side := got[0]; side.Wall.Name != "side" || side.Sensor || side.Normal.Dist(vec(-1, 0)) > 1e-9 {
			t.Errorf("the first is %+v, want the side, facing left", side)
		}
		if got[1].Wall.Name != "zone" || !got[1].Sensor || got[2].Body != 2 || !got[2].Sensor {
			t.Errorf("the rest are %+v, want the zone and the coin as sensors", got[1:])
		}
	})
}

func TestDropThroughLeavesOnlyOneWayPlatforms(t *testing.T) {
	w := sideView(t, floor,
		physics.Wall{Shape: slab(-2, -4, 2, -3.8), OneWay: true},
		physics.Wall{Shape: slab(-2, -2, 2, -1.8), OneWay: true},
		physics.Wall{Shape: slab(2, -4, 4, -3)})
	drop := func(bodies []physics.Body) bool {
		run(w, bodies, 10)
		dropped := w.DropThrough(&bodies[0], w.AppendTouches(nil, &bodies[0], nil))
		run(w, bodies, tickRate)
		return dropped
	}
	bodies := []physics.Body{{ID: 1, Def: man, Motion: at(0, -4.7)}}
	for i, want := range []float64{-2, 0, 0} {
		dropped := drop(bodies)
		if math.Abs(bottom(bodies[0])-want) > 0.005 || dropped != (i < 2) {
			t.Errorf("drop %d gave %t, and left its feet at %.3f, want %g", i+1, dropped, bottom(bodies[0]), want)
		}
	}
	astride := []physics.Body{{ID: 1, Def: man, Motion: at(1.9, -4.7)}}
	if drop(astride) || math.Abs(bottom(astride[0])+4) > 0.005 {
		t.Errorf("with one foot on a solid ledge it dropped, to %.3f", place(astride[0]))
	}
}

func TestOutsideLiftsABodyOutOfTheFloorAndNotIntoTheNextTile(t *testing.T) {
	w := sideView(t, append(tiles(0.25, nil), physics.Wall{Shape: slab(5, -3, 6, 0)})...)
	for from, want := range map[physics.Vec]physics.Vec{
		vec(1, -2):      vec(1, -2),
		vec(1, -0.6):    vec(1, -0.7),
		vec(1.1, -0.52): vec(1.1, -0.7),
		vec(4.7, -0.6):  vec(4.6, -0.7),
	} {
		if got := w.Outside(&physics.Body{Def: man}, physics.Pose{At: from}); got.Dist(want) > 0.006 {
			t.Errorf("from %v it goes to %.3f, want %v", from, got, want)
		}
	}
}
