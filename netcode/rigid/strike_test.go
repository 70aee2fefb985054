package rigid_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The kinds of a dojo. Each is a square of one metre.
const (
	dojoFighter = iota
	dojoCrate
	dojoLift
	dojoZone
)

const blueTeam physics.Groups = 2

type dojoBody struct {
	kind uint8
	x, y float64
}

// strikeIn casts a shape from a fighter at the origin. The bodies have ids and seats from 2, and seat 3 is in the blue team.
func strikeIn(t *testing.T, shape rigid.HitShape, walls []physics.Wall, bodies ...dojoBody) core.Trace {
	t.Helper()
	prop := schema.Kind{Role: schema.Prop, Fields: rigid.Fields(20)}
	g := &core.Game{Schema: &schema.Schema{Kinds: []schema.Kind{{Role: schema.Avatar, Fields: prop.Fields}, prop, prop, prop}}}
	square := physics.Box(1, 1)
	w, err := rigid.New(g, physics.Config{Gravity: physics.Vec{Y: 30}, Walls: walls},
		&physics.Def{Shape: square, Mass: 1}, &physics.Def{Shape: square, Mass: 1},
		&physics.Def{Shape: square, Kinematic: true}, &physics.Def{Shape: square, Sensor: true})
	if err != nil {
		t.Fatal(err)
	}
	w.GroupBy(func(e *schema.Entity) (groups, ignores physics.Groups) {
		if e.Owner == 3 {
			groups = blueTeam
		}
		return groups, 0
	})
	items := []core.Item{{ID: 1, Owner: 1}}
	for i, b := range bodies {
		it := core.Item{ID: schema.ID(i + 2), Kind: b.kind, Owner: schema.Seat(i + 2)}
		it.Values[0], it.Values[1] = b.x, b.y
		items = append(items, it)
	}
	return w.Strike(items, 1, shape)
}

func victimsOf(trace *core.Trace) (ids []schema.ID) {
	for p := range trace.Victims() {
		ids = append(ids, p.ID)
	}
	return ids
}

func TestStrikeIsStoppedByCoverAndByNothingElse(t *testing.T) {
	wall := func(x, y, width, height float64, like physics.Wall) []physics.Wall {
		like.Shape = physics.Box(width, height)
		like.Pose.At = physics.Vec{X: x, Y: y}
		return []physics.Wall{like}
	}
	right, up, down := physics.Vec{X: 4}, physics.Vec{Y: -4}, physics.Vec{Y: 4}
	sword := rigid.Arc{Way: right, Angle: 2}
	foe := dojoBody{dojoFighter, 3, 0}
	oneWay := physics.Wall{OneWay: true}
	for name, c := range map[string]struct {
		shape   rigid.HitShape
		walls   []physics.Wall
		bodies  []dojoBody
		victims []schema.ID
		spared  core.Why // the first body
	}{
		"avatars come first": {sword, nil, []dojoBody{foe, {dojoCrate, 1, 0}, {dojoFighter, 2, 0}}, []schema.ID{4, 2, 3}, 0},
		"a wall":             {sword, wall(1.5, 0, 0.2, 4, physics.Wall{}), []dojoBody{foe}, nil, core.WhyWall},
		"over a low wall":    {sword, wall(1.5, 0.9, 0.2, 2, physics.Wall{}), []dojoBody{foe}, []schema.ID{2}, 0},
		"only the part that is out of the shape shows": {
			rigid.Box{Way: right, Width: 0.2}, wall(2, 0.8, 0.2, 2, physics.Wall{}), []dojoBody{foe}, nil, core.WhyWall,
		},
		"a lift":  {sword, nil, []dojoBody{foe, {dojoLift, 1.5, 0}}, nil, core.WhyBlocked},
		"sensors": {sword, wall(1, 0, 0.2, 4, physics.Wall{Sensor: true}), []dojoBody{foe, {dojoZone, 2, 0}}, []schema.ID{2}, 0},
		"up a platform": {
			rigid.Arc{Way: up, Angle: 1}, wall(0, -1.5, 6, 0.2, oneWay), []dojoBody{{dojoFighter, 0, -3}}, []schema.ID{2}, 0,
		},
		"down a platform": {
			rigid.Arc{Way: down, Angle: 1}, wall(0, 1.5, 6, 0.2, oneWay), []dojoBody{{dojoFighter, 0, 3}}, nil, core.WhyWall,
		},
		"an ignored group": {
			rigid.Spread{Way: right, Rays: 1, Ignores: blueTeam}, wall(1, 0, 0.2, 4, physics.Wall{Groups: blueTeam}),
			[]dojoBody{foe, {dojoFighter, 2, 0}}, []schema.ID{2}, 0,
		},
		"a blast thrown at a wall": {
			rigid.Circle{Offset: right, Radius: 3}, wall(1.5, 0, 0.2, 9, physics.Wall{}),
			[]dojoBody{foe, {dojoFighter, -1.5, 0}}, []schema.ID{3}, core.WhyWall,
		},
		"a crate stops a spread": {
			rigid.Spread{Way: right, Angle: 0.2, Rays: 3}, nil, []dojoBody{foe, {dojoCrate, 1.5, 0}}, []schema.ID{3}, core.WhyBlocked,
		},
		"between two rays": {rigid.Spread{Way: right, Angle: 1, Rays: 2}, nil, []dojoBody{foe}, nil, core.WhyWide},
		"a short spread":   {rigid.Spread{Way: physics.Vec{X: 2}, Angle: 1, Rays: 3}, nil, []dojoBody{foe}, nil, core.WhyShort},
	} {
		trace := strikeIn(t, c.shape, c.walls, c.bodies...)
		first := trace.Pose(2)
		if got := victimsOf(&trace); !slices.Equal(got, c.victims) || first == nil || first.Spared != c.spared {
			t.Errorf("%s: the victims are %v and the first body is %+v, want %v and %q", name, got, first, c.victims, c.spared)
		}
	}
}

