package overlay

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
)

// form draws the ground that a hit covers, or the rays of a spread. The trace must be no single ray.
func (p *shapePen) form(t *core.Trace, style shapeStyle) {
	if t.Form != core.FormSpread {
		heading := math.Atan2(t.To.Y-t.From.Y, t.To.X-t.From.X)
		p.draw(areaOf(t), core.Spot{At: t.From, Angle: heading}, style)
		return
	}
	from := p.camera.ToCanvas(t.From.X, t.From.Y)
	for _, ray := range t.Rays {
		to := p.camera.ToCanvas(ray.To.X, ray.To.Y)
		if style.dashed {
			p.c.Dashes(from, to, 1, 6, style.line)
			continue
		}
		p.c.Line(from, to, 1.2, style.line)
	}
}

// areaOf returns the shape of an arc, a circle or a box that starts at the origin and points along the x axis.
func areaOf(t *core.Trace) core.Shape {
	const rimSides = 14 // with the centre, as many corners as can be dashed
	reach := t.From.Dist(t.To)
	half := t.Width / 2
	switch {
	case t.Form == core.FormBox:
		return core.Shape{Corners: []core.Point{{Y: -half}, {X: reach, Y: -half}, {X: reach, Y: half}, {Y: half}}}
	case t.Form == core.FormCircle || half > math.Pi-1e-3:
		return core.Shape{Radius: reach}
	}
	corners := []core.Point{{}}
	for i := range rimSides + 1 {
		sin, cos := math.Sincos(t.Width*float64(i)/rimSides - half)
		corners = append(corners, core.Point{X: reach * cos, Y: reach * sin})
	}
	return core.Shape{Corners: corners}
}
