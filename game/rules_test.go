package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

func TestDashWaitsForItsCooldown(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("", vec(10, 20))
		for i, works := range []bool{true, false, true} {
			p.Press(game.Input{Dash: true})
			a.Run(100 * ms)
			if (a.Body(p).Velocity.X > 5) != works {
				t.Errorf("dash %d gave the velocity %v", i+1, a.Body(p).Velocity)
			}
			a.Run(800 * ms)
		}
	})
}

func TestPickupGoesToWhoeverNeedsItAndComesBack(t *testing.T) {
	for class, held := range map[string]func(game.Player) int{
		"health": func(p game.Player) int { return p.Health - game.MaxHealth },
		"ammo":   func(p game.Player) int { return p.Ammo - game.MaxAmmo },
	} {
		t.Run(class, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(object{Class: class, X: 50, Y: 30}), func(t *testing.T, a *arena) {
				p, other := a.EnterBehind("", vec(50, 30)), a.EnterBehind("", vec(10, 20))
				if p.Scene.Waits[0] != 0 {
					t.Fatal("a player who lacks nothing took it")
				}
				a.Place(p, vec(20, 20))
				fightAndFetch := func() int {
					a.Fire(other, other.Drawn(p))
					a.Fire(p, vec(20, 0))
					a.Run(2 * time.Second)
					a.Rules.Shove(p.Seat(), vec(50, 30).Sub(a.Body(p).At), vec(0, 0))
					a.Run(200 * ms)
					return held(a.Body(p))
				}
				if got := fightAndFetch(); got != 0 || p.Scene.Waits[0] == 0 || len(p.EventsOf(game.EventPickup)) != 1 {
					t.Fatalf("%+d from full, with %d s to wait and the events %v", got, p.Scene.Waits[0], p.Events)
				}
				if fightAndFetch() == 0 {
					t.Fatal("it was taken twice")
				}
				a.Await("it to come back", 12*time.Second, func() bool { return held(a.Body(p)) == 0 })
			})
		})
	}
}

func TestRespawnIsOutOfSightClearOfPropsAndGuarded(t *testing.T) {
	setup := arenatest.Setup{Seed: 1, Map: arenatest.Map(30, 30,
		object{Class: "spawn", X: 28, Y: 2}, // in plain view, like the one at 2, 2
		object{Class: "wall", X: 15, Y: 15, W: 26, H: 1},
		object{Class: "spawn", X: 15, Y: 20},
		object{Class: "spawn", X: 15, Y: 28}, object{Class: "crate", X: 15, Y: 28},
	)}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		killer, p := a.EnterBehind("", vec(15, 5)), a.Enter("victim", "")
		for range 5 {
			a.Rules.Kill(p.Seat(), killer.Seat())
			took := a.Await("the respawn", 5*time.Second, func() bool { return a.Truth().Player(p.Seat()) != nil })
			if body := a.Body(p); body.At != vec(15, 20) || body.Health != game.MaxHealth || !body.Guarded || (took-3*time.Second).Abs() > 2*tick {
				t.Fatalf("after %v: %+v", took, body)
			}
		}
		a.Rules.Place(killer.Seat(), vec(5, 20))
		for _, guarded := range []bool{true, false} {
			a.Run(200 * ms)
			a.Fire(killer, killer.Drawn(p))
			if health := a.Body(p).Health; (health == game.MaxHealth) != guarded {
				t.Errorf("guarded %t: health %d", guarded, health)
			}
			a.Run(1500 * ms)
		}
	})
}

func TestFiringEndsTheGuard(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.Enter("player", "")
		a.Rules.Kill(p.Seat(), p.Seat())
		a.Run(3200 * ms)
		before := a.Body(p).Guarded
		a.Fire(p, vec(20, 20))
		if !before || a.Body(p).Guarded {
			t.Errorf("guarded %t before the shot, and %t after", before, a.Body(p).Guarded)
		}
	})
}

func TestRoundEndsWithAResultAndTheNextStartsAfresh(t *testing.T) {
	setup := arenatest.Field(object{Class: "crate", X: 20, Y: 20}, object{Class: "gate", X: 50, Y: 20, W: 1, H: 4}, object{Class: "spawn", X: 90, Y: 30})
	setup.Round = 10 * time.Second
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		winner, loser := a.Enter("Ada", "rtt=100ms"), a.Enter("Bob", "rtt=100ms")
		a.Place(winner, vec(10, 20))
		a.Fire(winner, vec(20, 20))
		a.Rules.SetGate(0, true)
		a.Rules.Kill(loser.Seat(), winner.Seat())
		a.Await("the end", 10*time.Second, func() bool { return loser.Scene.Round.Over })
		arenatest.Within(t, "seconds that the round lasted", float64(a.Room.State().Tick)/game.TickRate, 10, 10.4)
		a.Run(time.Second)
		for p, want := range map[*player]game.Result{
			winner: {Round: 1, Winner: "Ada", WinnerKills: 1, Place: 1, Of: 2, Kills: 1},
			loser:  {Round: 1, Winner: "Ada", WinnerKills: 1, Place: 2, Of: 2, Deaths: 1},
		} {
			if got := p.EventsOf(game.EventResult); len(got) != 1 || game.ResultOf(&got[0]) != want || len(p.Scene.Players) > 0 {
				t.Errorf("got %+v with %d players on the floor, want %+v", got, len(p.Scene.Players), want)
			}
		}

		a.Await("the next round", 10*time.Second, func() bool { return loser.Scene.Round.Number == 2 })
		a.Run(300 * ms)
		s := &loser.Scene
		if s.Round.Over || len(s.Players) != 2 || s.Scores[0].Kills+s.Scores[1].Deaths != 0 || s.Props[0].Pose.At != vec(20, 20) || !s.Gates.Shut(0) {
			t.Errorf("the second round starts as %+v", *s)
		}

		a.Await("the second result", 11*time.Second, func() bool { return len(loser.EventsOf(game.EventResult)) == 2 })
		if r := game.ResultOf(&loser.EventsOf(game.EventResult)[1]); r.Winner != "" || r.Place != 1 {
			t.Errorf("a round without kills ended as %+v, want a draw", r)
		}
	})
}

