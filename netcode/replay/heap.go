package replay

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// maxOverlaps is how many pairs of bodies may overlap in a step that is run again. A step's time and memory grow with that
// number. The most bodies that a state can hold make about 4,000 pairs when tightly packed, and 500,000 in one heap.
const maxOverlaps = 16_000

// heapGauge finds states whose bodies lie on one another as they do in no real match. It goes by today's game alone, since a
// file may claim any shapes.
type heapGauge struct {
	game     *core.Game
	geometry *core.Geometry // nil if the model has none

	// Scratch space.
	items []core.Item
	boxes []box
}

// box is an upright rectangle.
type box struct{ left, right, low, high float64 }

// heaped reports whether more than maxOverlaps pairs of bodies have boxes that overlap during the next tick.
func (g *heapGauge) heaped(state *schema.State) bool {
	if n := len(state.Entities); n*(n-1)/2 <= maxOverlaps {
		return false
	}
	g.items = picture.At(state).AppendItems(g.items[:0], g.game.Schema)
	g.boxes = g.boxes[:0]
	for i := range g.items {
		if b, isBody := g.boxOf(&g.items[i]); isBody {
			g.boxes = append(g.boxes, b)
		}
	}
	slices.SortFunc(g.boxes, func(a, b box) int { return cmp.Compare(a.left, b.left) })
	overlaps := 0
	for i, a := range g.boxes {
		for _, b := range g.boxes[i+1:] {
			if b.left > a.right {
				break
			}
			if b.low <= a.high && a.low <= b.high {
				overlaps++
			}
		}
	}
	return overlaps > maxOverlaps
}

// boxOf returns the box around where an item is and where its speed takes it in a tick. It reports false for an item that
// meets nothing: one without a place or a shape, or one that is being carried.
func (g *heapGauge) boxOf(it *core.Item) (box, bool) {
	kind := &g.game.Schema.Kinds[it.Kind]
	shape, spot, _ := g.geometry.Place(g.game.Schema, it)
	if g.geometry == nil {
		shape.Radius = g.game.Reach / 2
	}
	carried := kind.Carrier != 0 && it.Values[kind.Carrier] != 0
	if !spot.Known || shape.Empty() || carried {
		return box{}, false
	}
	b := box{-shape.Radius, shape.Radius, -shape.Radius, shape.Radius}
	sin, cos := math.Sincos(spot.Angle)
	for _, corner := range shape.Corners {
		x := corner.X*cos - corner.Y*sin
		y := corner.X*sin + corner.Y*cos
		b = box{min(b.left, x), max(b.right, x), min(b.low, y), max(b.high, y)}
	}
	var travel core.Point
	if f := kind.Fields; len(f) >= 4 && f[2].Name == "vx" && f[3].Name == "vy" {
		rate := float64(g.game.Rate())
		travel = core.Point{X: it.Values[2] / rate, Y: it.Values[3] / rate}
	}
	return box{
		left:  spot.At.X + b.left + min(travel.X, 0),
		right: spot.At.X + b.right + max(travel.X, 0),
		low:   spot.At.Y + b.low + min(travel.Y, 0),
		high:  spot.At.Y + b.high + max(travel.Y, 0),
	}, true
}
