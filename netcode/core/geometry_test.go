package core_test

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestDoorHasItsOwnShapeAndPlaceAndIsSolidWhileShut(t *testing.T) {
	s := &schema.Schema{Kinds: []schema.Kind{{Role: schema.Scenery, Fields: []schema.Field{{Name: "x"}, {Name: "y"}, {Name: "open"}}}}}
	hinge := core.Spot{At: core.Point{X: 9}, Angle: 1, Known: true}
	g := &core.Geometry{
		Kinds:    []core.Shape{{Radius: 1}},
		Entities: []core.EntityShape{{Shape: core.Shape{Radius: 2}, ID: 5, Fixed: hinge, Open: "open"}},
	}
	own := core.Spot{At: core.Point{X: 3, Y: 4}, Known: true}
	for _, c := range []struct {
		geometry *core.Geometry
		id       schema.ID
		open     float64
		radius   float64
		spot     core.Spot
		solid    bool
	}{{g, 5, 0, 2, hinge, true}, {g, 5, 1, 2, hinge, false}, {g, 6, 1, 1, own, true}, {nil, 5, 0, 0, own, false}} {
		shape, spot, solid := c.geometry.Place(s, &core.Item{ID: c.id, Values: [schema.MaxFields]float64{3, 4, c.open}})
		if shape.Radius != c.radius || spot != c.spot || solid != c.solid {
			t.Errorf("got %v at %v, solid %t, want %+v", shape, spot, solid, c)
		}
	}
}

func TestBoundsHoldEveryWall(t *testing.T) {
	g := &core.Geometry{Walls: []core.Wall{
		{Shape: core.Shape{Radius: 2}, At: core.Point{X: 10, Y: 5}},
		{Shape: core.Shape{Corners: []core.Point{{X: -1}, {X: 1}, {Y: 3}}}, At: core.Point{X: 2, Y: 1}},
	}}
	if least, most, ok := g.Bounds(); !ok || least != (core.Point{X: 1, Y: 1}) || most != (core.Point{X: 12, Y: 7}) {
		t.Errorf("got %v to %v, want (1, 1) to (12, 7)", least, most)
	}
	if _, _, ok := new(core.Geometry).Bounds(); ok {
		t.Error("a world without walls has bounds")
	}
}
