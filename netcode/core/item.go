package core

import (
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Point is a place in the world.
type Point struct{ X, Y float64 }

// Dist returns the distance from p to q.
func (p Point) Dist(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

// Item is an entity at a moment between ticks, with each field in its own unit.
type Item struct {
	ID     schema.ID
	Kind   uint8
	Owner  schema.Seat
	Life   uint8
	Values [schema.MaxFields]float64
	// Weight says which timeline the item is on: 0 is interpolated, 1 predicted.
	Weight float64
	// Fade is above zero for a projectile of the player's own that is no longer there: the server refused or removed it,
	// or it is thought to have hit someone. It rises to 1, and then the item goes. If its id is taken meanwhile it gets a
	// spare one, so know a sprite by its Kind, Owner and Life.
	Fade float64
}

// At returns the place of an item whose kind has one.
func (it *Item) At() Point { return Point{it.Values[0], it.Values[1]} }

// Entity returns the one that the item is drawn as, with each value rounded to the units of its field. It lets one function
// read both pictures and states.
func (it *Item) Entity(s *schema.Schema) schema.Entity {
	e := schema.Entity{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life}
	if int(it.Kind) >= len(s.Kinds) {
		return e
	}
	fields := s.Kinds[it.Kind].Fields
	for i := range fields {
		e.Fields[i] = fields[i].Round(it.Values[i])
	}
	return e
}

// Ends returns where a joint meets its Body and what that is tied To, as the picture has those two. It reports false if the
// item is no joint, or if one of its bodies is not in the picture.
func (it *Item) Ends(s *schema.Schema, picture []Item) (onBody, onOther Point, ok bool) {
	if !s.Kinds[it.Kind].Joint {
		return Point{}, Point{}, false
	}
	var ends [2]Point
	for i := range ends {
		anchor := Point{it.Values[schema.JointAX+2*i], it.Values[schema.JointAY+2*i]}
		ends[i] = anchor
		id := schema.ID(it.Values[schema.JointA+i])
		if id == 0 {
			continue
		}
		body := findItem(picture, id)
		if body == nil || body.Life != uint8(int(it.Values[schema.JointLives])>>(8*i)) {
			return Point{}, Point{}, false
		}
		sin, cos := math.Sincos(body.turn(&s.Kinds[body.Kind]))
		ends[i].X = body.Values[0] + cos*anchor.X - sin*anchor.Y
		ends[i].Y = body.Values[1] + sin*anchor.X + cos*anchor.Y
	}
	return ends[1], ends[0], true
}

// turn returns the angle of a rigid body. It is zero for one that never turns, whatever other angles that has, such as an aim.
func (it *Item) turn(kind *schema.Kind) float64 {
	const angle, spin = 4, 5
	if len(kind.Fields) > spin && kind.Fields[angle].Blend == schema.Angle && kind.Fields[spin].Name == "spin" {
		return it.Values[angle]
	}
	return 0
}

// Spot is a place and an angle, if Known.
type Spot struct {
	At    Point
	Angle float64
	Known bool
}

// Spot returns the place of an item whose kind has one, and the value of its first angle field.
func (it *Item) Spot(s *schema.Schema) Spot {
	spot := Spot{At: it.At(), Known: true}
	fields := s.Kinds[it.Kind].Fields
	for i := range fields {
		if fields[i].Blend == schema.Angle {
			spot.Angle = it.Values[i]
			break
		}
	}
	return spot
}
