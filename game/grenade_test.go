package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
)

func TestGrenadeLeavesAtOnceBouncesAndIsNeverCorrected(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "wall", X: 26, Y: 20, W: 2, H: 10}), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=150ms", vec(20, 20))
		var path arenatest.Trail
		p.Watch = func() {
			for _, g := range p.Scene.Projectiles {
				path = append(path, g.At)
			}
		}
		p.Press(game.Input{Use: game.Grenade, Target: vec(29, 20)})
		a.Run(50 * ms)
		if len(path) == 0 || len(a.Truth().Projectiles) > 0 {
			t.Fatalf("the thrower has seen it in %d frames, before the server has it", len(path))
		}
		a.Run(2 * time.Second)
		least, most := path.Steps(east)
		arenatest.Within(t, "frames of its flight", float64(len(path)), 63, 68)
		arenatest.Within(t, "the furthest that it went", path.Furthest(), 24.5, 25)
		arenatest.Within(t, "the longest step out", most, 0.15, 0.25)
		arenatest.Within(t, "the longest step back", -least, 0.05, 0.15)
		if len(p.EventsOf(game.EventThrown)) != 1 || len(p.EventsOf(game.EventBlast)) != 1 || len(p.Corrections) > 0 {
			t.Errorf("the events are %+v, and the corrections %+v", p.Events, p.Corrections)
		}
	})
}

func TestKillcamOfAGrenadeShowsNoThrowerWhoIsStillHidden(t *testing.T) {
	setup := arenatest.Field(object{Class: "wall", X: 24, Y: 26, W: 1, H: 11})
	setup.Fog = true
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.EnterBehind("lan", vec(18, 20)), a.EnterBehind("lan", vec(30, 22))
		for a.Truth().Player(bo.Seat()) != nil {
			a.Rules.Shove(bo.Seat(), vec(30, 21.5).Sub(a.Body(bo).At), vec(0, 0))
			a.Rules.Place(ada.Seat(), vec(18, 20))
			a.Run(time.Second)
			ada.Press(game.Input{Use: game.Grenade, Target: vec(30, 20)})
			a.Run(100 * ms)
			a.Rules.Shove(ada.Seat(), vec(-6, 7), vec(0, 0))
			a.Await("the thrower to be hidden", time.Second, func() bool { return bo.Scene.Player(ada.Seat()) == nil })
			a.Run(time.Second / 3)
			a.Until(time.Second, func() bool { return a.Truth().Player(bo.Seat()) == nil })
		}
		a.Await("the killcam", time.Second, func() bool { return match.TakeKillcam(bo.Client) != nil })
		if bo.Scene.Player(ada.Seat()) == nil {
			t.Error("the killcam shows where the thrower is, and the match hides that")
		}
	})
}

func TestBlastWoundsAndShovesAllButWhatAWallShields(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "wall", X: 30, Y: 18.8, W: 6, H: 0.8}, object{Class: "crate", X: 32, Y: 21}), func(t *testing.T, a *arena) {
		ada, open, hidden := a.EnterBehind("rtt=100ms", vec(22, 20)), a.EnterBehind("lan", vec(30, 21.5)), a.EnterBehind("lan", vec(30, 17.5))
		ada.Press(game.Input{Use: game.Grenade, Target: vec(30, 20)})
		a.Run(2 * time.Second)
		if len(ada.Shots) != 2 || ada.Shots[0].Verdict.Why() != core.WhyLaunched || ada.Shots[1].Verdict.Why() != core.WhyHit {
			t.Fatalf("the verdicts are %+v", ada.Shots)
		}
		if o, h := a.Body(open), a.Body(hidden); o.Health > 65 || o.At.Y < 23 || h.Health != game.MaxHealth || h.At != vec(30, 17.5) || a.Truth().Props[0].Pose.At.X < 32.3 {
			t.Errorf("it left %+v, %+v and %+v", o, h, a.Truth().Props)
		}
		var killcam *match.Killcam
		for killcam == nil && a.Truth().Player(open.Seat()) != nil {
			a.Rules.Shove(open.Seat(), vec(30, 21.5).Sub(a.Body(open).At), vec(0, 0))
			a.Run(3 * time.Second)
			ada.Press(game.Input{Use: game.Grenade, Target: vec(30, 20)})
			a.Run(2 * time.Second)
			killcam = match.TakeKillcam(open.Client)
		}
		if killcam == nil || !killcam.Shot.Verdict.Impact || game.WeaponOf(&ada.EventsOf(game.EventKill)[0]) != game.Grenade {
			t.Errorf("the killcam is %+v", killcam)
		}
	})
}
