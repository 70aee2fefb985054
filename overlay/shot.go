package overlay

import (
	"cmp"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

const reallyColour = paint.Amber

// Side says whose picture a shot is explained over.
type Side uint8

// The sides. Of several pictures that stand together, each marks only the places that it is there to show.
const (
	AllSides     Side = iota // the only picture: each target as the shooter saw it, as it was judged, and where it really was
	ShootersSide             // as the shooter saw it
	ServersSide              // as it was judged, and where it really was
	TargetsSide              // as it was judged, and where the frame has its own player
)

// DrawShot explains one shot over the picture of a frame: its ray or other shape, and the places of each target, with its
// name. The labels keep clear of the frame's bodies.
func (o *Overlay) DrawShot(c *paint.Canvas, camera paint.Camera, f *core.Frame, shot *core.Shot, side Side) {
	p := shotPen{pen: o.newPen(c, camera, f), shot: shot, words: o.narrator(f)}
	wasSeen := shot.Seen.From != shot.Seen.To
	p.showsSeen = wasSeen && (side == AllSides || side == ShootersSide)
	p.showsJudged = fired(shot.Verdict) && (side != ShootersSide || !wasSeen)
	p.showsReally = p.showsJudged && (side == AllSides || side == ServersSide)
	p.rivals = p.marked()
	c.Clip(camera.Area, func() {
		p.drawPlaces()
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
			if side == TargetsSide {
				p.labelOwnPlace(cmp.Or(judged, seen))
			}
		}
	})
}

// shotPen draws one shot.
type shotPen struct {
	pen
	shot                                *core.Shot
	words                               core.Narrator
	showsSeen, showsJudged, showsReally bool
}

func (p shotPen) drawPlaces() {
	asSeen, asJudged := targetPoses(p.shot)
	if !p.showsSeen {
		asSeen = nil
	}
	if p.showsJudged {
		p.trace(withOnly(p.shot.Verdict.Trace, asJudged), false, judgedColour)
	}
	if p.showsSeen || !p.showsJudged { // a shot that was not fired has no other line
		p.trace(withOnly(p.shot.Seen, asSeen), true, seenColour)
	}
	for _, judged := range asJudged {
		if p.showsReally && movedOn(&judged) {
			really := core.Spot{At: judged.Now, Angle: judged.Angle}
			p.outline(p.shape(judged.ID, judged.Kind), really, false, reallyColour)
			p.c.Arrow(p.at(judged.At), p.at(judged.Now), 1.5, reallyColour)
		}
	}
}

// targetPoses returns a shot's targets as the shooter saw them, and as the server judged them.
func targetPoses(shot *core.Shot) (asSeen, asJudged []core.Pose) {
	for seen, judged := range shot.Targets() {
		if seen != nil {
			asSeen = append(asSeen, *seen)
		}
		if judged != nil {
			asJudged = append(asJudged, *judged)
		}
	}
	return asSeen, asJudged
}

// marked returns the places at which the picture has a player, or the outline of a target.
func (p shotPen) marked() (places []paint.Point) {
	for i := range p.frame.Items {
		it := &p.frame.Items[i]
		if p.config.Game.Schema.Kinds[it.Kind].Role == schema.Avatar && !p.config.hidden(p.frame, it.ID) {
			places = append(places, p.at(it.At()))
		}
	}
	for seen, judged := range p.shot.Targets() {
		if seen != nil && p.showsSeen {
			places = append(places, p.at(seen.At))
		}
		if judged != nil && p.showsJudged {
			places = append(places, p.at(judged.At))
		}
		if p.showsReally && movedOn(judged) {
			places = append(places, p.at(judged.Now))
		}
	}
	return places
}

// fired reports whether a verdict has come, and is no refusal.
func fired(v *core.Verdict) bool { return v != nil && v.Refusal == "" }

// movedOn reports whether a target was really somewhere else than where it was judged. The target may be nil.
func movedOn(judged *core.Pose) bool {
	return judged != nil && !judged.Gone && judged.Now.Dist(judged.At) > apart
}

// point labels a place of a body with its name and some more words.
func (p shotPen) point(body *core.Pose, words string, at core.Point, colour paint.Colour) {
	name := p.words.Body(body)
	isName := p.config.Game.Schema.Kinds[body.Kind].Role == schema.Avatar && body.Owner != p.words.Reader
	if !isName {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	radius := min(reachOf(p.shape(body.ID, body.Kind))*p.camera.Zoom, p.labelGap())
	p.pointAt(name+words, p.at(at), radius, colour)
}

// labelTarget names the places of a shot's target. Either pose may be nil.
func (p shotPen) labelTarget(seen, judged *core.Pose) {
	if !p.showsSeen {
		seen = nil
	}
	if !p.showsJudged {
		judged = nil
	}
	shooter := p.frame.Status.Seat
	if p.shot.Verdict != nil {
		shooter = p.shot.Verdict.Shooter
	}
	onScreen := " on " + p.words.Whose(shooter) + " screen"
	same := seen != nil && judged != nil && seen.At.Dist(judged.At) <= apart
	switch {
	case same && !movedOn(judged) && !judged.Gone:
		p.point(judged, onScreen+" and on the server", judged.At, judgedColour)
	case same:
		p.point(judged, onScreen+", and as judged", judged.At, judgedColour)
	case judged != nil:
		p.point(judged, " as judged", judged.At, judgedColour)
	}
	if seen != nil && !same {
		p.point(seen, onScreen, seen.At, seenColour)
	}
	if p.showsReally && movedOn(judged) {
		p.point(judged, " by then, "+core.Length(judged.Now.Dist(judged.At))+" away", judged.Now, reallyColour)
	}
}

// labelOwnPlace names a target where its own player's screen draws it, if the frame is of that screen.
func (p shotPen) labelOwnPlace(target *core.Pose) {
	it := p.frame.Item(target.ID)
	if it != nil && it.Life == target.Life && target.Owner != 0 && p.frame.Status.IsLocal(target.Owner) {
		p.point(target, " on this screen", it.At(), predictedColour)
	}
}

// withOnly returns a copy of a trace that has other poses.
func withOnly(t core.Trace, poses []core.Pose) *core.Trace {
	t.Poses = poses
	return &t
}
