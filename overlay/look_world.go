package overlay

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Bounded is a model that knows how much there is to see, as one with maps of several sizes may. A [Look] without a
// World shows the rectangle between the two corners, with a small margin.
type Bounded interface {
	Extent() (least, most core.Point)
}

const (
	// A view that has only a few walls to go by shows at least this many metres.
	leastViewWidth, leastViewHeight = 24.0, 13.5
	// farthest bounds a world's coordinates, so that a camera's arithmetic stays finite whatever a file holds.
	farthest = 1e7
)

// world returns all that there is to see in a picture.
func (r *lookRenderer) world(p *Picture) paint.Rect {
	if r.look.World.W > 0 && r.look.World.H > 0 {
		return r.look.World
	}
	if bounded, ok := p.Model.(Bounded); ok {
		return withMargin(between(bounded.Extent()))
	}
	least, most, walled := p.geometry.Bounds()
	world := r.widened(withMargin(between(least, most)))
	f := p.Frame()
	seat := viewerOf(f)
	for i := range f.Items {
		it := &f.Items[i]
		kind := &r.game.Schema.Kinds[it.Kind]
		// With walls to frame the view, only the avatars at this screen widen it: others may be falling out of the world.
		if kind.Role == schema.Avatar && (it.Owner == seat || f.Status.IsLocal(it.Owner) || !walled) {
			world = including(world, it.At())
		}
	}
	return world
}

// widened returns a view of at least the least size, unless the walls that it frames are large enough to be a room.
func (r *lookRenderer) widened(view paint.Rect) paint.Rect {
	const room = 8 // metres
	if view.W >= room && view.H >= room {
		return view
	}
	wide := paint.Around(view.Centre(), max(view.W, leastViewWidth), max(view.H, leastViewHeight))
	if r.game.YUp && view.W >= room { // it is a floor, and most of what happens is above it
		wide.Y += (wide.H - view.H) / 4
	}
	return wide
}

// between returns the rectangle between two corners, held within what a camera can show.
func between(least, most core.Point) paint.Rect {
	left, top := nearEnough(least.X), nearEnough(least.Y)
	return paint.Rect{X: left, Y: top, W: max(nearEnough(most.X)-left, 0), H: max(nearEnough(most.Y)-top, 0)}
}

func nearEnough(v float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return clamp(v, -farthest, farthest)
}

func withMargin(r paint.Rect) paint.Rect {
	margin := max(0.02*max(r.W, r.H), 0.5)
	return r.Inset(-margin, -margin)
}

// including returns a view that also holds a body at a place.
func including(view paint.Rect, at core.Point) paint.Rect {
	const reach = 0.75 // metres
	least := core.Point{X: min(view.X, at.X-reach), Y: min(view.Y, at.Y-reach)}
	most := core.Point{X: max(view.X+view.W, at.X+reach), Y: max(view.Y+view.H, at.Y+reach)}
	if math.IsNaN(at.X + at.Y) {
		return view
	}
	return between(least, most)
}
