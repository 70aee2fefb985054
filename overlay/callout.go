package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Callout is the outline of an entity at some spot, with a label.
type Callout struct {
	ID     schema.ID
	Kind   uint8
	Spot   core.Spot
	Label  string
	Colour paint.Colour
	Dashed bool
}

// DrawCallouts draws callouts over the picture of a frame. The labels keep clear of each other, and of the frame's bodies.
func (o *Overlay) DrawCallouts(c *paint.Canvas, camera paint.Camera, f *core.Frame, callouts ...Callout) {
	p := o.newPen(c, camera, f)
	c.Clip(camera.Area, func() {
		p.scaleBar()
		p.reserveBodies()
		for _, m := range callouts {
			shape := p.shape(m.ID, m.Kind)
			p.outline(shape, m.Spot, m.Dashed, m.Colour)
			cross(c, p.at(m.Spot.At), 3.5, m.Colour)
			p.reserve(shape, m.Spot.At)
		}
		c.Layer()
		for _, m := range callouts {
			p.label(m.Label, p.at(m.Spot.At), m.Colour, 1)
		}
	})
}
