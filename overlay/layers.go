package overlay

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Layers says what is drawn over the world. A new overlay has Shots and Corrections on, which say why something happened.
type Layers struct {
	Predicted, Authoritative, Interpolated bool
	Path, Corrections, Shapes, Shots       bool
}

const (
	predictedColour     = paint.Cyan
	authoritativeColour = paint.Amber
	interpolatedColour  = paint.Green
	shapeColour         = paint.Bright
	seenColour          = paint.Bright
	judgedColour        = paint.Pink

	markTime            = 2500 * time.Millisecond // how long a correction or a shot stays
	drawnShots          = 2
	labelledCorrections = 2
	// apart is the least distance between a body's timelines at which they are drawn. A prop at rest is left clean.
	apart = 0.03
)

// pen draws in world coordinates.
type pen struct {
	*Overlay
	c        *paint.Canvas
	camera   paint.Camera
	frame    *core.Frame
	world    *core.Geometry // may be nil
	shapePen *shapePen
	rivals   []paint.Point // places that a label which points at another must not seem to name
}

// newPen starts on a picture in which no place is reserved yet.
func (o *Overlay) newPen(c *paint.Canvas, camera paint.Camera, f *core.Frame) pen {
	o.reserved = append(o.reserved[:0], c.Reserved()...)
	o.labels = o.labels[:0]
	return pen{Overlay: o, c: c, camera: camera, frame: f, world: o.geometryOf(f), shapePen: newShapePen(c, camera)}
}

// DrawLayers draws the layers that are switched on, for the last frame of a history. Update calls it; call it
// yourself for layers without panels.
func (o *Overlay) DrawLayers(c *paint.Canvas, camera paint.Camera, h History) {
	p := o.newPen(c, camera, h.Last())
	var corrections []CorrectionMark
	if o.Layers.Corrections {
		corrections = o.allCorrections(h, markTime)
	}
	var shots []shotMark
	if o.Layers.Shots {
		shots = o.visibleShots(h, markTime, drawnShots)
	}
	c.Clip(camera.Area, func() {
		if o.Layers.Shapes {
			p.shapes()
			p.joints()
		}
		p.timelines()
		if o.Open && o.Layers != (Layers{}) {
			p.scaleBar()
		}
		p.reserveBodies()
		for _, m := range corrections {
			p.correction(m)
		}
		for _, m := range shots {
			p.shot(m)
			if fired(m.Verdict) {
				p.reserveRay(&m.Verdict.Trace)
			}
		}

		// Labels lie on top, and the newest get the best places.
		c.Layer()
		for _, m := range slices.Backward(lastOf(finished(corrections), labelledCorrections)) {
			p.labelCorrection(m)
		}
		for _, m := range slices.Backward(shots) {
			p.labelShot(m)
		}
	})
}

func (p pen) at(v core.Point) paint.Point { return p.camera.ToCanvas(v.X, v.Y) }

// geometryOf returns that of the world which a frame is in, or nil.
func (o *Overlay) geometryOf(f *core.Frame) *core.Geometry {
	if o.config.Geometry != nil {
		return o.config.Geometry()
	}
	return o.geometry.of(f.Model)
}

func (p pen) shape(id schema.ID, kind uint8) core.Shape {
	if p.world == nil {
		return core.Shape{Radius: 0.5}
	}
	return p.world.Shape(id, kind)
}

// outline draws a shape at a spot, in a solid or a dashed line.
func (p pen) outline(s core.Shape, spot core.Spot, dashed bool, colour paint.Colour) {
	p.shapePen.draw(s, spot, shapeStyle{line: colour, dashed: dashed})
}

func diamond(c *paint.Canvas, at paint.Point) {
	c.Box(at, 9, 9, math.Pi/4, 0, 0, paint.Night)
	c.Box(at, 6.5, 6.5, math.Pi/4, 0, 0, interpolatedColour)
}

// shapes outlines all that is solid. A sensor is dashed.
func (p pen) shapes() {
	pen := newShapePen(p.c, p.camera) // so that no number of walls leaves out the other layers
	draw := func(shape core.Shape, spot core.Spot) {
		pen.draw(shape, spot, shapeStyle{line: shapeColour.Fade(0.7), dashed: shape.Sensor})
	}
	s := p.config.Game.Schema
	for i := range p.frame.Items {
		it := &p.frame.Items[i]
		shape, spot, solid := p.world.Place(s, it)
		if p.world == nil {
			shape, solid = p.shape(it.ID, it.Kind), s.Kinds[it.Kind].Role >= schema.Prop
		}
		if solid && spot.Known && !p.config.hidden(p.frame, it.ID) {
			draw(shape, spot)
		}
	}
	if p.world != nil {
		for _, wall := range p.world.Walls {
			draw(wall.Shape, core.Spot{At: wall.At})
		}
	}
}

