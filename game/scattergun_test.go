package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

func TestScattergunHitsSeveralInOneVerdictAndEachGetsAKillcam(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		left, right := a.EnterBehind("lan", vec(24, 19.4)), a.EnterBehind("lan", vec(24, 20.6))
		ada := enterArmed(a, "rtt=150ms", vec(20, 20), game.Scattergun)
		fire := func() {
			for p, at := range map[*player]physics.Vec{ada: vec(20, 20), left: vec(24, 19.4), right: vec(24, 20.6)} {
				a.Rules.Shove(p.Seat(), at.Sub(a.Body(p).At), a.Body(p).Velocity.Scale(-1))
			}
			a.Run(time.Second)
			ada.Press(game.Input{Use: game.Scattergun, Target: vec(30, 20)})
			a.Run(time.Second)
		}
		fire()
		wantSentences(t, ada, "Your spread hit Bo with 4 of its 9 rays and Bo with 4 of its 9 rays")
		for _, p := range []*player{left, right} {
			if body := a.Body(p); body.Health != 60 || len(p.Shots) != 1 {
				t.Errorf("a victim has %d health and %d verdicts, want 60 and one", body.Health, len(p.Shots))
			}
		}
		fire()
		fire()
		kills := ada.EventsOf(game.EventKill)
		if len(kills) != 2 || game.WeaponOf(&kills[1]) != game.Scattergun {
			t.Fatalf("the kills are %+v, want two by the scattergun", kills)
		}
		for _, p := range []*player{left, right} {
			if killcam := match.TakeKillcam(p.Client); killcam == nil || killcam.Shot.Verdict == nil {
				t.Errorf("the killcam of seat %d is %+v, want one with the shot", p.Seat(), killcam)
			}
		}
	})
}

func TestScattergunIsJudgedAgainstWhatTheShooterSaw(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada, bo := enterArmed(a, "rtt=200ms", vec(30, 12), game.Scattergun), a.EnterBehind("lan", vec(15, 20))
		bo.Press(game.Input{Move: east})
		a.Await("the target to cross", 5*time.Second, func() bool { return ada.Scene.Player(bo.Seat()).At.X > 30 })
		// Only the pellets at the back of the fan meet the target, who has left them all behind by now.
		ada.Press(game.Input{Use: game.Scattergun, Target: ada.Scene.Player(bo.Seat()).At.Sub(vec(1.5, 0))})
		a.Run(time.Second)
		if health := a.Body(bo).Health; health == game.MaxHealth {
			t.Errorf("the target is whole, after %q", sentences(ada))
		}
	})
}
