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

// DrawCallouts draws callouts over the picture of a frame. Each has a ring of its own size around it, so that two on one spot
// can be told apart. A line joins the ring to the label, which keeps clear of other labels and of the frame's bodies.
func (o *Overlay) DrawCallouts(c *paint.Canvas, camera paint.Camera, f *core.Frame, callouts ...Callout) {
	p := o.newPen(c, camera, f)
	c.Clip(camera.Area, func() {
		p.scaleBar()
		p.reserveBodies()
		rings := make([]float64, len(callouts))
		for i, m := range callouts {
			shape := p.shape(m.ID, m.Kind)
			p.outline(shape, m.Spot, m.Dashed, m.Colour)
			cross(c, p.at(m.Spot.At), 3.5, m.Colour)
			rings[i] = reachOf(shape)*camera.Zoom + 7*float64(i+1)
			c.Ring(p.at(m.Spot.At), rings[i], 2.5, m.Colour)
			p.reserved = append(p.reserved, paint.Around(p.at(m.Spot.At), 2*rings[i]+16, 2*rings[i]+16))
		}
		c.Layer()
		for i, m := range callouts {
			p.pointAt(m.Label, p.at(m.Spot.At), rings[i], m.Colour)
		}
	})
}
