package core

import (
	"math"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file has what touches drawn on one timeline.
//
// A body's weight falls with its distance from the player. Here it also falls no faster than that with its distance from
// any other body, measured between their boxes. So two that touch have the same weight, and no weight jumps as they meet
// or part. It takes nothing but the two timelines, so the server and a recording arrive at the same picture.

// touching is how far apart two boxes may be and still count as touching.
const touching = 0.05

// company holds the weights of the bodies that have a size.
type company struct {
	members []member // in id order
	ties    [][2]int // the members that a joint ties
}

// companies spares each picture an allocation.
var companies = sync.Pool{New: func() any { return new(company) }}

type member struct {
	id     schema.ID
	boxes  [2]box // in the past and ahead
	weight float64
	final  bool
}

// box is an upright rectangle around a body on one timeline.
type box struct {
	middle, half Point
	there        bool
}

func hasSize(k schema.Kind) bool { return k.Width > 0 || k.Height > 0 }

func boxOf(kind *schema.Kind, it *Item) box {
	sin, cos := math.Sincos(it.turn(kind))
	sin, cos = math.Abs(sin), math.Abs(cos)
	half := Point{(cos*kind.Width + sin*kind.Height) / 2, (sin*kind.Width + cos*kind.Height) / 2}
	return box{it.At(), half, true}
}

// gap returns how far two members are from touching, on the timeline where they are nearer.
func (m *member) gap(other *member) float64 {
	gap := math.Inf(1)
	for i := range m.boxes {
		a, b := &m.boxes[i], &other.boxes[i]
		if a.there && b.there {
			x := max(math.Abs(a.middle.X-b.middle.X)-a.half.X-b.half.X, 0)
			y := max(math.Abs(a.middle.Y-b.middle.Y)-a.half.Y-b.half.Y, 0)
			gap = min(gap, math.Sqrt(x*x+y*y))
		}
	}
	return max(gap-touching, 0)
}

// gather lists the bodies of both timelines with the weights that they have by themselves, and the joints between them.
func (c *company) gather(b *blender, past, ahead []Item) {
	kinds := b.game.Schema.Kinds
	c.members = c.members[:0]
	c.ties = c.ties[:0]
	for timeline, items := range [...][]Item{past, ahead} {
		for i := range items {
			it := &items[i]
			kind := &kinds[it.Kind]
			if kind.Width == 0 && kind.Height == 0 || b.isOthersProjectile(it) {
				continue
			}
			n, known := c.find(it.ID)
			if !known {
				c.members = slices.Insert(c.members, n, member{id: it.ID})
			}
			c.members[n].boxes[timeline] = boxOf(kind, it)
			c.members[n].weight = b.ownWeight(it)
		}
	}
	for _, items := range [...][]Item{past, ahead} {
		for i := range items {
			if kinds[items[i].Kind].Joint {
				c.tie(&items[i])
			}
		}
	}
}

func (c *company) find(id schema.ID) (int, bool) {
	return slices.BinarySearchFunc(c.members, id, func(m member, id schema.ID) int { return int(m.id) - int(id) })
}

func (c *company) tie(joint *Item) {
	first, hasFirst := c.find(schema.ID(joint.Values[schema.JointA]))
	second, hasSecond := c.find(schema.ID(joint.Values[schema.JointB]))
	if hasFirst && hasSecond {
		c.ties = append(c.ties, [2]int{first, second}, [2]int{second, first})
	}
}

// spread raises each weight to that of any other member, less the share of the band that lies between them. It is
// Dijkstra's algorithm, from the heaviest down.
func (c *company) spread(band float64) {
	for n := c.heaviest(); n >= 0; n = c.heaviest() {
		from := &c.members[n]
		from.final = true
		for i := range c.members {
			m := &c.members[i]
			if m.weight < from.weight {
				m.weight = max(m.weight, from.weight-from.gap(m)/band)
			}
		}
		for _, tie := range c.ties {
			if tie[0] == n {
				m := &c.members[tie[1]]
				m.weight = max(m.weight, from.weight)
			}
		}
	}
}

// heaviest returns the index of the member that is to pass on its weight next, or -1 if none has any left to pass on.
func (c *company) heaviest() int {
	best, most := -1, 0.0
	for i := range c.members {
		m := &c.members[i]
		if !m.final && m.weight > most {
			best, most = i, m.weight
		}
	}
	return best
}

// weight returns that of a member, or of a joint, which goes with its bodies. It reports false for anything else.
func (c *company) weight(kind *schema.Kind, it *Item) (weight float64, ok bool) {
	ids := [2]schema.ID{it.ID}
	if kind.Joint {
		ids = [2]schema.ID{schema.ID(it.Values[schema.JointA]), schema.ID(it.Values[schema.JointB])}
	} else if kind.Role < schema.Prop {
		return 0, false
	}
	for _, id := range ids {
		n, known := c.find(id)
		if known {
			weight, ok = max(weight, c.members[n].weight), true
		}
	}
	return weight, ok
}
