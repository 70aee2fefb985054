package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

const jointColour = paint.Amber

// joints draws each joint of the frame: a ring at each end, a line between the two, and a dashed arm from each to the middle
// of its body. An end that is tied to the world is a square.
func (p pen) joints() {
	s := p.config.Game.Schema
	for i := range p.frame.Items {
		joint := &p.frame.Items[i]
		onBody, onOther, ok := joint.Ends(s, p.frame.Items)
		body, other := schema.ID(joint.Values[schema.JointB]), schema.ID(joint.Values[schema.JointA])
		if !ok || p.hidden(p.frame, body) || p.hidden(p.frame, other) {
			continue
		}
		if onBody.Dist(onOther) > apart {
			p.c.Line(p.at(onBody), p.at(onOther), 1.5, jointColour)
		}
		p.jointEnd(onOther, other)
		p.jointEnd(onBody, body)
	}
}

func (p pen) jointEnd(end core.Point, id schema.ID) {
	at := p.at(end)
	body := p.frame.Item(id)
	if body == nil {
		p.c.Box(at, 11, 11, 0, 0, 0, jointColour.Fade(0.6))
		return
	}
	if body.At().Dist(end) > apart {
		p.c.Dashes(at, p.at(body.At()), 1, 3, jointColour.Fade(0.7))
	}
	p.c.Disc(at, 3.5, paint.Night)
	p.c.Ring(at, 4, 1.5, jointColour)
}
