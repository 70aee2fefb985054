package client

import (
	"cmp"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
)

// handovers eases a body that changes its timeline at once. A joint makes that happen: a rope that catches a distant body
// puts it on the timeline of whoever threw it.
type handovers struct {
	smoother      smoother
	last          []core.Item // the bodies of the last picture that have a size
	before, after []core.Item
}

// suddenWeight is more than a weight changes by from one frame to the next as bodies move.
const suddenWeight = 0.15

// ease moves each body of a picture that has just changed its timeline back toward where the old one has it.
func (h *handovers) ease(g *core.Game, now time.Time, items, past, ahead []core.Item) {
	h.before, h.after = h.before[:0], h.after[:0]
	last := h.last
	for i := range items {
		it := &items[i]
		was := picture.Seek(&last, it)
		if was == nil {
			continue
		}
		before := *it
		then, present := picture.Seek(&past, it), picture.Seek(&ahead, it)
		if then != nil && present != nil && math.Abs(was.Weight-it.Weight) > suddenWeight {
			for axis := range 2 {
				before.Values[axis] += (was.Weight - it.Weight) * (present.Values[axis] - then.Values[axis])
			}
		}
		h.before = append(h.before, before)
		h.after = append(h.after, *it)
	}
	h.last = h.last[:0]
	for i := range items {
		kind := &g.Schema.Kinds[items[i].Kind]
		if kind.Width > 0 || kind.Height > 0 {
			h.last = append(h.last, items[i])
		}
	}
	h.smoother.fade(now)
	h.smoother.absorb(g, cmp.Or(g.SnapDistance, 4), h.before, h.after)
	h.smoother.apply(items)
}
