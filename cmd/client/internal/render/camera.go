package render

import (
	"cmp"
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// mapMargin is how many metres are shown around a map.
const mapMargin = 0.3

// Focus points the camera.
type Focus struct {
	Centre physics.Vec
	Zoom   float64 // 1 is the whole map
	// Span, unless zero, takes the place of Zoom: the camera is as close as it can be and still show so many metres.
	Span physics.Vec
}

// ZoomIn returns the Zoom that the focus comes to in an area.
func (f *Focus) ZoomIn(area paint.Rect, l *level.Level) float64 {
	if f.Span == (physics.Vec{}) {
		return f.Zoom
	}
	whole := min(area.W/(l.Size.X+2*mapMargin), area.H/(l.Size.Y+2*mapMargin))
	return max(min(area.W/f.Span.X, area.H/f.Span.Y)/whole, 1)
}

// Framing returns a view of a shot's shooter and target, with a margin of so many metres.
func Framing(shot *replay.Shot, margin float64) Focus {
	ray := shot.Seen
	if shot.Verdict != nil && shot.Verdict.Refusal == "" {
		ray = shot.Verdict.Trace
	}
	from, to := physics.Vec(ray.From), physics.Vec(ray.To)
	if from == (physics.Vec{}) && to == (physics.Vec{}) {
		return Focus{Zoom: 1} // the shooter was dead, and there is no ray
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

// aimCamera follows a focus. Without one it shows the whole map, unless that is so large that following the player is better.
func aimCamera(scene *game.Scene, focus *Focus, area paint.Rect) paint.Camera {
	const widest, tallest = 46.0, 26.0 // metres
	l := scene.World.Level
	size := l.Size.Add(physics.Vec{X: 2 * mapMargin, Y: 2 * mapMargin})
	zoom := min(area.W/min(size.X, widest), area.H/min(size.Y, tallest))
	eye := scene.Eye
	if focus != nil {
		zoom = focus.ZoomIn(area, l) * min(area.W/size.X, area.H/size.Y)
		eye = focus.Centre
	}
	centre := paint.Pt(follow(eye.X, size.X, area.W/zoom), follow(eye.Y, size.Y, area.H/zoom))
	return paint.Camera{Area: area, Centre: centre, Zoom: zoom}
}

// follow returns the camera's centre on one axis: as near to the eye as it can be without showing what is off the map.
func follow(eye, length, shown float64) float64 {
	if shown >= length-0.01 {
		return length/2 - mapMargin
	}
	return min(max(eye, shown/2-mapMargin), length-mapMargin-shown/2)
}
