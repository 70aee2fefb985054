package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
)

// This file is the inquiry into a hit that is no ray, which goes target by target.

// loss is what the inquiry has found of one target that was struck in the shooter's own view.
type loss struct {
	why    core.Why   // for which the judged picture spares it, if it does
	judged *core.Pose // where that picture has it, or nil
}

// isForm reports whether the shooter's account and the model agree that the shot is no ray.
func (q inquiry) isForm(items []core.Item) bool {
	return q.account.Given && q.account.Shaped && q.cast(items).Form != core.FormRay
}

// lookAtForm rebuilds the shooter's own view, from the picture at the time that they claim and their account of it.
func (q inquiry) lookAtForm(asked []core.Item) {
	sighted := q.account.Sighted()
	for _, s := range sighted {
		if s.Hit {
			asked = q.withGhost(asked, s.ID)
		}
	}
	lacksHit := func(t *core.Trace) bool {
		return slices.ContainsFunc(sighted, func(s protocol.Sighting) bool { return s.Hit && !t.Strikes(s.ID) })
	}
	q.seen = q.cast(asked, q.shooterAsSeen, q.targetAsSeen)
	if lacksHit(&q.seen) {
		open := q.cast(asked, q.shooterAsSeen, q.targetAsSeen, q.withoutGuessed)
		if !lacksHit(&open) {
			q.seen = open
		}
	}
	q.unconfirmed = lacksHit(&q.seen)
	// Something that they predicted may have been in the way, so their word for a miss is always taken.
	for i := range q.seen.Poses {
		p := &q.seen.Poses[i]
		claimed := slices.ContainsFunc(sighted, func(s protocol.Sighting) bool { return s.ID == p.ID && s.Hit })
		if isTarget(q.schema, p.Kind) && !claimed {
			spare(&q.seen, p)
		}
	}
	q.seen.Rank()
}

// spare makes a body of a trace no victim. The rays that ended on it go on.
func spare(t *core.Trace, p *core.Pose) {
	p.Hits = 0
	t.Rays = slices.Clone(t.Rays) // copies of the trace share them
	for i, ray := range t.Rays {
		if ray.Hit == p.ID {
			t.Rays[i] = core.Ray{To: ray.Clear, Clear: ray.Clear}
		}
	}
}

// blameEach finds, for each target that the shooter saw struck, why the judged picture spares it, if it does.
func (q inquiry) blameEach(judged, asked []core.Item) {
	for seen := range q.seen.Victims() {
		q.losses = append(q.losses, q.blame(seen, judged, asked))
	}
}

// concludeForm completes a verdict whose trace is no ray.
func (v *pull) concludeForm(sim *simulation) {
	t := &v.Trace
	if v.seen.Form != t.Form || !v.by.bot && !v.inquired {
		v.seen = core.Trace{}
	}
	v.ViewKnown = v.Refusal == "" && v.seen.Form != core.FormRay && !v.unconfirmed
	n := 0
	for seen := range v.seen.Victims() {
		var found loss
		if n < len(v.losses) {
			found = v.losses[n]
		}
		n++
		if isTarget(sim.game.Schema, seen.Kind) {
			v.noteSeenHit(seen, found)
		}
	}
	t.Rank()
	visibility.SumUp(sim.game.Schema, &v.Verdict)
	sim.followPoses(t.Poses, v.Tick-1)
	sim.followPoses(v.seen.Poses, v.Tick-1)
}

// noteSeenHit marks a target in the verdict as struck in the shooter's view. It adds the target if the trace has left it out.
func (v *pull) noteSeenHit(seen *core.Pose, found loss) {
	t := &v.Trace
	if t.Pose(seen.ID) == nil {
		absent := *seen
		if found.judged != nil {
			absent = *found.judged
		}
		absent.Hits = 0
		t.Poses = append(t.Poses, absent)
	}
	p := t.Pose(seen.ID)
	p.SeenHit = true
	if p.Hits == 0 {
		p.Upset = found.why
	}
}
