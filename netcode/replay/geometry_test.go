package replay

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func wallOf(corners int) core.Wall {
	return core.Wall{Shape: core.Shape{Corners: make([]core.Point, corners)}}
}

// beyondLimits has, for each limit, a geometry whose last shape breaks it.
var beyondLimits = map[string]core.Geometry{
	"no number":          {Walls: []core.Wall{{At: core.Point{X: math.NaN()}}}},
	"an infinite corner": {Walls: []core.Wall{{Shape: core.Shape{Corners: []core.Point{{}, {}, {Y: math.Inf(1)}}}}}},
	"a vast circle":      {Walls: []core.Wall{{Shape: core.Shape{Radius: 2 * maxExtent}}}},
	"a negative radius":  {Walls: []core.Wall{{Shape: core.Shape{Radius: -1}}}},
	"two corners":        {Walls: []core.Wall{wallOf(2)}},
	"a shape's corners":  {Walls: []core.Wall{wallOf(maxShapeCorners + 1)}},
	"all corners":        {Walls: slices.Repeat([]core.Wall{wallOf(maxShapeCorners)}, maxCorners/maxShapeCorners+1)},
	"walls":              {Walls: make([]core.Wall, maxWalls+1)},
	"kinds":              {Kinds: make([]core.Shape, 2)},
	"an unknown kind":    {Entities: []core.EntityShape{{ID: 1, Kind: 1}}},
	"an id":              {Entities: []core.EntityShape{{ID: schema.MaxID + 1}}},
	"an angle":           {Entities: []core.EntityShape{{ID: 1, Fixed: core.Spot{Angle: 1e9}}}},
}

var oneKind = &schema.Schema{Kinds: []schema.Kind{{Name: "thing"}}}

func recordGeometry(t *testing.T, g *core.Geometry) *core.Geometry {
	t.Helper()
	var file bytes.Buffer
	w := newWriter(&file, Meta{Game: &core.Game{Schema: oneKind}, Geometry: g})
	w.add(row{record: &core.Record{State: schema.State{Tick: 1}}})
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	return mustRead(t, file.Bytes()).Info().Geometry
}

func TestGeometryIsReadAsItWasGiven(t *testing.T) {
	triangle := core.Shape{Corners: []core.Point{{X: -0.1}, {X: 1.0 / 3}, {Y: 2}}, OneWay: true}
	want := &core.Geometry{
		Walls:    []core.Wall{{Shape: triangle}, {Shape: core.Shape{Radius: 0.45, Sensor: true}, At: core.Point{X: 3, Y: -4}}},
		Kinds:    []core.Shape{{Radius: 0.3}},
		Entities: []core.EntityShape{{Shape: triangle, ID: 7, Fixed: core.Spot{At: core.Point{X: 1}, Angle: 2, Known: true}, Open: "open"}},
	}
	if got := recordGeometry(t, want); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestShapeBeyondTheLimitsIsLeftOutAndTheRestIsRecorded(t *testing.T) {
	count := func(g *core.Geometry) int { return len(g.Walls) + len(g.Kinds) + len(g.Entities) }
	for name, g := range beyondLimits {
		if got, want := count(recordGeometry(t, &g)), count(&g)-1; got != want {
			t.Errorf("%s: %d shapes were recorded, want %d", name, got, want)
		}
	}
}

// forge writes a geometry as a hostile writer would, without any check.
func forge(g *core.Geometry) []byte {
	c := &coder{}
	floats := func(values ...float64) {
		for _, v := range values {
			c.number(int64(math.Float64bits(v)))
		}
	}
	shape := func(s core.Shape) {
		c.number(int64(len(s.Corners)))
		for _, p := range s.Corners {
			floats(p.X, p.Y)
		}
		floats(s.Radius, 0, 0)
	}
	c.number(1)
	c.number(int64(len(g.Walls)))
	for _, w := range g.Walls {
		shape(w.Shape)
		floats(w.At.X, w.At.Y)
	}
	c.number(int64(len(g.Kinds)))
	for _, s := range g.Kinds {
		shape(s)
	}
	c.number(int64(len(g.Entities)))
	for _, e := range g.Entities {
		shape(e.Shape)
		c.number(int64(e.ID))
		c.number(int64(e.Kind))
		floats(0, e.Fixed.At.X, e.Fixed.At.Y, e.Fixed.Angle, 0)
	}
	return c.buf
}

func TestGeometryBeyondTheLimitsIsRefusedOnReading(t *testing.T) {
	read := func(g *core.Geometry) error {
		c := &coder{reading: true, buf: forge(g)}
		c.geometry(oneKind, new(*core.Geometry))
		return c.finish()
	}
	for name, g := range beyondLimits {
		if read(&g) == nil {
			t.Errorf("%s: it was read", name)
		}
		if err := read(withinLimits(oneKind, &g)); err != nil {
			t.Errorf("%s: without its last shape, got %v", name, err)
		}
	}
}
