package server_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
)

// seenKick returns the football as the shooter's screen had it, if the shot hit it there. Otherwise it returns nil.
func seenKick(shot *netcode.Shot) *netcode.Pose {
	hit := shot.Seen.Pose(shot.Seen.Hit)
	if hit == nil || !game.New().Schema.Kinds[hit.Kind].Contested {
		return nil
	}
	return hit
}

func isLostKick(shot *netcode.Shot) bool {
	v := shot.Verdict
	return v.Refusal == "" && !v.Trace.HitAvatar() && v.Why() != core.WhyPropHit && seenKick(shot) != nil
}

func hasLostKickToDodge(p *player) bool {
	return slices.ContainsFunc(p.Shots, func(shot netcode.Shot) bool {
		return shot.Verdict.Why() == core.WhyDodged && isLostKick(&shot)
	})
}

// trueOfLostKick reports whether the reason holds for a shot that hit the football on its shooter's screen, and hit
// neither that nor a player on the server. It goes by what the shooter's client really drew.
func trueOfLostKick(w *game.World, shot *netcode.Shot, avatarKind uint8) bool {
	v, seen := shot.Verdict, seenKick(shot)
	judged := v.Trace.Pose(seen.ID)
	// hits casts the shot from a point, with nothing on the pitch but the ball.
	hits := func(from netcode.Point, ball *netcode.Pose) bool {
		items := []netcode.Item{{ID: 1, Kind: avatarKind, Owner: v.Shooter}, {ID: ball.ID, Kind: ball.Kind}}
		copy(items[0].Values[:], []float64{from.X, from.Y})
		copy(items[1].Values[:], []float64{ball.At.X, ball.At.Y})
		return w.Trace(items, v.Shooter, v.Input).Hit == ball.ID
	}
	if judged == nil {
		return false
	}
	// For a dodge or a knock, either the shot hits without the cause, or the cause alone is enough to make it miss.
	switch v.Why() {
	case core.WhyDodged:
		return judged.At.Dist(seen.At) > 0.005 && (hits(v.Trace.From, seen) || !hits(shot.Seen.From, judged))
	case core.WhyKnocked:
		return shot.Seen.From.Dist(v.Trace.From) > 0.005 && (hits(shot.Seen.From, judged) || !hits(v.Trace.From, seen))
	case core.WhyBlocked:
		return v.Trace.Hit != 0
	case core.WhyRewindLimit:
		return game.New().SightingIn(v.Input) == core.Sighting{}
	case core.WhyGone:
		return judged.Gone || judged.Life != seen.Life
	}
	return false
}

func TestFootballWideIsTrue(t *testing.T) {
	t.Parallel()
	var avatarKind uint8
	for game.New().Schema.Kinds[avatarKind].Name != "player" {
		avatarKind++
	}
	// Kicks are lost only on a link beyond the rewind limit, or with the techniques against that turned off.
	for over, settings := range map[string]netcode.Settings{"mobile": {NoWindUps: true, NoInputDelay: true}, "rtt=500ms": {}} {
		for seed := uint64(77); seed < 77+*seeds; seed++ {
			t.Run(fmt.Sprint(over, " with seed ", seed), func(t *testing.T) {
				arenatest.PlayFootball(t, arenatest.Setup{Seed: seed}, func(t *testing.T, a *arena) {
					players := a.Pilots(8, netcode.ClientConfig{Settings: settings}, over)
					a.Run(30 * time.Second)
					a.Await("a kick that is lost to a ball that was elsewhere", 5*time.Minute, func() bool {
						return slices.ContainsFunc(players, hasLostKickToDodge)
					})
					world, lost := a.Room.Model().(*game.World), map[string]int{}
					for _, p := range players {
						for _, shot := range p.Shots {
							v := shot.Verdict
							if !isLostKick(&shot) {
								continue
							}
							lost[v.Why().String()]++
							if !trueOfLostKick(world, &shot, avatarKind) {
								told := (&replay.Shot{Shot: shot}).Explain(game.New())
								t.Errorf("shot %d hit the ball on its shooter's screen, who is told %q: %+v, seen %+v", v.ID, told, *v, shot.Seen)
							}
						}
					}
					t.Log(lost)
					arenatest.Within(t, "lost kicks whose ball was elsewhere", float64(lost["dodged"]), 1, math.Inf(1))
				})
			})
		}
	}
}