func TestStrikeHasABoundedNumberOfVictims(t *testing.T) {
	var crowd []dojoBody
	for i := range 20 {
		crowd = append(crowd, dojoBody{dojoFighter, 5 - 0.2*float64(i), 0})
	}
	trace := strikeIn(t, rigid.Circle{Radius: 9}, nil, crowd...)
	if got, want := victimsOf(&trace), []schema.ID{21, 20, 19, 18, 17, 16, 15, 14}; !slices.Equal(got, want) || trace.Hit != 21 {
		t.Errorf("the victims are %v and Hit is %d, want the nearest: %v", got, trace.Hit, want)
	}
}

func TestStrikeOfASenselessShapeHitsNoOne(t *testing.T) {
	nan, right := math.NaN(), physics.Vec{X: 4}
	for _, shape := range []rigid.HitShape{
		rigid.Arc{Angle: 1}, rigid.Arc{Way: right, Angle: nan}, rigid.Arc{Way: physics.Vec{X: math.Inf(1)}, Angle: 1},
		rigid.Circle{Radius: -3}, rigid.Circle{Radius: nan}, rigid.Circle{Offset: physics.Vec{Y: nan}, Radius: 3},
		rigid.Box{Way: right, Width: -1}, rigid.Spread{Way: right, Angle: nan, Rays: 1 << 30},
	} {
		trace := strikeIn(t, shape, nil, dojoBody{dojoFighter, 1, 0})
		if trace.Hit != 0 {
			t.Errorf("%+v hit: %+v", shape, trace)
		}
	}
}

func TestStrikeOfASenselessShapeNamesTheFault(t *testing.T) {
	right, nowhere := physics.Vec{X: 4}, physics.Vec{X: math.NaN()}
	for want, shape := range map[string]rigid.HitShape{
		"its shape is nil":                  nil,
		"Arc.Way":                           rigid.Arc{Way: nowhere, Angle: 1},
		"Arc.Angle must be in radians":      rigid.Arc{Way: right, Angle: 90},
		"2π, not -1":                        rigid.Arc{Way: right, Angle: -1},
		"Circle.Offset":                     rigid.Circle{Offset: nowhere, Radius: 3},
		"Circle.Radius":                     rigid.Circle{Radius: -3},
		"Box.Way":                           rigid.Box{Way: nowhere, Width: 1},
		"Box.Width":                         rigid.Box{Way: right, Width: -1},
		"Spread.Way":                        rigid.Spread{Way: nowhere, Rays: 3},
		"Spread.Angle":                      rigid.Spread{Way: right, Angle: 30, Rays: 3},
		"Rays must be from 1 to 16, not 0":  rigid.Spread{Way: right},
		"Rays must be from 1 to 16, not 17": rigid.Spread{Way: right, Rays: 17},
	} {
		trace := strikeIn(t, shape, nil, dojoBody{dojoFighter, 1, 0})
		if len(trace.Poses) > 0 || !strings.Contains(fmt.Sprint(trace.Fault), want) {
			t.Errorf("%+v gave %+v, want nothing but a fault that says %q", shape, trace, want)
		}
	}
	whole := strikeIn(t, rigid.Arc{Way: right, Angle: 2 * math.Pi}, nil, dojoBody{dojoFighter, -2, 0})
	if whole.Hit != 2 {
		t.Errorf("an arc of a full turn gave %+v, want a hit on the body behind", whole)
	}
}

// The measure to compare with is the least distance from the square to any point of a fine grid over the shape.
func TestMissIsTheDistanceBetweenTheOutlines(t *testing.T) {
	const steps, tolerance = 120, 0.04
	dice := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		way := physics.Heading(7 * dice.Float64()).Scale(1 + dice.Float64())
		width := 0.1 + 5*dice.Float64()
		foe := physics.Vec{X: 5*dice.Float64() - 2.5, Y: 5*dice.Float64() - 2.5}
		var shape rigid.HitShape = rigid.Arc{Way: way, Angle: width}
		point := func(along, across float64) physics.Vec { return way.Rotate(across * width).Scale(along) }
		if i%2 == 0 {
			shape = rigid.Box{Way: way, Width: width}
			point = func(along, across float64) physics.Vec {
				return way.Scale(along).Add(way.Unit().Perp().Scale(across * width))
			}
		}
		want := math.Inf(1)
		for along := range steps + 1 {
			for across := range steps + 1 {
				to := point(float64(along)/steps, float64(across)/steps-0.5).Sub(foe)
				want = min(want, math.Hypot(max(math.Abs(to.X)-0.5, 0), max(math.Abs(to.Y)-0.5, 0)))
			}
		}
		trace := strikeIn(t, shape, nil, dojoBody{dojoFighter, foe.X, foe.Y})
		if math.Abs(trace.Miss-want) > tolerance || trace.HitAvatar() != (trace.Miss == 0) {
			t.Errorf("%+v at %v: it missed by %.3f with Hit %d, want %.3f", shape, foe, trace.Miss, trace.Hit, want)
		}
	}
}
