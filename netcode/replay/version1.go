package replay

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Version 1 kept no reasons for verdicts. This file works out those that follow from what it did keep.

// inferWalled tells a ray that met a wall from one that ran out, whose length is its range, and so a round number.
func inferWalled(t *core.Trace) bool {
	const round, precision = 0.5, 0.002
	return t.Hit == 0 && math.Abs(math.Remainder(t.From.Dist(t.To), round)) > precision
}

// inferFromServer goes by a ray through the picture that the shooter claimed. That has the shooter and the players near
// them where they really were, so it tells of the shooter's own view only if they cannot have seen those elsewhere.
// before is the chunk's rows up to the shot's.
func inferFromServer(s *core.ShotRecord, before []*core.Record) {
	const nudged = 0.3 // metres by which an unseen contact may have moved the ray
	v, seen := s.Verdict, &s.Seen
	if v.Refusal != "" || seen.From == seen.To {
		return
	}
	nearest := seen.Pose(seen.Nearest)
	if v.Asked() > 0 && !seen.HitAvatar() &&
		(mayBeKnocked(v, before) || nearest != nil && (seen.Miss < nudged || nearest.Weight > 0 && seen.Threatens(nearest))) {
		return
	}
	target := noteView(v, seen)
	switch {
	case target != nil && !v.Trace.HitAvatar() && target.Gone:
		v.Upset = core.WhyGone
	case v.SeenHit != v.Trace.HitAvatar() && v.Judged != v.Claimed:
		v.Upset = core.WhyRewindLimit
	}
}

// mayBeKnocked reports whether the rows fail to rule out a hit on the shooter that they had not yet seen in full.
func mayBeKnocked(v *core.Verdict, rows []*core.Record) bool {
	const easing, most = 12, 256 // ticks; shots to look at
	since := schema.Tick(v.Claimed) - easing
	looked := 0
	for _, row := range slices.Backward(rows) {
		if row.State.Tick < since {
			return false
		}
		for _, other := range row.Shots {
			looked++
			if looked > most {
				return true
			}
			if other.Verdict == nil {
				break // it has not been read yet
			}
			hit := other.Verdict.Trace.Pose(other.Verdict.Trace.Hit)
			if hit != nil && hit.Owner == v.Shooter {
				return true
			}
		}
	}
	return true
}

// inferFromClient compares the player's own view with the verdict, and names a cause if there is only one candidate.
func inferFromClient(s *core.Shot) {
	const slight = 0.05 // metres; a tick of recoil is less
	v := s.Verdict
	if !s.Own || v.Refusal != "" || s.Seen.From == s.Seen.To {
		return
	}
	target := noteView(v, &s.Seen)
	if target == nil || v.Trace.HitAvatar() {
		return
	}
	judged := v.Trace.Pose(target.ID)
	clamped := v.Judged != v.Claimed
	knocked := s.Seen.From.Dist(v.Trace.From) > slight
	moved := judged == nil || judged.At.Dist(target.At) > slight
	switch {
	case s.Lapsed:
		v.Upset = core.WhyGone
	case clamped && !knocked && target.Weight == 0:
		v.Upset = core.WhyRewindLimit
	case knocked && !moved && !clamped:
		v.Upset = core.WhyKnocked
	case moved && !knocked && !clamped && target.Weight > 0:
		v.Upset = core.WhyDodged
	}
}

// noteView gives a verdict the result in the shooter's view, and returns the player who was hit there, or nil.
func noteView(v *core.Verdict, seen *core.Trace) *core.Pose {
	v.ViewKnown = true
	v.SeenHit = seen.HitAvatar()
	if !v.SeenHit {
		return nil
	}
	v.Target = seen.Hit
	return seen.Pose(seen.Hit)
}