func TestLostKickIsToldItsCause(t *testing.T) {
	const start = "Your kick hit the football on your screen, but on the server it "
	for want, c := range map[string]struct {
		settings netcode.Settings
		upset    func(a *arena, ada, bo *player)
	}{
		": the football was not where your screen showed it": {upset: func(a *arena, _, bo *player) {
			a.Rules.Shove(bo.Seat(), vec(0, 0), vec(0, 19))
		}},
		": your screen had you in the wrong place": {upset: func(a *arena, ada, _ *player) {
			a.Rules.Shove(ada.Seat(), vec(-2, 0), vec(0, 0))
		}},
		": it was judged against the football as the server had it, and not as you saw it": {
			settings: netcode.Settings{NoSight: true},
			upset:    func(a *arena, _, bo *player) { a.Rules.Shove(bo.Seat(), vec(0, 0), vec(0, 9)) },
		},
	} {
		t.Run(want, func(t *testing.T) {
			arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
				ada, bo := a.Enter("Ada", "rtt=280ms"), a.Enter("Bo", "lan")
				ada.Client.Configure(c.settings)
				a.Rules.Roll(vec(20, 10.5), vec(0, 0))
				a.Place(bo, vec(20, 9.2))
				a.Place(ada, vec(16, 10.5))
				c.upset(a, ada, bo)
				a.Run(100 * ms)
				shot := a.Fire(ada, vec(20, 10.5))
				got := shot.Verdict.Explain(game.New(), "", func(*netcode.Pose) string { return "Bo" })
				if seenKick(&shot) == nil || !strings.HasPrefix(got, start) || !strings.HasSuffix(got, want) {
					t.Errorf("got %q of a shot seen as %+v, want %q", got, shot.Seen, want)
				}
				if r := a.Report().Shots; r.SeenKicks != 1 || r.KicksConfirmed != 0 {
					t.Errorf("the report has %d seen kicks and %d confirmed, want 1 and 0", r.SeenKicks, r.KicksConfirmed)
				}
			})
		})
	}
}

// The ball is moved just before the pull, so the room does not grant the place that the pull claims for it.
func TestKickAtNothingDoesNotHideTheCauseOfACorrection(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		ada := a.Enter("Ada", "rtt=150ms")
		a.Rules.Roll(vec(30, 10.5), vec(0, 0))
		a.Place(ada, vec(10, 10.5))
		a.Rules.Roll(vec(30, 12), vec(0, 0))
		ada.Shoot(vec(15, 10.5))
		a.Run(40 * ms)
		// One snapshot then tells of both the pull and the inputs that were lost after it.
		ada.Tap = func(link.Direction, []byte) bool { return false }
		ada.Press(game.Input{Move: vec(0, 1)})
		a.Run(200 * ms)
		ada.Tap = nil
		a.Run(time.Second)
		if len(ada.Shots) != 1 || ada.Shots[0].Verdict.Refusal != "" {
			t.Fatalf("got the shots %+v, want one that fired", ada.Shots)
		}
		otherwise := func(c core.Correction) bool { return c.Cause != core.CauseInput }
		if len(ada.Corrections) == 0 || slices.ContainsFunc(ada.Corrections, otherwise) {
			t.Errorf("got the corrections %+v, want some, and all by input", ada.Corrections)
		}
	})
}

// Rink has a round post of 1.6 m, with its middle at 12, 4.4. Ada is knocked behind it, so the step ignores her sighting.
func TestKickFromBehindAWallIsToldOfTheKnock(t *testing.T) {
	setup := arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)[1:]}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada := a.Enter("Ada", "rtt=280ms")
		a.Rules.Roll(vec(13.7, 4.4), vec(0, 0))
		a.Place(ada, vec(10.6, 5.9))
		a.Rules.Shove(ada.Seat(), vec(0, -1.4), vec(0, 0))
		a.Run(100 * ms)
		shot := a.Fire(ada, vec(13.7, 5))
		got := shot.Verdict.Explain(game.New(), "", func(*netcode.Pose) string { return "Bo" })
		if seenKick(&shot) == nil || shot.Verdict.Why() != core.WhyKnocked || !strings.Contains(got, "a wall") {
			t.Errorf("got %q of a shot seen as %+v, want the wall and the knock in it", got, shot.Seen)
		}
	})
}

// Ada's screen is wrong about her place at each press, so the room would have to predict it for each that it took seriously.
func TestRefusedPressesDoNotCostTheNextKickItsSighting(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		ada := a.Enter("Ada", "rtt=280ms")
		a.Rules.Roll(vec(20, 10.5), vec(0, 0))
		a.Place(ada, vec(16, 11.5))
		ada.Shoot(vec(16, 15))
		for range 30 {
			a.Rules.Shove(ada.Seat(), vec(0, -0.06), vec(0, 0))
			a.Run(30 * ms)
			ada.Shoot(vec(20, 10.5))
		}
		a.Run(time.Second)
		fired := slices.DeleteFunc(slices.Clone(ada.Shots), func(s netcode.Shot) bool { return s.Verdict.Refusal != "" })
		if len(fired) != 2 || len(ada.Shots) < 25 {
			t.Fatalf("%d of %d presses fired, want 2 of at least 25", len(fired), len(ada.Shots))
		}
		kick := fired[1]
		arenatest.Within(t, "metres from where she saw herself to where she kicked from", kick.Seen.From.Dist(kick.Verdict.Trace.From), 0, 0.1)
	})
}
