package client

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// easing is the time in which a drawn error shrinks to a third or so.
const easing = 70 * time.Millisecond

// smoother eases the picture after the state has been corrected at once. It holds, for each body, what must be added
// to the new prediction to give the old one, and lets that fade.
type smoother struct {
	offsets []core.Item // in id order
	spare   []core.Item
	at      time.Time
}

func (s *smoother) reset() { s.offsets = s.offsets[:0] }

func (s *smoother) fade(now time.Time) {
	keep := math.Exp(-float64(now.Sub(s.at)) / float64(easing))
	s.at = now
	for i := range s.offsets {
		for k := range s.offsets[i].Values {
			s.offsets[i].Values[k] *= keep
		}
	}
	s.offsets = slices.DeleteFunc(s.offsets, func(it core.Item) bool {
		return max(slices.Max(it.Values[:]), -slices.Min(it.Values[:])) < 1e-4
	})
}

// absorb takes one moment as predicted before and after a resimulation. It returns the seats whose avatars moved too
// far to be eased.
func (s *smoother) absorb(g *core.Game, limit float64, before, after []core.Item) (snapped schema.Group) {
	snapped = schema.GroupOf()
	old := s.offsets
	next := s.spare[:0]
	for i := range after {
		is := &after[i]
		was := picture.Seek(&before, is)
		if was == nil {
			continue
		}
		offset := core.Item{ID: is.ID, Kind: is.Kind, Owner: is.Owner, Life: is.Life}
		if o := picture.Seek(&old, is); o != nil {
			offset = *o
		} else if was.Values == is.Values {
			continue
		}
		kind := &g.Schema.Kinds[is.Kind]
		for k := range kind.Fields {
			offset.Values[k] += kind.Fields[k].Difference(is.Values[k], was.Values[k])
		}
		if kind.Role == schema.Abstract || offset.At().Dist(core.Point{}) <= limit {
			next = append(next, offset)
		} else if kind.Role == schema.Avatar {
			snapped = snapped.With(is.Owner)
		}
	}
	s.offsets, s.spare = next, s.offsets
	return snapped
}

func (s *smoother) apply(items []core.Item) {
	offsets := s.offsets
	for i := range items {
		if o := picture.Seek(&offsets, &items[i]); o != nil {
			for k := range o.Values {
				items[i].Values[k] += o.Values[k]
			}
		}
	}
}
