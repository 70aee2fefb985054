package overlay

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// DrawJoints draws each joint in its owner's colour. DrawBodies does so too.
func (p *Picture) DrawJoints() {
	if p.game == nil {
		return
	}
	pen, f := newShapePen(p.Canvas, p.Camera), p.Frame()
	for i := range f.Items {
		pen.joint(p.game.Schema, f, &f.Items[i], p.SeatColour(f.Items[i].Owner))
	}
}

// joints draws those of the collision layer.
func (p pen) joints() {
	s, pen := p.config.Game.Schema, newShapePen(p.c, p.camera)
	for i := range p.frame.Items {
		it := &p.frame.Items[i]
		if !s.Kinds[it.Kind].Joint {
			continue
		}
		body, other := bodiesOf(it)
		if !p.config.hidden(p.frame, body) && !p.config.hidden(p.frame, other) {
			pen.joint(s, p.frame, it, shapeColour)
		}
	}
}

func bodiesOf(joint *core.Item) (body, other schema.ID) {
	return schema.ID(joint.Values[schema.JointB]), schema.ID(joint.Values[schema.JointA])
}

// joint draws an item if it is a joint: a line between its ends, and a pin at each. A pin in a body has a faint arm to that
// body's middle, and one in the world sits on a square.
func (p *shapePen) joint(s *schema.Schema, f *core.Frame, it *core.Item, colour paint.Colour) {
	onBody, onOther, ok := it.Ends(s, f.Items)
	if !ok || p.triangles <= 0 {
		return
	}
	before := p.c.Triangles()
	body, other := bodiesOf(it)
	p.segment(onBody, onOther, 2, colour)
	p.pin(onOther, f.Item(other), colour)
	p.pin(onBody, f.Item(body), colour)
	p.triangles -= p.c.Triangles() - before
}

// pin draws one end of a joint. The body is nil for the world.
func (p *shapePen) pin(end core.Point, body *core.Item, colour paint.Colour) {
	const radius, plate = 3.5, 11
	if body != nil {
		p.segment(end, body.At(), 1, colour.Fade(0.45))
	}
	at := p.camera.ToCanvas(end.X, end.Y)
	if !p.camera.Area.Inset(-plate, -plate).Holds(at) {
		return
	}
	if body == nil {
		p.c.Box(at, plate, plate, 0, 0, 0, colour.Fade(0.6))
	}
	p.c.Disc(at, radius, paint.Night)
	p.c.Ring(at, radius, 1.5, colour)
}

// segment draws a line in the world, unless it is too short to see or out of view.
func (p *shapePen) segment(from, to core.Point, width float64, colour paint.Colour) {
	a, b := p.camera.ToCanvas(from.X, from.Y), p.camera.ToCanvas(to.X, to.Y)
	box := paint.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(a.X - b.X), H: math.Abs(a.Y - b.Y)}
	shown := box.Inset(-width, -width).Intersect(p.camera.Area)
	if box.W+box.H > 1 && shown.W > 0 && shown.H > 0 {
		p.c.Line(a, b, width, colour)
	}
}