func (p pen) timelines() {
	if p.Layers.Path {
		for _, dot := range p.frame.Path {
			p.c.Disc(p.at(dot), 1.6, paint.Bright)
		}
	}
	for i := range p.frame.Bodies {
		b := &p.frame.Bodies[i]
		restingProp := b.Owner == 0 && b.Predicted.At.Dist(b.Interpolated.At) < apart
		if restingProp || p.config.hidden(p.frame, b.ID) {
			continue
		}
		shape := p.shape(b.ID, b.Kind)
		if p.Layers.Predicted && b.Predicted.Known {
			p.outline(shape, b.Predicted, false, predictedColour)
			p.reserve(shape, b.Predicted.At)
		}
		if p.Layers.Authoritative && b.Authoritative.Known {
			p.outline(shape, b.Authoritative, true, authoritativeColour)
			p.reserve(shape, b.Authoritative.At)
		}
		if p.Layers.Interpolated && b.Interpolated.Known {
			diamond(p.c, p.at(b.Interpolated.At))
		}
	}
}

// opacity fades a mark out over its last moments.
func (p pen) opacity(at time.Duration) float64 {
	const fadeTime = 800 * time.Millisecond
	left := markTime - (p.frame.At - at)
	return min(left.Seconds()/fadeTime.Seconds(), 1)
}

// correction draws an arrow from the predicted place to the authoritative one.
func (p pen) correction(m CorrectionMark) {
	from, to := p.at(m.Predicted), p.at(m.Authoritative)
	opacity := p.opacity(m.At)
	p.c.Arrow(from, to, 4.5, paint.Night.Fade(0.7*opacity))
	p.c.Arrow(from, to, 2.5, causeColour(m.Cause).Fade(opacity))
	causeGlyph(p.c, m.Cause, from, 3.5, opacity)
	middle := paint.Pt((from.X+to.X)/2, (from.Y+to.Y)/2)
	p.reserved = append(p.reserved, paint.Around(middle, math.Abs(to.X-from.X)+8, math.Abs(to.Y-from.Y)+8))
}

func (p pen) labelCorrection(m CorrectionMark) {
	from, to := p.at(m.Predicted), p.at(m.Authoritative)
	below := paint.Pt((from.X+to.X)/2, max(from.Y, to.Y))
	p.label(p.explainCorrection(p.frame, &m), below, causeColour(m.Cause), p.opacity(m.At))
}

// shot draws a shot as the server judged it and, if it is the player's own, as they saw it. Of its bodies it draws only
// the targets, which its sentence names.
func (p pen) shot(m shotMark) {
	opacity := p.opacity(m.At)
	asSeen, asJudged := targetPoses(m.Shot)
	if fired(m.Verdict) && m.Verdict.Why() != core.WhyLaunched {
		p.trace(withOnly(m.Verdict.Trace, asJudged), false, judgedColour.Fade(opacity))
	}
	if m.Own && m.Seen.From != m.Seen.To && (m.Expected || fired(m.Verdict)) {
		p.trace(withOnly(m.Seen, asSeen), true, seenColour.Fade(0.9*opacity))
	}
}

func (p pen) labelShot(m shotMark) {
	v := m.Verdict
	if v == nil || v.Why() == core.WhyLaunched {
		return
	}
	if v.Refusal != "" {
		p.label(p.narrator(p.frame).Explain(m.Shot), p.at(m.Seen.From), paint.Red, p.opacity(m.At))
		return
	}
	at := v.Trace.To
	if _, target := m.Target(); target != nil {
		at = target.At
	}
	p.label(p.narrator(p.frame).Explain(m.Shot), p.at(at), judgedColour, p.opacity(m.At))
}

// trace draws a shot and its bodies: dashed if they are as the shooter saw them, and else solid.
func (p pen) trace(t *core.Trace, seen bool, colour paint.Colour) {
	isRay := t.Form == core.FormRay
	switch {
	case t.From == core.Point{} && t.To == core.Point{}: // there is no ray, as at a launch
	case !isRay && seen:
		p.shapePen.form(t, shapeStyle{line: colour, dashed: true})
	case !isRay:
		p.shapePen.form(t, shapeStyle{line: colour, fill: colour.Fade(0.1)})
	case seen:
		p.c.Dashes(p.at(t.From), p.at(t.To), 1.2, 6, colour)
	default:
		p.c.Line(p.at(t.From), p.at(t.To), 1.5, colour)
	}
	for _, pose := range t.Poses {
		shape := p.shape(pose.ID, pose.Kind)
		style := shapeStyle{line: colour, dashed: seen}
		if !seen && (isRay || pose.Hits > 0) { // of several bodies, the victims stand out
			style.fill = colour.Fade(0.25)
		}
		p.shapePen.draw(shape, core.Spot{At: pose.At, Angle: pose.Angle}, style)
		p.reserve(shape, pose.At)
	}
}
