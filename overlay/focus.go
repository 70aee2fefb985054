package overlay

import (
	"cmp"
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Focus points a camera.
type Focus struct {
	Centre physics.Vec
	Zoom   float64 // 1 is the whole world
	// Span, unless zero, takes the place of Zoom: the camera is as close as it can be and still show so many metres.
	Span physics.Vec
	// Scale, unless zero, takes the place of both: a metre is so many canvas units long, or more if the whole world fits.
	Scale float64
	// Beyond is how many canvas units the camera may look past the world's edges, so that a player in a corner is not drawn
	// under a thumb or a gauge.
	Beyond paint.Point
}

// ZoomIn returns the Zoom that the focus comes to when a world is shown in an area.
func (f *Focus) ZoomIn(area, world paint.Rect) float64 {
	whole := min(area.W/world.W, area.H/world.H)
	if f.Scale != 0 {
		return max(f.Scale/whole, 1)
	}
	if f.Span == (physics.Vec{}) {
		return f.Zoom
	}
	return max(min(area.W/f.Span.X, area.H/f.Span.Y)/whole, 1)
}

// Framing returns a view of a shot's shooter and target, with a margin of so many metres.
func Framing(shot *core.Shot, margin float64) Focus {
	ray := shot.Seen
	if shot.Verdict != nil && shot.Verdict.Refusal == "" {
		ray = shot.Verdict.Trace
	}
	from, to := physics.Vec(ray.From), physics.Vec(ray.To)
	if from == (physics.Vec{}) && to == (physics.Vec{}) {
		return Focus{Zoom: 1} // the shooter was dead, and there is no ray
	}
	if ray.Form != core.FormRay {
		centre, side := from, 2*(from.Dist(to)+margin)
		if ray.Form == core.FormBox || ray.Form == core.FormSpread { // these lie ahead of the shooter, not around
			centre, side = from.Lerp(to, 0.5), from.Dist(to)+2*margin
		}
		return Focus{Centre: centre, Span: physics.Vec{X: side, Y: side}}
	}
	target := cmp.Or(shot.Target())
	isRuling := shot.Verdict != nil && shot.Verdict.Ruling != "" // its ray is the line that was ruled on
	if target != nil && !isRuling {
		to = physics.Vec(target.At)
	}
	span := to.Sub(from)
	span = physics.Vec{X: math.Abs(span.X) + 2*margin, Y: math.Abs(span.Y) + 2*margin}
	return Focus{Centre: from.Lerp(to, 0.5), Span: span}
}

// A camera that chooses for itself shows at most so many metres.
const widest, tallest = 46.0, 26.0

// IsLarge reports whether a world is too large to play in as one picture, on any screen.
func IsLarge(world paint.Rect) bool { return world.W > widest || world.H > tallest }

// AimCamera returns the camera that shows a world in an area, as a focus asks. Without a focus it shows the whole world,
// unless that is so large that following the player's eye is better.
func AimCamera(area, world paint.Rect, eye physics.Vec, focus *Focus) paint.Camera {
	zoom := min(area.W/min(world.W, widest), area.H/min(world.H, tallest))
	if focus != nil {
		zoom = focus.ZoomIn(area, world) * min(area.W/world.W, area.H/world.H)
		eye = focus.Centre
		world = world.Inset(-focus.Beyond.X/zoom, -focus.Beyond.Y/zoom)
	}
	centre := paint.Pt(follow(eye.X, world.X, world.W, area.W/zoom), follow(eye.Y, world.Y, world.H, area.H/zoom))
	return paint.Camera{Area: area, Centre: centre, Zoom: zoom}
}

// aimAtTwo is AimCamera without a focus, for two players. It draws back as far as it takes to show both.
func aimAtTwo(area, world paint.Rect, one, other physics.Vec) paint.Camera {
	const margin = 4 // metres
	middle, apart := one.Lerp(other, 0.5), other.Sub(one)
	width := min(math.Abs(apart.X)+2*margin, world.W)
	height := min(math.Abs(apart.Y)+2*margin, world.H)
	zoom := min(AimCamera(area, world, middle, nil).Zoom, area.W/width, area.H/height)
	centre := paint.Pt(follow(middle.X, world.X, world.W, area.W/zoom), follow(middle.Y, world.Y, world.H, area.H/zoom))
	return paint.Camera{Area: area, Centre: centre, Zoom: zoom}
}

// follow returns the camera's centre on one axis: as near to the eye as it can be without showing what is off the world.
func follow(eye, start, length, shown float64) float64 {
	if shown >= length-0.01 {
		return start + length/2
	}
	return min(max(eye, start+shown/2), start+length-shown/2)
}
