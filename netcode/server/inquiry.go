package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file finds out why a shot that hit on its shooter's screen did not count, by asking what would have happened
// otherwise. A cause is named only if the shot hits once that has been taken away. A shot's target is a player, or the
// contested prop.

// finding is what the pictures of a pull show, before the rules have judged it.
type finding struct {
	seen core.Trace // in the shooter's own view; empty if that is not known
	// seenMiss says that it missed there, by the shooter's word, even if the ray is not known.
	seenMiss bool
	// unconfirmed says that the shooter gave word of a hit which the server could not rebuild. Their view is then not known.
	unconfirmed bool

	lost  loss // of the target that a ray was seen to hit
	lucky bool // it would have missed had it not been clamped

	inquired bool   // into a hit that is no ray
	losses   []loss // of each of the victims in seen
}

// inquiry casts one shot through pictures.
type inquiry struct {
	*pull
	tracer  core.Tracer
	schema  *schema.Schema
	sim     *simulation
	prop    *propEvidence
	scratch *[]core.Item
}

// inquire looks into each shot of this tick. It must run before the rules change the state.
func (l *lagCompensator) inquire(sim *simulation, prop *propEvidence) {
	tracer, ok := sim.model.(core.Tracer)
	for _, v := range l.pulls {
		oldest := float64(sim.state.Tick) - float64(len(sim.history.states)-2)
		if !ok || v.Kind() != core.VerdictRay || v.by.bot || v.Claimed < oldest {
			continue
		}
		q := inquiry{v, tracer, sim.game.Schema, sim, prop, &l.altered}
		l.judged = q.inView(append(l.judged[:0], l.picture(&v.Verdict, v, sim)...))
		v.inquired = q.isForm(l.judged)
		if l.config.MaxRewind > 0 && !v.view.NoRewind {
			l.judged = l.asSeen(q, v, l.judged)
		}
		l.asked = append(l.asked[:0], l.judged...)
		if v.Judged != v.Claimed {
			free := *v
			free.Judged = min(v.Claimed, float64(v.Tick-1))
			free.predicted = false
			free.prediction = nil
			free.sources.Past = aroundJudged(&free.Verdict)
			free.sightings = nil
			l.asked = q.inView(append(l.asked[:0], l.picture(&free.Verdict, &free, sim)...))
			l.asked = l.asSeen(q, &free, l.asked)
		}
		if v.inquired {
			q.lookAtForm(l.asked)
			q.blameEach(l.judged, l.asked)
			continue
		}
		q.look(l.asked)
		if !hitTarget(q.schema, &v.seen) {
			v.lucky = !v.unconfirmed && q.missesUnclamped(l.asked)
		} else if seen := v.seen.Pose(v.seen.Hit); seen != nil {
			v.lost = q.blame(seen, l.judged, l.asked)
		}
	}
}

// asSeen brings the picture of a shot toward its shooter's account, if their results differ. It reuses the items.
func (l *lagCompensator) asSeen(q inquiry, v *pull, items []core.Item) []core.Item {
	if !q.disputed(items) {
		return items
	}
	l.grantSightings(v, items, q.sim)
	return q.inView(append(items[:0], l.picture(&v.Verdict, v, q.sim)...))
}

// disputed reports whether a picture gives any target another result than the shooter says that their screen did.
func (q inquiry) disputed(items []core.Item) bool {
	said := &q.account
	if !said.Given || said.Shaped != q.inquired {
		return false
	}
	trace := q.cast(items)
	if q.inquired {
		return slices.ContainsFunc(said.Sighted(), func(s protocol.Sighting) bool { return s.Hit != trace.Strikes(s.ID) })
	}
	return trace.Form == core.FormRay && said.Target != 0 && said.Hit != trace.Strikes(said.Target)
}

// missesUnclamped reports whether the shot was clamped, and would have hit no player at the time that it claimed.
func (q inquiry) missesUnclamped(asked []core.Item) bool {
	if q.Judged == q.Claimed {
		return false
	}
	trace := q.cast(asked)
	return !trace.HitAvatar()
}

