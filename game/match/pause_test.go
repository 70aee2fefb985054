package match_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

// clockLine returns the first line of the order status.
func clockLine(a *arena) string {
	line, _, _ := strings.Cut(a.Order("status"), "\n")
	return line
}

// places returns where everything is that can move.
func places(s *game.Scene) (all []physics.Vec) {
	for _, p := range s.Players {
		all = append(all, p.At)
	}
	for _, p := range s.Props {
		all = append(all, p.Pose.At)
	}
	for _, p := range s.Projectiles {
		all = append(all, p.At)
	}
	return all
}

func TestPauseStopsTheClockTheWorldFusesAndRespawnsEvenThroughAStall(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.Hitches = []link.Outage{{Start: 8 * time.Second, Length: 2 * time.Second}}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.EnterBehind("lan", vec(10, 10)), a.Enter("Bo", "lan")
		a.Rules.Kill(bo.Seat(), ada.Seat())
		ada.Press(game.Input{Move: vec(0, 1), Use: game.Grenade, Target: vec(20, 10)})
		a.Run(100 * ms)
		a.Order("pause")
		clock := clockLine(a)
		a.Run(time.Second)
		before := places(a.Truth())
		a.Run(8 * time.Second)
		now := a.Truth()
		if !slices.Equal(places(now), before) || len(now.Projectiles) != 1 || now.Player(bo.Seat()) != nil {
			t.Errorf("in the pause %v became %v, with %d grenades; want no change, one grenade and Bo dead", before, places(now), len(now.Projectiles))
		}
		if got := clockLine(a); got != clock || !strings.Contains(got, "s left, paused") || !bo.Scene.Evening.Paused {
			t.Errorf("the status went from %q to %q, and Bo sees %+v; want the same clock, and a pause", clock, got, bo.Scene.Evening)
		}
		if refusal := a.AwaitAnswer(ada, game.Buy()); !strings.Contains(refusal, "paused") {
			t.Errorf("a purchase is answered with %q, want a refusal for the pause", refusal)
		}

		a.Order("resume")
		took := a.Await("movement", 5*time.Second, func() bool { return !slices.Equal(places(a.Truth()), before) })
		arenatest.Within(t, "seconds of countdown", took.Seconds(), 3, 3.1)
		took = a.Await("Bo's return", 5*time.Second, func() bool { return a.Truth().Player(bo.Seat()) != nil })
		arenatest.Within(t, "seconds until Bo is back", took.Seconds(), 2.8, 3)
		if len(a.Truth().Projectiles) != 0 {
			t.Error("the grenade is still there, want it to have gone off")
		}
	})
}

func TestPauseCorrectsNobody(t *testing.T) {
	for _, length := range []time.Duration{50 * ms, 2 * time.Second} {
		t.Run(length.String(), func(t *testing.T) {
			arenatest.PlayInYard(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
				ada := a.EnterBehind("rtt=300ms", vec(5, 35))
				a.Run(3 * time.Second)
				ada.Corrections = nil
				ada.Press(game.Input{Move: vec(1, 0)})
				a.Run(time.Second)
				a.Order("pause")
				a.Run(length)
				a.Order("resume")
				a.Run(5 * time.Second)
				if at := a.Body(ada).At; len(ada.Corrections) > 0 || at.X < 12 {
					t.Errorf("Ada has come to %v with the corrections %+v, want her well on her way with none", at, ada.Corrections)
				}
			})
		})
	}
}

func TestPauseSurvivesACrashAndShowsSpectatorsNothing(t *testing.T) {
	arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 4, Fog: true}), func(t *testing.T, a *arena) {
		ada, spy := a.Enter("Ada", "lan"), spectate(a, "lan")
		spyOn(t, a, spy)
		a.Run(testlength.Choose(2*time.Second, 10*time.Second))
		a.Order("pause")
		clock := clockLine(a)
		a.Run(9 * time.Second)
		before := places(a.Truth())
		a.Crash()
		a.Run(time.Second)
		a.Revive()
		a.Run(11 * time.Second)
		if got := clockLine(a); got != clock || !slices.Equal(places(a.Truth()), before) || !ada.Scene.Evening.Paused {
			t.Errorf("the status went from %q to %q, and the places from %v to %v; want no change", clock, got, before, places(a.Truth()))
		}
		a.Order("resume")
		a.Await("play", 3100*ms, func() bool { return !slices.Equal(places(a.Truth()), before) })
	})
}

func TestNobodyIsIdledOutInAPause(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.MaxPlayers = 1
	setup.Server.MaxIdle = 6 * time.Second
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada := a.ComeFrom("198.51.100.1", "Ada")
		isRefused := func() bool { return errors.Is(a.ComeFrom("198.51.100.2", "Bo").View.Status.Err, netcode.ErrFull) }
		a.Order("pause")
		a.Run(8 * time.Second)
		during := isRefused()
		a.Order("resume")
		a.Run(100 * ms)
		if after := isRefused(); !during || !after || !ada.Live() {
			t.Errorf("a newcomer is refused during the pause: %t, and just after: %t; want both", during, after)
		}
		a.Run(7 * time.Second)
		if isRefused() {
			t.Error("Ada keeps her seat long after the pause, want her to make way")
		}
	})
}

func TestRestartAndDrainEndAPause(t *testing.T) {
	setup := arenatest.Field()
	setup.Round = 5 * time.Second
	arenatest.PlayParallel(t, setup, func(_ *testing.T, a *arena) {
		ada := a.Enter("Ada", "lan")
		a.Order("pause")
		a.Run(time.Second)
		a.Order("restart")
		a.Await("a new round", time.Second, func() bool { return ada.Scene.Round.Number == 2 && ada.Scene.Me() != nil && !ada.Scene.Evening.Paused })
		a.Order("pause")
		a.Server.Drain()
		a.Await("the end", 20*time.Second, func() bool { return ada.View.Status.Phase == netcode.Closed })
	})
}

func TestSpectatorsWatchFootballLiveAfterARoundWithFog(t *testing.T) {
	rotation := slices.Concat(arenatest.Stages(t, game.Teams)[:1], arenatest.Stages(t, game.Football)[:1])
	setup := watched(t, arenatest.Setup{Seed: 1, Bots: 4, Fog: true, Round: 5 * time.Second, Rotation: rotation})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Revive(func(o *match.Options) { o.DelayByFog = true })
		spy := spectate(a, "lan")
		spyOn(t, a, spy)
		a.Await("the fogged round's end", 15*time.Second, func() bool { return spy.Scene.Round.Over && spy.Scene.Round.Fog })
		a.Await("football", 15*time.Second, func() bool { return a.Truth().Football != nil })
		a.Await("a live picture", time.Second, func() bool { return spy.Scene.Football != nil && spy.View.Status.Delay == 0 })
	})
}
