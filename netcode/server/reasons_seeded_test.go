package server_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// untrue returns what is false in the reason given for a shot, or "". It goes by what the shooter's client really drew,
// which the server never has, and by the server's state just before the shot.
func untrue(w *game.World, shot *netcode.Shot, before *schema.State) string {
	v, seen := shot.Verdict, shot.SeenHit()
	if v.Impact && isHook(v) {
		return untrueOfHook(v)
	}
	if v.Projectile != 0 {
		return untrueOfGrenade(w, v)
	}
	if why := v.Why(); why != core.WhyHit && why != core.WhyRefused && !v.Trace.HitAvatar() && v.ViewKnown && v.SeenHit != (seen != nil) {
		return "what the shooter saw"
	}
	// hits casts the shot from a point, with nobody in the arena but the player who was seen hit.
	hits := func(from netcode.Point, target *netcode.Pose) bool {
		if target == nil {
			return false
		}
		items := []netcode.Item{{ID: 1, Kind: target.Kind, Owner: v.Shooter}, {ID: target.ID, Kind: target.Kind, Owner: target.Owner}}
		copy(items[0].Values[:], []float64{from.X, from.Y})
		copy(items[1].Values[:], []float64{target.At.X, target.At.Y})
		return w.Trace(items, v.Shooter, v.Input).Hit == target.ID
	}
	var judged *netcode.Pose
	if seen != nil {
		judged = v.Trace.Pose(seen.ID)
	}
	from, to := physics.Vec(v.Trace.From), physics.Vec(v.Trace.To)
	onward := to.Sub(from).Unit()
	// beyond reports whether a player is behind the end of a ray, and within so many metres of its line.
	beyond := func(end physics.Vec, within float64) bool {
		way := end.Sub(from).Unit()
		return slices.ContainsFunc(v.Trace.Poses, func(p netcode.Pose) bool {
			off := physics.Vec(p.At).Sub(end)
			return p.Owner != 0 && off.Dot(way) > 0 && math.Abs(off.Cross(way)) < within
		})
	}
	someoneBeyond := seen != nil || beyond(to, 1+level.PlayerRadius)
	for _, ray := range v.Trace.Rays { // a spread's own end is its whole reach, whatever stops its rays
		someoneBeyond = someoneBeyond || ray.Hit == v.Trace.Hit && beyond(physics.Vec(ray.To), level.PlayerRadius+0.01)
	}

	holds := false
	switch v.Why() {
	case core.WhyHit:
		target := v.Trace.Pose(v.Trace.Hit)
		holds = hits(v.Trace.From, target) && before.Find(target.ID) != nil
	case core.WhyUnknown:
		holds = seen != nil && !v.ViewKnown // the server could not confirm the hit, and says no more
	case core.WhyRefused:
		holds = from == to
	case core.WhyWide:
		nearest := v.Trace.Pose(v.Trace.Nearest)
		holds = !v.Trace.HitAvatar() && seen == nil && !hits(v.Trace.From, nearest)
	case core.WhyShort:
		nearest := v.Trace.Pose(v.Trace.Nearest)
		holds = seen == nil && v.Trace.From.Dist(nearest.At) > from.Dist(to) && !hits(v.Trace.From, nearest)
	case core.WhyWall:
		holds = v.Trace.Hit == 0 && w.Reach(from, to.Add(onward.Scale(0.05)), 0) < 1 && someoneBeyond
	case core.WhyBlocked:
		holds = v.Trace.Hit != 0 && !v.Trace.HitAvatar() && someoneBeyond
	case core.WhyGone:
		if v.Trace.HitAvatar() {
			seen = v.Trace.Pose(v.Trace.Hit)
		}
		holds = seen != nil && (before.Find(seen.ID) == nil || before.Find(seen.ID).Life != seen.Life)
	case core.WhyRewindLimit:
		holds = v.Judged != v.Claimed && (seen.Weight > 0 || hits(v.Trace.From, seen))
	// For these two, either the shot hits without the cause, or the cause alone is enough to make it miss.
	case core.WhyDodged:
		holds = (judged == nil || judged.At.Dist(seen.At) > 0.005) && (hits(v.Trace.From, seen) || !hits(shot.Seen.From, judged))
	case core.WhyKnocked:
		holds = shot.Seen.From.Dist(v.Trace.From) > 0.005 && (hits(shot.Seen.From, judged) || !hits(v.Trace.From, seen))
	}
	if !holds {
		return "the cause"
	}
	return ""
}

