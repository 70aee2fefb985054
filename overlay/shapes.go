package overlay

import (
	"math"
	"reflect"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

// geometryCache holds the geometry of one model, which is too costly to build on each frame.
type geometryCache struct {
	model core.Model
	last  *core.Geometry
}

// of returns a model's geometry, or nil. The model may be nil.
func (c *geometryCache) of(model core.Model) *core.Geometry {
	canCompare := model == nil || reflect.ValueOf(model).Comparable() // a struct that holds a slice cannot be
	if !canCompare || model != c.model {
		c.model = model
		c.last = core.GeometryOf(model)
	}
	return c.last
}

// A file decides how many shapes there are, and how large. Once a picture has had this many, the rest are left out.
const (
	mostShapeTriangles = 60_000
	mostShapeScreens   = 40 // how many times over the fills may cover the view
)

// markRadius is the size on the canvas of a body that has no shape.
const markRadius = 5

// shapePen draws the shapes of one picture through its camera. It leaves out those that are out of view.
type shapePen struct {
	c         *paint.Canvas
	camera    paint.Camera
	triangles int     // how many more may be drawn
	screens   float64 // how many more times the view may be filled
	corners   []paint.Point
}

func newShapePen(c *paint.Canvas, camera paint.Camera) *shapePen {
	return &shapePen{c: c, camera: camera, triangles: mostShapeTriangles, screens: mostShapeScreens}
}

// shapeStyle says how a shape is drawn. Either colour may be zero.
type shapeStyle struct {
	fill, line paint.Colour
	dashed     bool
}

// draw draws a shape at a spot, and reports whether it has. An empty shape is drawn as a small circle.
func (p *shapePen) draw(s core.Shape, spot core.Spot, style shapeStyle) bool {
	if p.triangles <= 0 {
		return false
	}
	box := p.project(s, spot)
	shown := box.Inset(-2, -2).Intersect(p.camera.Area)
	if !(shown.W > 0 && shown.H > 0) {
		return false
	}
	isCircle := len(s.Corners) == 0
	if style.fill != 0 || isCircle { // the line of a huge circle can cost as much as its fill
		p.screens -= shown.W * shown.H / (p.camera.Area.W * p.camera.Area.H)
	}
	if p.screens <= 0 {
		style.fill = 0
	}
	before := p.c.Triangles()
	switch {
	case !isCircle:
		p.polygon(style)
	case p.screens > 0 || box.W < p.camera.Area.H:
		p.c.Disc(box.Centre(), box.W/2, style.fill)
		circle(p.c, box.Centre(), box.W/2, style.dashed, style.line)
	}
	p.triangles -= p.c.Triangles() - before
	return true
}

// project puts a shape's corners on the canvas, and returns the upright rectangle around the shape there.
func (p *shapePen) project(s core.Shape, spot core.Spot) paint.Rect {
	p.corners = p.corners[:0]
	if len(s.Corners) == 0 {
		radius := s.Radius * p.camera.Zoom
		if s.Empty() {
			radius = markRadius
		}
		return paint.Around(p.camera.ToCanvas(spot.At.X, spot.At.Y), 2*radius, 2*radius)
	}
	sin, cos := math.Sincos(spot.Angle)
	least := paint.Pt(math.Inf(1), math.Inf(1))
	most := paint.Pt(math.Inf(-1), math.Inf(-1))
	for _, v := range s.Corners {
		at := p.camera.ToCanvas(spot.At.X+v.X*cos-v.Y*sin, spot.At.Y+v.X*sin+v.Y*cos)
		p.corners = append(p.corners, at)
		least = paint.Pt(min(least.X, at.X), min(least.Y, at.Y))
		most = paint.Pt(max(most.X, at.X), max(most.Y, at.Y))
	}
	return paint.Rect{X: least.X, Y: least.Y, W: most.X - least.X, H: most.Y - least.Y}
}

func (p *shapePen) polygon(style shapeStyle) {
	const mostDashedCorners = 16
	if style.fill != 0 {
		p.c.Polygon(p.corners, style.fill)
	}
	if !style.dashed || len(p.corners) > mostDashedCorners {
		p.c.Outline(p.corners, 1.5, style.line)
		return
	}
	for i, corner := range p.corners {
		p.c.Dashes(corner, p.corners[(i+1)%len(p.corners)], 1.5, 4, style.line)
	}
}

func circle(c *paint.Canvas, mid paint.Point, radius float64, dashed bool, colour paint.Colour) {
	if !dashed {
		c.Ring(mid, radius+0.75, 1.5, colour)
		return
	}
	n := clamp(math.Round(radius*0.7), 6, 24)
	for i := 0.0; i < n; i++ {
		c.Line(mid.Polar(2*math.Pi*i/n, radius), mid.Polar(2*math.Pi*(i+0.4)/n, radius), 1.6, colour)
	}
}

// reachOf returns how far a shape reaches from its origin.
func reachOf(s core.Shape) float64 {
	reach := s.Radius
	for _, corner := range s.Corners {
		reach = max(reach, corner.Dist(core.Point{}))
	}
	return reach
}
