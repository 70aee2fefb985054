package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestSwingWoundsAndThrowsBackOnlyThoseInItsArc(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "wall", X: 21, Y: 18.9, W: 3, H: 0.5}), func(t *testing.T, a *arena) {
		ahead, behind, covered := a.EnterBehind("lan", vec(22, 20.5)), a.EnterBehind("lan", vec(18, 20)), a.EnterBehind("lan", vec(21, 18))
		ada := enterArmed(a, "rtt=150ms", vec(20, 20), game.Bat)
		ada.Press(game.Input{Use: game.Bat, Target: vec(30, 20)})
		a.Run(time.Second)
		if hit := a.Body(ahead); hit.Health != 55 || hit.At.X < 25 {
			t.Errorf("the player in the arc is left as %+v, want 55 health and 3 m further away", hit)
		}
		if b, c := a.Body(behind).Health, a.Body(covered).Health; b != game.MaxHealth || c != game.MaxHealth {
			t.Errorf("behind the batter and behind a wall they have %d and %d health, want all of it", b, c)
		}
	})
}

// grenadeWithin reports whether a player's screen has a thrown grenade so near to them.
func grenadeWithin(p *player, metres float64) func() bool {
	return func() bool {
		shown := p.Scene.Projectiles
		return len(shown) > 0 && shown[0].Weapon == game.Grenade && shown[0].At.Dist(p.Scene.Eye) < metres
	}
}

func TestBattedGrenadeTurnsAtOnceAndKillsForTheBatter(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		bo, ada := a.EnterBehind("lan", vec(29, 20)), enterArmed(a, "rtt=150ms", vec(20, 20), game.Bat)
		exchange := func() {
			a.Rules.Shove(bo.Seat(), vec(29, 20).Sub(a.Body(bo).At), vec(0, 0))
			a.Run(time.Second)
			bo.Press(game.Input{Use: game.Grenade, Target: vec(20, 20)})
			a.Await("the grenade", 2*time.Second, grenadeWithin(ada, 2))
			ada.Press(game.Input{Use: game.Bat, Target: vec(29, 20)})
			a.Run(50 * ms)
			shown, truth := ada.Scene.Projectiles, a.Truth().Projectiles
			if len(shown) != 1 || shown[0].Seat != ada.Seat() || shown[0].Velocity.X < 10 || truth[0].Seat != bo.Seat() {
				t.Fatalf("the batter sees %+v while the server has %+v, want it on its way back before the server knows", shown, truth)
			}
			a.Run(2 * time.Second)
		}
		exchange()
		wantSentences(t, ada, "Your swing hit a grenade", "Your batted grenade hit Bo")
		a.Run(time.Second)
		exchange()
		kills := ada.EventsOf(game.EventKill)
		if len(kills) != 1 || kills[0].Seat != ada.Seat() || game.WeaponOf(&kills[0]) != game.Bat {
			t.Errorf("the kills are %+v, want one by the batter's bat", kills)
		}
		if killcam := match.TakeKillcam(bo.Client); killcam == nil || killcam.Shot.Verdict == nil {
			t.Errorf("the thrower's killcam is %+v, want one with the blast", killcam)
		}
		if health := a.Body(ada).Health; health != game.MaxHealth || len(ada.Corrections) > 0 {
			t.Errorf("the batter has %d health and the corrections %+v, want all and none", health, ada.Corrections)
		}
	})
}

func TestGrenadeIsBattedIfOnlyTheRewindHasItInTheArc(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		bo, ada := a.EnterBehind("lan", vec(29, 20)), enterArmed(a, "rtt=200ms", vec(20, 20), game.Bat)
		bo.Press(game.Input{Use: game.Grenade, Target: vec(20, 20)})
		a.Await("the grenade", 2*time.Second, grenadeWithin(ada, 2.2))
		a.Rules.Shove(ada.Seat(), vec(0, 0), vec(-20, 0)) // which the batter's screen does not show yet
		ada.Press(game.Input{Use: game.Bat, Target: vec(29, 20)})
		a.Run(2 * time.Second)
		wantSentences(t, ada, "Your swing hit a grenade", "Your batted grenade hit Bo")
	})
}

func TestSwingBatsNoGrenadeThatIsOutOfReachOrBehind(t *testing.T) {
	for name, swing := range map[string]struct{ within, towardX float64 }{"too early": {5, 29}, "facing away": {2, 10}} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				bo, ada := a.EnterBehind("lan", vec(29, 20)), enterArmed(a, "rtt=100ms", vec(20, 20), game.Bat)
				bo.Press(game.Input{Use: game.Grenade, Target: vec(20, 20)})
				a.Await("the grenade", 2*time.Second, grenadeWithin(ada, swing.within))
				ada.Press(game.Input{Use: game.Bat, Target: vec(swing.towardX, 20)})
				a.Run(2 * time.Second)
				wantSentences(t, ada, "Your swing hit nothing", "Bo's grenade hit you")
			})
		})
	}
}
