package netcode

import (
	"cmp"
	"math"

	"github.com/hindsight/hindsight/netcode/internal/blend"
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
}

// At returns the place of an item whose kind has one.
func (it *Item) At() Point { return Point{it.Values[0], it.Values[1]} }

func (it *Item) same(other *Item) bool {
	return it.ID == other.ID && it.Kind == other.Kind && it.Owner == other.Owner && it.Life == other.Life
}

// Timeline chooses the moment at which other bodies are drawn, and so at which a player's shots meet them.
type Timeline uint8

// The timelines.
const (
	ByDistance   Timeline = iota // predicted near the player, interpolated far away, blended between
	Interpolated                 // everything but the player is in the past, where the server had it
	Predicted                    // everything is in the player's present, where it is expected to be
)

// moment is a time between two states, or a little beyond the later one.
type moment struct {
	from, to *schema.State
	fraction float64
	// eager takes stepped values from the later state, so that an input shows before its tick is complete.
	eager bool
}

// AppendItems appends the world as it is a fraction of the way from one state to another. An entity that is not in
// both, in one life, is not blended.
func AppendItems(items []Item, s *schema.Schema, from, to *schema.State, fraction float64) []Item {
	return moment{from: from, to: to, fraction: fraction}.appendItems(items, s)
}

func (m moment) appendItems(items []Item, s *schema.Schema) []Item {
	lead, other, t := m.from, m.to, m.fraction
	if m.eager || t >= 1 {
		lead, other, t = other, lead, 1-t
	}
	j := 0
	for i := range lead.Entities {
		e := &lead.Entities[i]
		for j < len(other.Entities) && other.Entities[j].ID < e.ID {
			j++
		}
		toward := e
		if j < len(other.Entities) && e.Same(&other.Entities[j]) {
			toward = &other.Entities[j]
		}
		items = append(items, Item{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life})
		values, fields := &items[len(items)-1].Values, s.Kinds[e.Kind].Fields
		for k := range fields {
			unit := fields[k].Unit()
			values[k] = float64(e.Fields[k]) * unit
			if toward.Fields[k] != e.Fields[k] {
				values[k] += t * blend.Difference(&fields[k], values[k], float64(toward.Fields[k])*unit)
			}
		}
	}
	return items
}

// bandFactor widens the band between the timelines beyond the distance that a body covers in the gap between them.
// In a narrower band, a body that moves away would be drawn moving back.
const bandFactor = 1.25

// lens merges the two timelines into the one picture that a player sees. The client draws through it, and the
// server judges that client's shots through it.
type lens struct {
	game     *Game
	seat     schema.Seat
	timeline Timeline
	centre   Point   // where the player is, predicted
	gap      float64 // ticks from the interpolated timeline to the predicted one
}

// AppendPicture appends what a seat's screen makes of two timelines that are gap ticks apart: the picture that its
// client draws, and that [Room.Rewind] judges it by.
func (g *Game) AppendPicture(items, past, ahead []Item, seat *SeatRecord, gap float64) []Item {
	l := lens{game: g, seat: seat.Seat, timeline: seat.Timeline, centre: seat.LastAt, gap: gap}
	l.focus(ahead)
	return l.merge(items, past, ahead)
}

// focus centres the lens on its seat's avatar, if that is among the items.
func (l *lens) focus(ahead []Item) {
	for i := range ahead {
		if l.owns(&ahead[i]) {
			l.centre = ahead[i].At()
		}
	}
}

func (l *lens) owns(it *Item) bool {
	return it.Owner == l.seat && l.game.role(it.Kind) == schema.Avatar
}

func (l *lens) weight(it *Item) float64 {
	switch {
	case l.owns(it) || l.game.role(it.Kind) == schema.Abstract || l.timeline == Predicted:
		return 1
	case l.timeline == Interpolated:
		return 0
	}
	band := max(bandFactor*l.game.Speed*l.gap/float64(l.game.Rate()), 1e-6)
	reach := l.game.Reach
	if l.game.role(it.Kind) == schema.Avatar {
		reach = cmp.Or(l.game.AvatarReach, reach)
	}
	return min(max(1-(it.At().Dist(l.centre)-reach)/band, 0), 1)
}

// merge appends one picture, in id order, made from the items of both timelines.
func (l *lens) merge(items, past, ahead []Item) []Item {
	for len(past) > 0 || len(ahead) > 0 {
		var p, a *Item
		if len(past) > 0 && (len(ahead) == 0 || past[0].ID <= ahead[0].ID) {
			p, past = &past[0], past[1:]
		}
		if len(ahead) > 0 && (p == nil || ahead[0].ID == p.ID) {
			a, ahead = &ahead[0], ahead[1:]
		}
		// What exists on one timeline only is there or not, never between.
		switch {
		case p != nil && a != nil && p.same(a):
			items = append(items, l.blend(p, a))
		case a != nil && l.weight(a) >= 0.5:
			items = append(items, *a)
			items[len(items)-1].Weight = 1
		case p != nil && l.weight(p) < 0.5:
			items = append(items, *p)
		}
	}
	return items
}

func (l *lens) blend(past, ahead *Item) Item {
	w := l.weight(ahead)
	it, toward, t := *past, ahead, w
	if w >= 0.5 {
		it, toward, t = *ahead, past, 1-w
	}
	it.Weight = w
	fields := l.game.Schema.Kinds[it.Kind].Fields
	for k := 0; t > 0 && k < len(fields); k++ {
		it.Values[k] += t * blend.Difference(&fields[k], it.Values[k], toward.Values[k])
	}
	return it
}