func isHook(v *netcode.Verdict) bool {
	projectile := v.Trace.Pose(v.Projectile)
	return projectile != nil && game.New().Schema.Kinds[projectile.Kind].Name == "hook"
}

// untrueOfHook takes the verdict on a hook's end, whose line runs from the thrower to where it caught.
func untrueOfHook(v *netcode.Verdict) string {
	const grip = level.PlayerRadius + 1 // with the hook's own margin, and what both move in a tick
	caught := v.Trace.Pose(v.Trace.Hit)
	holds := false
	switch v.Why() {
	case core.WhyHit:
		holds = v.Trace.HitAvatar() && caught.At.Dist(v.Trace.To) <= grip
	case core.WhyBlocked:
		holds = caught != nil && !v.Trace.HitAvatar()
	case core.WhySpent:
		holds = v.Trace.Hit == 0
	case core.WhyGone:
		holds = v.Trace.HitAvatar() && caught.Gone
	}
	if !holds {
		return "the hook"
	}
	return ""
}

func untrueOfGrenade(w *game.World, v *netcode.Verdict) string {
	from, to := physics.Vec(v.Trace.From), physics.Vec(v.Trace.To)
	holds := map[core.Why]bool{
		core.WhyLaunched: !v.Impact && v.Trace.Pose(v.Projectile) != nil,
		core.WhySpent:    v.Impact && v.Trace.Hit == 0,
		core.WhyHit:      v.Impact && from.Dist(to) <= game.BlastRadius && w.Reach(from, to, 0) == 1,
		core.WhyGone:     v.Impact && v.Trace.HitAvatar() && v.Trace.Pose(v.Trace.Hit).Gone,
	}
	if !holds[v.Why()] {
		return "the grenade"
	}
	return ""
}

func TestEveryReasonInSeededMatchesIsTrue(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	for name, c := range map[string]struct {
		over     string
		settings netcode.Settings
		common   core.Why
	}{
		"mobile":          {"mobile", netcode.Settings{}, core.WhyWall},
		"awful":           {"awful", netcode.Settings{}, core.WhyRefused},
		"no prediction":   {"mobile", netcode.Settings{NoPrediction: true}, core.WhyWide},
		"400 ms":          {"rtt=400ms", netcode.Settings{}, core.WhyDodged},
		"500 ms, clamped": {"rtt=500ms", netcode.Settings{NoLead: true}, core.WhyRewindLimit},
	} {
		for seed := uint64(1); seed <= *seeds; seed++ {
			t.Run(fmt.Sprint(name, " with seed ", seed), func(t *testing.T) {
				t.Parallel()
				before := map[uint64]*schema.State{}
				var last schema.State
				setup := arenatest.Setup{Seed: seed, Fog: true}
				nettest.OnTick(&setup.Server, func(room *netcode.Room, _ []netcode.Event, verdicts []*netcode.Verdict) {
					for _, v := range verdicts {
						before[v.ID] = &schema.State{Entities: slices.Clone(last.Entities)}
					}
					last.CopyFrom(room.State())
				})
				arenatest.Play(t, setup, func(t *testing.T, a *arena) {
					players := a.Pilots(8, netcode.ClientConfig{Settings: c.settings}, c.over)
					a.Run(40 * time.Second)
					for _, p := range players {
						for _, shot := range p.Shots {
							if !shot.Own {
								continue
							}
							if claim := untrue(a.Room.Model().(*game.World), &shot, before[shot.Verdict.ID]); claim != "" {
								t.Errorf("%q is wrong about %s: %+v, seen %+v", shot.Verdict.Why(), claim, *shot.Verdict, shot.Seen)
							}
						}
					}
					reasons := a.Report().Shots.Why
					t.Log(reasons)
					arenatest.Within(t, "verdicts that say "+c.common.String(), float64(reasons[c.common.String()]), 1, math.Inf(1))
				})
			})
		}
	}
}
