package core

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Shape is a polygon if it has corners, and else a circle. The zero Shape is none.
type Shape struct {
	Corners []Point
	Radius  float64

	Sensor bool // it only notices bodies, which pass through it
	OneWay bool // it stops only bodies that land on it
}

// Empty reports whether the shape is none.
func (s Shape) Empty() bool { return len(s.Corners) == 0 && s.Radius == 0 }

// Geometry is the outline of a world: enough to draw it without the game's own code. It never changes once it is made.
// Its methods take nil for a world of which nothing is known.
type Geometry struct {
	Walls    []Wall
	Kinds    []Shape       // by kind of entity, around the entity's place; a kind may have an empty one, or none
	Entities []EntityShape // these take the place of their kinds' shapes
}

// Wall is a shape that never moves. Its corners, or its circle, lie around At.
type Wall struct {
	Shape
	At Point
}

// EntityShape is the shape of a single entity, such as a door.
type EntityShape struct {
	Shape
	ID   schema.ID
	Kind uint8
	// Fixed, if it is Known, is where the shape stands. Otherwise the shape goes with the entity.
	Fixed Spot
	// Open, unless empty, names a field. The shape is solid only while that field is zero.
	Open string
}

// Shaped is a Model that can give its [Geometry], which recordings then hold. A model that embeds a *rigid.World is one.
// Geometry may be called while Move runs, so it must read only what Move never changes.
type Shaped interface {
	Geometry() *Geometry
}

// GeometryOf returns that of a model, or nil if the model is not [Shaped].
func GeometryOf(model Model) *Geometry {
	if shaped, ok := model.(Shaped); ok {
		return shaped.Geometry()
	}
	return nil
}

// Entity returns the shape that a single entity has of its own, or nil.
func (g *Geometry) Entity(id schema.ID, kind uint8) *EntityShape {
	if g == nil {
		return nil
	}
	i := slices.IndexFunc(g.Entities, func(e EntityShape) bool { return e.ID == id && e.Kind == kind })
	if i < 0 {
		return nil
	}
	return &g.Entities[i]
}

// Shape returns that of an entity, around its origin. It is empty if the entity has none.
func (g *Geometry) Shape(id schema.ID, kind uint8) Shape {
	if own := g.Entity(id, kind); own != nil {
		return own.Shape
	}
	if g == nil || int(kind) >= len(g.Kinds) {
		return Shape{}
	}
	return g.Kinds[kind]
}

// Place returns an item's shape and where that stands, and reports whether it is solid: an open door is not, and nor is a
// sensor or an item without a shape. The spot is not Known for an item that has no place.
func (g *Geometry) Place(s *schema.Schema, it *Item) (shape Shape, spot Spot, solid bool) {
	kind := &s.Kinds[it.Kind]
	shape = g.Shape(it.ID, it.Kind)
	solid = !shape.Empty() && !shape.Sensor
	if kind.Role != schema.Abstract {
		spot = it.Spot(s)
	}
	own := g.Entity(it.ID, it.Kind)
	if own == nil {
		return shape, spot, solid
	}
	if own.Fixed.Known {
		spot = own.Fixed
	}
	field := slices.IndexFunc(kind.Fields, func(f schema.Field) bool { return f.Name == own.Open })
	open := field >= 0 && it.Values[field] != 0
	return shape, spot, solid && !open
}

// Bounds returns the corners of the smallest upright rectangle around the walls. It reports false if there are none.
// Bodies may well be outside it.
func (g *Geometry) Bounds() (least, most Point, ok bool) {
	if g == nil || len(g.Walls) == 0 {
		return Point{}, Point{}, false
	}
	least = Point{math.Inf(1), math.Inf(1)}
	most = Point{math.Inf(-1), math.Inf(-1)}
	for _, wall := range g.Walls {
		corners := wall.Corners
		if len(corners) == 0 {
			corners = []Point{{-wall.Radius, -wall.Radius}, {wall.Radius, wall.Radius}}
		}
		for _, corner := range corners {
			x, y := wall.At.X+corner.X, wall.At.Y+corner.Y
			least = Point{min(least.X, x), min(least.Y, y)}
			most = Point{max(most.X, x), max(most.Y, y)}
		}
	}
	return least, most, true
}
