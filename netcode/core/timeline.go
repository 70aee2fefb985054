package core

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Timeline chooses the moment at which other bodies are drawn, and so at which a player's shots meet them.
type Timeline uint8

// The timelines.
const (
	ByDistance   Timeline = iota // predicted near the player, interpolated far away, blended between
	Interpolated                 // everything but the player is in the past, where the server had it
	Predicted                    // everything is in the player's present, where it is expected to be
)

// bandFactor widens the band between the timelines beyond the distance that a body covers in the gap between them.
// In a narrower band, a body that moves away would be drawn moving back.
const bandFactor = 1.25

// blender merges the two timelines into the one picture that a player sees. The client draws through it, and the
// server judges that client's shots through it.
type blender struct {
	game     *Game
	seat     schema.Seat
	partner  schema.Seat // zero if the screen has one player
	beside   Point       // where the partner is, predicted
	timeline Timeline
	centre   Point    // where the player is, predicted
	gap      float64  // ticks from the interpolated timeline to the predicted one
	company  *company // nil unless some kind has a size
}

// AppendPicture appends what a seat's screen makes of two timelines that are gap ticks apart: the picture that its
// client draws, and that the server's Room.Rewind judges it by.
func (g *Game) AppendPicture(items, past, ahead []Item, seat *SeatRecord, gap float64) []Item {
	b := blender{game: g, seat: seat.Seat, timeline: seat.Timeline, centre: seat.LastAt, gap: gap}
	b.partner = seat.Partner
	b.beside = seat.PartnerLastAt
	b.focus(ahead)
	if slices.ContainsFunc(g.Schema.Kinds, hasSize) {
		b.company = companies.Get().(*company)
		defer companies.Put(b.company)
		b.company.gather(&b, past, ahead)
		if b.timeline == ByDistance {
			b.company.spread(b.band())
		}
	}
	first := len(items)
	items = b.merge(items, past, ahead)
	b.carry(items[first:], past, ahead)
	return items
}

// carry puts each carried item where it is on its carrier, on the timeline that the carrier is nearer to.
func (b *blender) carry(picture, past, ahead []Item) {
	for i := range picture {
		it := &picture[i]
		field := b.game.Schema.Kinds[it.Kind].Carrier
		if field == 0 {
			continue
		}
		for _, timeline := range [...]struct {
			items     []Item
			predicted bool
		}{{ahead, true}, {past, false}} {
			load := findItem(timeline.items, it.ID)
			if load == nil || !load.Same(it) {
				continue
			}
			id := schema.ID(load.Values[field])
			carrier, drawn := findItem(timeline.items, id), findItem(picture, id)
			if carrier != nil && drawn != nil && drawn.Same(carrier) && drawn.Weight >= 0.5 == timeline.predicted {
				*it, it.Weight = *load, drawn.Weight
				it.Values[0], it.Values[1] = drawn.Values[0], drawn.Values[1]
				if load.At().Dist(carrier.At()) <= b.game.Reach { // or else its carrier has just jumped
					it.Values[0] = load.Values[0] + drawn.Values[0] - carrier.Values[0]
					it.Values[1] = load.Values[1] + drawn.Values[1] - carrier.Values[1]
				}
				break
			}
		}
	}
}

// focus centres the blender on its seat's avatar, if that is among the items, and notices a contested prop.
func (b *blender) focus(ahead []Item) {
	for i := range ahead {
		if b.owns(&ahead[i]) {
			b.centre = ahead[i].At()
		}
		if b.partner != 0 && ahead[i].IsAvatarOf(b.game.Schema, b.partner) {
			b.beside = ahead[i].At()
		}
		if b.timeline == ByDistance && b.game.Schema.Kinds[ahead[i].Kind].Contested {
			b.timeline = Predicted
		}
	}
}

// isLocal reports whether a seat is played at this screen.
func (b *blender) isLocal(seat schema.Seat) bool {
	return seat != 0 && (seat == b.seat || seat == b.partner)
}

// distance returns how far an item is from the nearer player at this screen.
func (b *blender) distance(it *Item) float64 {
	distance := it.At().Dist(b.centre)
	if b.partner != 0 {
		return min(distance, it.At().Dist(b.beside))
	}
	return distance
}

func (b *blender) owns(it *Item) bool {
	return it.IsAvatarOf(b.game.Schema, b.seat)
}

// isOthersProjectile reports whether an item is one that a client draws on a clock of its own.
func (b *blender) isOthersProjectile(it *Item) bool {
	return it.Owner != 0 && !b.isLocal(it.Owner) && b.game.role(it.Kind) == schema.Prop
}

// band returns the distance over which a body passes from one timeline to the other.
func (b *blender) band() float64 {
	return max(bandFactor*b.game.Speed*b.gap/float64(b.game.Rate()), 1e-6)
}

func (b *blender) weight(it *Item) float64 {
	if b.company != nil {
		weight, ok := b.company.weight(&b.game.Schema.Kinds[it.Kind], it)
		if ok {
			return weight
		}
	}
	return b.ownWeight(it)
}

// ownWeight returns the weight that an item has if it touches nothing.
func (b *blender) ownWeight(it *Item) float64 {
	switch {
	case b.isLocal(it.Owner) || b.game.role(it.Kind) == schema.Abstract || b.timeline == Predicted:
		return 1
	case b.timeline == Interpolated:
		return 0
	case it.Owner != 0 && b.game.role(it.Kind) == schema.Prop: // a projectile, which must be where it can hit
		return 1
	}
	reach := b.game.Reach
	if b.game.role(it.Kind) == schema.Avatar {
		reach = cmp.Or(b.game.AvatarReach, reach)
	}
	return min(max(1-(b.distance(it)-reach)/b.band(), 0), 1)
}

// merge appends one picture, in id order, made from the items of both timelines.
func (b *blender) merge(items, past, ahead []Item) []Item {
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
		case p != nil && a != nil && p.Same(a):
			items = append(items, b.blend(p, a))
		case a != nil && (b.weight(a) >= 0.5 || b.isLoadSentAway(p, a)):
			items = append(items, *a)
			items[len(items)-1].Weight = 1
		case p != nil && b.weight(p) < 0.5:
			items = append(items, *p)
		}
	}
	return items
}

// isLoadSentAway reports whether something that can be carried has left the player's side for a new life elsewhere, as a flag
// does for its base. It is then shown there at once, or it would be on neither timeline.
func (b *blender) isLoadSentAway(past, ahead *Item) bool {
	return past != nil && past.Kind == ahead.Kind && b.game.Schema.Kinds[ahead.Kind].Carrier != 0 && b.ownWeight(past) >= 0.5
}

func (b *blender) blend(past, ahead *Item) Item {
	w := b.weight(ahead)
	it, toward, t := *past, ahead, w
	if w >= 0.5 {
		it = *ahead
		toward = past
		t = 1 - w
	}
	it.Weight = w
	fields := b.game.Schema.Kinds[it.Kind].Fields
	for k := 0; t > 0 && k < len(fields); k++ {
		it.Values[k] += t * fields[k].Difference(it.Values[k], toward.Values[k])
	}
	return it
}

// Same reports whether two items are one entity in one life.
func (it *Item) Same(other *Item) bool {
	return it.ID == other.ID && it.Kind == other.Kind && it.Owner == other.Owner && it.Life == other.Life
}
