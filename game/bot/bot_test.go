package bot_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// disarm has a player spend all their ammunition, and puts them back where they stood.
func disarm(t *testing.T, a *arena, p *player) {
	t.Helper()
	at := a.Body(p).At
	for range game.MaxAmmo {
		a.Fire(p, at.Add(south))
		a.Run(700 * ms)
	}
	body := a.Body(p)
	a.Rules.Shove(p.Seat(), at.Sub(body.At), body.Velocity.Scale(-1))
	a.Run(500 * ms)
}

func TestBotFindsItsWayRoundWallsAndAShutGateToAmmunition(t *testing.T) {
	setup := arenatest.Setup{Seed: 1, Map: arenatest.Map(30, 20,
		object{Class: "wall", X: 10, Y: 2, W: 1, H: 4}, object{Class: "gate", X: 10, Y: 6, W: 1, H: 4}, object{Class: "wall", X: 10, Y: 12, W: 1, H: 8},
		object{Class: "wall", X: 20, Y: 12, W: 1, H: 16},
		object{Class: "ammo", X: 27, Y: 17},
	)}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=100ms", vec(4, 6))
		disarm(t, a, p)
		p.Pilot = match.Pilot(1)
		took := a.Await("the bot to rearm", 30*time.Second, func() bool { return p.Scene.Me().Ammo > 0 })
		arenatest.Within(t, "seconds for a way of about 50 m", took.Seconds(), 5, 14)
	})
}

func TestWoundedBotFetchesHealth(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "health", X: 50, Y: 26}), func(_ *testing.T, a *arena) {
		p, foe := a.EnterBehind("", vec(50, 20)), a.EnterBehind("", vec(20, 20))
		a.Fire(foe, vec(50, 20))
		a.Run(time.Second)
		wounded := p.Scene.Me().Health
		p.Pilot = match.Pilot(1)
		a.Await("the bot to heal", 4*time.Second, func() bool { return p.Scene.Me().Health > wounded })
	})
}

func TestBotWithoutAmmunitionTakesCover(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "wall", X: 50, Y: 23, W: 1, H: 3}), func(t *testing.T, a *arena) {
		p, foe := a.EnterBehind("", vec(51, 20)), a.EnterBehind("", vec(40, 20))
		disarm(t, a, p)
		p.Pilot = match.Pilot(1)
		hidden := func() bool { return !p.Scene.World.InSight(p.Drawn(foe), p.Scene.Me().At, level.PlayerRadius, 0) }
		if hidden() {
			t.Fatal("the bot starts in cover")
		}
		a.Await("the bot to hide", 2*time.Second, hidden)
		a.Run(2 * time.Second)
		if !hidden() {
			t.Error("the bot did not stay in cover")
		}
	})
}

func TestBotsFightCollectAndAimImperfectly(t *testing.T) {
	testlength.SkipUnlessLong(t)
	var shots, hits, kills, pickups int
	setup := arenatest.Setup{Seed: 1, Fog: true, Bots: 7}
	nettest.OnTick(&setup.Server, func(_ *netcode.Room, all []netcode.Event, _ []*netcode.Verdict) {
		for i := range all {
			switch e := &all[i]; e.Kind {
			case game.EventBeam:
				shots++
				if game.VictimOf(e) != 0 {
					hits++
				}
			case game.EventKill:
				kills++
			case game.EventPickup:
				pickups++
			}
		}
	})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Start(netcode.ClientConfig{Thin: true}, "")
		a.Run(time.Minute)
		arenatest.Within(t, "% of shots that hit", arenatest.Percent(hits, shots), 25, 75)
		arenatest.Within(t, "kills in a minute", float64(kills), 8, 60)
		arenatest.Within(t, "pickups in a minute", float64(pickups), 8, math.Inf(1))
	})
}

// The wait for a first score has a long tail, most of all with sixteen on the small pitch. So each match has the two minutes
// of a round of football, and half a minute is the bound on the mean.
func TestBotsScoreWithinHalfAMinuteAndNothingIsUnexplained(t *testing.T) {
	t.Parallel()
	type crowd struct{ pilots, bots int }
	crowds := testlength.Choose([]crowd{{1, 6}}, []crowd{{1, 2}, {1, 6}, {4, 0}, {8, 0}, {2, 16}})
	for _, mode := range []game.Mode{game.Football, game.Teams} {
		for seed := uint64(1); seed <= *seeds; seed++ {
			var total time.Duration
			stages := arenatest.Stages(t, mode)
			for i, stage := range stages {
				for _, c := range crowds {
					setup := arenatest.Setup{Seed: seed, Rotation: stages[i : i+1], Bots: c.bots, Fog: true}
					arenatest.Play(t, setup, func(t *testing.T, a *arena) {
						what := fmt.Sprintf("a score in %s with %+v and seed %d", stage.Title(), c, seed)
						p := a.Pilots(c.pilots, netcode.ClientConfig{}, "mobile")[0]
						took := a.Await(what, 2*time.Minute, func() bool { return p.Scene.Round.Leader() != game.NoTeam })
						t.Logf("%s came after %.0f s", what, took.Seconds())
						total += took
						for _, violation := range a.Report().Violations {
							t.Errorf("before %s: %s", what, violation)
						}
					})
				}
			}
			mean := total.Seconds() / float64(len(stages)*len(crowds))
			arenatest.Within(t, fmt.Sprintf("mean seconds to the first score in %v with seed %d", mode, seed), mean, 1, 30)
		}
	}
}
