package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file writes what an inquiry found into a shot's verdict, after the rules have judged the shot.

// conclude completes a verdict once the rules have set its trace.
func (v *pull) conclude(sim *simulation) {
	t := &v.Trace
	if v.launched.ID != 0 && t.From == t.To {
		v.Projectile = v.launched.ID
		t.Poses = []core.Pose{v.launched}
		v.judgeInPresent()
		return
	}
	if !v.AnswersPull() {
		return
	}
	v.Projectile = 0 // the rules have cast a ray, whatever else was spawned
	_, traced := sim.model.(core.Tracer)
	if v.by.bot && traced {
		v.seen = *t // it aims at the present
	}
	if t.Form != core.FormRay {
		v.concludeForm(sim)
		return
	}
	v.ViewKnown = v.Refusal == "" && (v.seenMiss || v.seen.From != v.seen.To || v.seen.Hit != 0)
	v.SeenHit = v.seen.HitAvatar()
	counted := t.HitAvatar() || t.Hit == v.seen.Hit
	switch {
	case hitTarget(sim.game.Schema, &v.seen):
		v.Target = v.seen.Hit
		if !counted {
			v.Upset = v.lost.why
		}
	case t.HitAvatar() && v.lucky:
		v.Upset = core.WhyRewindLimit
	}
	if v.fallen != nil && t.HitAvatar() && v.Upset == core.WhyUnknown {
		v.Upset = core.WhyRefused // as it would have been, but for the trade
	}
	if target := v.lost.judged; target != nil && !t.HitAvatar() && t.Pose(target.ID) == nil {
		t.Poses = append(t.Poses, *target)
	}
	v.noteContested(sim)
	sim.followPoses(t.Poses, v.Tick-1)
	sim.followPoses(v.seen.Poses, v.Tick-1)
}

// noteContested has a shot at the contested prop judged as one, rather than as a miss of some player, unless a
// cause has been found for its loss.
func (v *pull) noteContested(sim *simulation) {
	const near = 2.5 // from the ray to its middle
	t := &v.Trace
	kinds := sim.game.Schema.Kinds
	before := sim.history.at(v.Tick - 1).Entities
	i := slices.IndexFunc(before, func(e schema.Entity) bool { return kinds[e.Kind].Contested })
	if i < 0 || v.Refusal != "" || t.HitAvatar() || v.Upset != core.WhyUnknown {
		return
	}
	pose := t.Pose(before[i].ID)
	if pose == nil {
		pose = new(poseOf(sim.game.Schema, &before[i]))
	}
	switch {
	case t.Hit == pose.ID:
		v.Upset = core.WhyPropHit
	case (t.Gap(pose.At) < near || t.Pose(pose.ID) != nil) && !v.SeenHit:
		v.Upset = core.WhyPropMissed
		if t.Pose(pose.ID) == nil {
			t.Poses = append(t.Poses, *pose)
		}
	}
}