func TestEachStepOntoASwitchMovesItsGateOnce(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "gate", X: 50, Y: 20, W: 1, H: 4}, object{Class: "switch", X: 20, Y: 20}), func(t *testing.T, a *arena) {
		p := a.Enter("player", "rtt=100ms")
		for i, c := range []struct {
			x             float64
			pressed, shut bool
		}{{10, false, true}, {20, true, false}, {20.5, true, false}, {21, false, false}, {20, true, true}} {
			a.Place(p, vec(c.x, 20))
			a.Run(time.Second)
			if p.Scene.Pressed[0] != c.pressed || p.Scene.Gates.Shut(0) != c.shut {
				t.Errorf("step %d: pressed %t, shut %t", i, p.Scene.Pressed[0], p.Scene.Gates.Shut(0))
			}
		}
	})
}

func TestGateThatShutsOnAPlayerPutsThemBesideIt(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "gate", X: 50, Y: 20, W: 0.6, H: 4, Open: true}), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=100ms", vec(50.1, 20))
		a.Rules.SetGate(0, false)
		a.Run(time.Second)
		arenatest.Within(t, "metres from the middle of the gate", p.Scene.Me().At.Dist(vec(50, 20)), 0.79, 0.85)
		arenatest.OnlyCorrection(t, p, core.CauseServer)
	})
}

func TestPlayerOffTheFloorIsPutBackAsTheyWere(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("", vec(20, 20))
		a.Fire(p, vec(0, 20))
		a.Rules.Shove(p.Seat(), vec(0, 23), vec(0, 0))
		a.Run(100 * ms)
		if body := a.Body(p); body.At != vec(2, 2) || body.Ammo != game.MaxAmmo-1 || body.Guarded {
			t.Errorf("got %+v", body)
		}
	})
}

func TestAMissIsNeverTakenToHaveBeenMeantForATeamMate(t *testing.T) {
	setup := arenatest.Field(object{Class: "spawn", Team: "orange", X: 5, Y: 35}, object{Class: "spawn", Team: "blue", X: 50, Y: 35})
	setup.Mode = game.Teams
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		shooter, foe, mate := a.EnterBehind("", vec(10, 20)), a.EnterBehind("", vec(20, 22)), a.EnterBehind("", vec(15, 21))
		if a.Body(mate).Team != a.Body(shooter).Team {
			foe, mate = mate, foe
		}
		a.Place(foe, vec(20, 22))
		a.Place(mate, vec(15, 21))
		for _, c := range []struct {
			what string
			aim  physics.Vec
			want schema.Seat
		}{
			{"a shot that passes the team-mate more closely than the foe", vec(30, 20), foe.Seat()},
			{"a shot that hits the team-mate", vec(15, 21), mate.Seat()},
		} {
			shot := a.Fire(shooter, c.aim)
			if _, judged := shot.Target(); judged == nil || judged.Owner != c.want {
				t.Errorf("%s is about %+v, want seat %d", c.what, judged, c.want)
			}
			a.Run(time.Second)
		}
	})
}

func TestAMissWithAnyOtherWeaponNamesNoTeamMateEither(t *testing.T) {
	setup := arenatest.Field(object{Class: "spawn", Team: "orange", X: 5, Y: 35}, object{Class: "spawn", Team: "blue", X: 50, Y: 35})
	setup.Mode = game.Teams
	for _, weapon := range []*game.Weapon{game.Scattergun, game.Bat} {
		arenatest.Play(t, setup, func(t *testing.T, a *arena) {
			shooter := enterArmed(a, "", vec(10, 20), weapon)
			foe, mate := a.EnterBehind("", vec(40, 30)), a.EnterBehind("", vec(40, 10))
			if a.Body(mate).Team != a.Body(shooter).Team {
				mate = foe
			}
			a.Place(mate, vec(11.5, 22.9))
			a.Run(time.Second)
			shooter.Press(game.Input{Use: weapon, Target: vec(30, 20)})
			shot := a.AwaitVerdict(shooter)
			if trace := shot.Verdict.Trace; trace.Hit != 0 || trace.Nearest != 0 {
				t.Errorf("the %v has the trace %+v, want a miss of nobody", weapon, trace)
			}
		})
	}
}
