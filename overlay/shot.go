package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

const reallyColour = paint.Amber

// DrawShot explains one shot over the picture of a frame: its ray or other shape, and each target where the shooter saw it,
// where the server judged it, and where it really was by then. The labels keep clear of the frame's bodies.
func (o *Overlay) DrawShot(c *paint.Canvas, camera paint.Camera, f *core.Frame, shot *core.Shot) {
	p := o.newPen(c, camera, f)
	var asSeen, asJudged []core.Pose
	for seen, judged := range shot.Targets() {
		if seen != nil {
			asSeen = append(asSeen, *seen)
		}
		if judged != nil {
			asJudged = append(asJudged, *judged)
		}
	}
	c.Clip(camera.Area, func() {
		if fired(shot.Verdict) {
			p.trace(withOnly(shot.Verdict.Trace, asJudged), false, judgedColour)
		}
		if shot.Seen.From != shot.Seen.To {
			p.trace(withOnly(shot.Seen, asSeen), true, seenColour)
		}
		for _, judged := range asJudged {
			if movedOn(&judged) {
				really := core.Spot{At: judged.Now, Angle: judged.Angle}
				p.outline(p.shape(judged.ID, judged.Kind), really, false, reallyColour)
				c.Arrow(p.at(judged.At), p.at(judged.Now), 1.5, reallyColour)
			}
		}
		p.scaleBar()
		p.reserveBodies()
		p.reserveTrace(&shot.Seen)
		p.reserveRay(&shot.Seen)
		if shot.Verdict != nil {
			p.reserveTrace(&shot.Verdict.Trace)
			p.reserveRay(&shot.Verdict.Trace)
		}
		c.Layer()
		for seen, judged := range shot.Targets() {
			p.labelTarget(seen, judged)
		}
	})
}

// fired reports whether a verdict has come, and is no refusal.
func fired(v *core.Verdict) bool { return v != nil && v.Refusal == "" }

// movedOn reports whether a target was really somewhere else than where it was judged. The target may be nil.
func movedOn(judged *core.Pose) bool {
	return judged != nil && !judged.Gone && judged.Now.Dist(judged.At) > apart
}

// labelTarget names the places of a shot's target. Either pose may be nil.
func (p pen) labelTarget(seen, judged *core.Pose) {
	point := func(text string, body *core.Pose, at core.Point, colour paint.Colour) {
		radius := min(reachOf(p.shape(body.ID, body.Kind))*p.camera.Zoom, p.labelGap())
		p.pointAt(text, p.at(at), radius, colour)
	}
	same := seen != nil && judged != nil && seen.At.Dist(judged.At) <= apart
	switch {
	case same && !movedOn(judged) && !judged.Gone:
		point("seen, judged and really here", judged, judged.At, judgedColour)
	case same:
		point("seen and judged", judged, judged.At, judgedColour)
	case judged != nil:
		point("judged", judged, judged.At, judgedColour)
	}
	if seen != nil && !same {
		point("seen", seen, seen.At, seenColour)
	}
	if movedOn(judged) {
		point("really, by then", judged, judged.Now, reallyColour)
	}
}

// withOnly returns a copy of a trace that has other poses.
func withOnly(t core.Trace, poses []core.Pose) *core.Trace {
	t.Poses = poses
	return &t
}
