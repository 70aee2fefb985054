package replay

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A shot is judged on what its shooter must have predicted, which is not quite what really happened. This file bends a
// reconstruction of their screen toward that, so that the ray meets what it is said to.

const (
	nudgeReach = 200 * time.Millisecond // before and after the shot
	// mostFired is more shots than a gun fires in the three chunks of a reconstruction, and bounds the work on a made-up file.
	mostFired = 32
)

type firedShot struct {
	core.ShotRecord
	tick   float64
	nudges []nudge // nil until they are needed
}

// nudge is the way from where the recorded states put a body to where the shooter had it.
type nudge struct {
	id schema.ID
	by core.Point
}

// firedNear returns the viewer's shots that bend the picture of a tick.
func (s *reconstruction) firedNear(tick float64) (near []*firedShot) {
	for i := range s.fired {
		shot := &s.fired[i]
		if math.Abs(tick-shot.tick) < s.Game.Ticks(nudgeReach) {
			near = append(near, shot)
			if shot.nudges == nil {
				shot.nudges = s.nudgesOf(shot)
			}
		}
	}
	return near
}

func (s *reconstruction) nudgesOf(shot *firedShot) []nudge {
	f := &core.Frame{}
	trace := &shot.Verdict.Trace
	nudges := []nudge{}
	lostOne := trace.Form != core.FormRay && shot.Verdict.Target != 0 && !trace.Strikes(shot.Verdict.Target)
	if shot.Verdict.SeenHit && (!trace.HitAvatar() || lostOne) {
		trace = &shot.Seen
	}
	s.describe(f, shot.tick)
	s.paintStates(f)
	for i := range f.Items {
		it := &f.Items[i]
		p := trace.Pose(it.ID)
		if p != nil && p.Life == it.Life {
			nudges = append(nudges, nudge{it.ID, core.Point{X: p.At.X - it.Values[0], Y: p.At.Y - it.Values[1]}})
		} else if it.IsAvatarOf(s.Game.Schema, s.as) {
			nudges = append(nudges, nudge{it.ID, shot.Drift})
		}
	}
	return nudges
}

func (s *reconstruction) nudge(f *core.Frame, shots []*firedShot) {
	for _, shot := range shots {
		share := 1 - math.Abs(f.Predicted-shot.tick)/s.Game.Ticks(nudgeReach)
		for _, n := range shot.nudges {
			if it := findItem(f.Items, n.id); it != nil {
				it.Values[0] += share * n.by.X
				it.Values[1] += share * n.by.Y
			}
		}
	}
}
