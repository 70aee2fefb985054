package game_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
)

func TestHookPullsOnWallsAndCratesWithoutACorrection(t *testing.T) {
	cases := []struct {
		target      object
		least, most float64 // where the thrower is after the pull
		sentence    string
	}{
		{object{Class: "wall", X: 31, Y: 20, W: 2, H: 10}, 26, 29.5, "Your hook hit a wall"},
		{object{Class: "crate", X: 30, Y: 20}, 24, 28, "Your hook hit a crate"},
		{object{Class: "wall", X: 35, Y: 20, W: 2, H: 10}, 20, 20, "Your hook hit no one"},
	}
	for _, c := range cases {
		t.Run(c.sentence, func(t *testing.T) {
			setup := arenatest.Field(c.target)
			setup.Server.Strict = true
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				p := enterArmed(a, "rtt=200ms", vec(20, 20), game.Hook)
				p.Press(game.Input{Use: game.Hook, Target: vec(30, 20)})
				a.Run(50 * ms)
				if len(p.Scene.Projectiles) != 1 || len(a.Truth().Projectiles) > 0 {
					t.Errorf("the thrower sees %+v, want the hook before the server has it", p.Scene.Projectiles)
				}
				a.Run(1400 * ms)
				arenatest.Within(t, "where the thrower is", a.Body(p).At.X, c.least, c.most)
				for _, crate := range a.Truth().Props {
					arenatest.Within(t, "where the crate is", crate.Pose.At.X, 24, 28.5)
				}
				wantSentences(t, p, "You launched a hook", c.sentence)
				if len(p.Corrections) > 0 || len(a.Truth().Projectiles) > 0 {
					t.Errorf("the corrections are %+v, and still out is %+v; want neither", p.Corrections, a.Truth().Projectiles)
				}
			})
		})
	}
}

func TestHookDrawsTwoPlayersTogetherAndShowsBothToAll(t *testing.T) {
	setup := arenatest.Field(object{Class: "wall", X: 50, Y: 20, W: 1, H: 38})
	setup.Fog = true
	setup.Server.Strict = true
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		bo, cy := a.EnterBehind("rtt=150ms", vec(31, 20.6)), a.EnterBehind("lan", vec(70, 20))
		ada := enterArmed(a, "rtt=150ms", vec(20, 20), game.Hook)
		cy.Watch = func() {
			for _, hook := range cy.Scene.Projectiles {
				if hook.Caught != 0 && cy.Scene.Player(ada.Seat()) == nil {
					t.Error("a hook is shown without its thrower")
				}
			}
		}
		ada.Press(game.Input{Use: game.Hook, Target: vec(30, 20)})
		a.Await("the two to meet", 1500*ms, func() bool { return a.Body(ada).At.Dist(a.Body(bo).At) < 2 })
		arenatest.Within(t, "where they meet", a.Body(bo).At.X, 25, 27.5)
		a.Run(time.Second)
		wantSentences(t, ada, "You launched a hook", "Your hook hit Bo")
		if health := a.Body(bo).Health; health != 80 || len(ada.Corrections) > 0 {
			t.Errorf("the victim has %d health, and the thrower the corrections %+v; want 80 and none", health, ada.Corrections)
		}
	})
}

func TestDashBreaksTheLineAndTheThrowersCorrectionIsAContact(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		bo, ada := a.EnterBehind("lan", vec(31, 20)), enterArmed(a, "rtt=150ms", vec(20, 20), game.Hook)
		ada.Press(game.Input{Use: game.Hook, Target: vec(31, 20)})
		a.Await("the hook to catch", time.Second, func() bool { return a.Body(bo).Health < game.MaxHealth })
		bo.Press(game.Input{Dash: true})
		a.Run(100 * ms)
		if out := a.Truth().Projectiles; len(out) > 0 {
			t.Errorf("the line still holds: %+v", out)
		}
		a.Run(2 * time.Second)
		other := func(c core.Correction) bool { return c.Cause != core.CauseContact }
		if len(ada.Corrections) == 0 || slices.ContainsFunc(ada.Corrections, other) {
			t.Errorf("the thrower's corrections are %+v, want contacts alone", ada.Corrections)
		}
	})
}

func TestHookPassesATeamMate(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Setup{Mode: game.Teams}, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		a.Rules.Move(bo.Seat(), a.Truth().Score(ada.Seat()).Team)
		a.Await("the round to be under way", 10*time.Second, func() bool { return ada.Scene.Round.Hold == 0 })
		rack := a.Truth().Racks[0].At // which has open floor around it
		a.Rules.Place(ada.Seat(), rack.Sub(vec(0.6, 0)))
		a.Rules.Place(bo.Seat(), rack.Add(vec(0.6, 0)))
		a.Run(100 * ms)
		a.Rules.Arm(ada.Seat(), game.Hook)
		a.Run(100 * ms)
		ada.Press(game.Input{Use: game.Hook, Target: rack.Add(east)})
		a.Run(time.Second)
		if got := sentences(ada); len(got) != 2 || got[1] == "Your hook hit Bo" {
			t.Errorf("the verdicts read %q, want a throw that ends on something else", got)
		}
	})
}
