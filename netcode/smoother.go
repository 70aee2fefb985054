package netcode

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/blend"
	"github.com/hindsight/hindsight/netcode/schema"
)

// easing is the time in which a drawn error shrinks to a third or so.
const easing = 70 * time.Millisecond

// smoother eases the picture after the state has been corrected at once. It holds, for each body, what must be added
// to the new prediction to give the old one, and lets that fade.
type smoother struct {
	offsets []Item // in id order
	spare   []Item
	at      time.Time
}

func (s *smoother) fade(now time.Time) {
	keep := math.Exp(-float64(now.Sub(s.at)) / float64(easing))
	s.at = now
	for i := range s.offsets {
		for k := range s.offsets[i].Values {
			s.offsets[i].Values[k] *= keep
		}
	}
	s.offsets = slices.DeleteFunc(s.offsets, func(it Item) bool {
		return max(slices.Max(it.Values[:]), -slices.Min(it.Values[:])) < 1e-4
	})
}

// absorb takes one moment as predicted before and after a replay. It reports whether the avatar of seat moved too
// far to be eased.
func (s *smoother) absorb(g *Game, seat schema.Seat, limit float64, before, after []Item) (snapped bool) {
	old, next := s.offsets, s.spare[:0]
	for i := range after {
		is := &after[i]
		was := seek(&before, is)
		if was == nil {
			continue
		}
		offset := Item{ID: is.ID, Kind: is.Kind, Owner: is.Owner, Life: is.Life}
		if o := seek(&old, is); o != nil {
			offset = *o
		} else if was.Values == is.Values {
			continue
		}
		kind := &g.Schema.Kinds[is.Kind]
		for k := range kind.Fields {
			offset.Values[k] += blend.Difference(&kind.Fields[k], is.Values[k], was.Values[k])
		}
		if kind.Role == schema.Abstract || offset.At().Dist(Point{}) <= limit {
			next = append(next, offset)
		} else if kind.Role == schema.Avatar && is.Owner == seat {
			snapped = true
		}
	}
	s.offsets, s.spare = next, s.offsets
	return snapped
}

func (s *smoother) apply(items []Item) {
	offsets := s.offsets
	for i := range items {
		if o := seek(&offsets, &items[i]); o != nil {
			for k := range o.Values {
				items[i].Values[k] += o.Values[k]
			}
		}
	}
}

// seek drops from a list in id order all that comes before it, and returns the same entity in the same life, or nil.
func seek(list *[]Item, it *Item) *Item {
	for len(*list) > 0 && (*list)[0].ID < it.ID {
		*list = (*list)[1:]
	}
	if len(*list) > 0 && (*list)[0].same(it) {
		return &(*list)[0]
	}
	return nil
}