// isTarget reports whether a kind of body is one that shots are meant for.
func isTarget(s *schema.Schema, kind uint8) bool {
	return s.Kinds[kind].Role == schema.Avatar || s.Kinds[kind].Contested
}

// hitContested reports whether a ray ended on the contested prop.
func hitContested(s *schema.Schema, t *core.Trace) bool {
	hit := t.Pose(t.Hit)
	return hit != nil && s.Kinds[hit.Kind].Contested
}

// hitTarget reports whether a ray ended on a player, or on the contested prop.
func hitTarget(s *schema.Schema, t *core.Trace) bool { return t.HitAvatar() || hitContested(s, t) }

// cast sends the shot through a copy of a picture, with changes.
func (q inquiry) cast(items []core.Item, changes ...func(*core.Item) (keep bool)) core.Trace {
	altered := (*q.scratch)[:0]
next:
	for _, it := range items {
		altered = append(altered, it)
		for _, change := range changes {
			last := len(altered) - 1
			keep := change(&altered[last])
			if !keep {
				altered = altered[:last]
				continue next
			}
		}
	}
	*q.scratch = altered
	trace := q.tracer.Trace(altered, q.Shooter, q.Input)
	_ = message.Mend(q.schema, &trace) // the room tells of such faults in the traces that count
	return trace
}

// blame finds why the judged picture gives no hit on a target that the shooter saw struck, if it does not.
func (q inquiry) blame(seen *core.Pose, judged, asked []core.Item) (found loss) {
	hits := func(items []core.Item, changes ...func(*core.Item) bool) bool {
		trace := q.cast(items, changes...)
		return trace.Strikes(seen.ID)
	}
	targetAsSeen := func(it *core.Item) bool { return it.ID != seen.ID || q.targetAsSeen(it) }
	actual := q.cast(judged)
	blocker := blockerOf(&actual, seen.ID)
	if i := slices.IndexFunc(judged, func(it core.Item) bool { return it.ID == seen.ID && it.Life == seen.Life }); i >= 0 {
		found.judged = new(*seen)
		found.judged.At = judged[i].At()
		found.judged.Weight = judged[i].Weight
	}
	switch {
	case picture.Body(q.sim.history.at(q.Tick-1), seen) == nil:
		found.why = core.WhyGone
	case !slices.ContainsFunc(asked, func(it core.Item) bool { return it.ID == seen.ID }):
		found.why = core.WhyDodged // out of sight, and any more would tell where to
	case actual.Strikes(seen.ID):
		found.why = core.WhyUnknown // if it misses all the same, the rules have gone by another picture
	case q.Judged != q.Claimed && hits(asked):
		found.why = core.WhyRewindLimit
	case hits(judged, q.shooterAsSeen):
		found.why = core.WhyKnocked
	case hits(asked, targetAsSeen):
		found.why = core.WhyDodged
	case blocker != 0 && hits(judged, func(it *core.Item) bool { return it.ID != blocker }):
		found.why = core.WhyBlocked
	default:
		found.why = q.larger(q.cast(asked), seen, asked)
	}
	return found
}

// blockerOf returns the body that may have kept a shot from a target, or zero.
func blockerOf(t *core.Trace, target schema.ID) schema.ID {
	if t.Form == core.FormRay {
		return t.Hit
	}
	if p := t.Pose(target); p != nil {
		return p.Blocker
	}
	return 0
}

// larger names the greater of two causes that each would have been enough. With both taken away the shot hits: that is
// the shooter's own view.
func (q inquiry) larger(unclamped core.Trace, seen *core.Pose, asked []core.Item) core.Why {
	const slight = 0.01
	knock := unclamped.From.Dist(q.seen.From)
	dodge := 0.0
	if i := slices.IndexFunc(asked, func(it core.Item) bool { return it.ID == seen.ID }); i >= 0 {
		dodge = asked[i].At().Dist(seen.At)
	}
	switch {
	case max(knock, dodge) < slight && blockerOf(&unclamped, seen.ID) != 0:
		return core.WhyBlocked
	case max(knock, dodge) < slight:
		return core.WhyUnknown
	case knock > dodge:
		return core.WhyKnocked
	}
	return core.WhyDodged
}
