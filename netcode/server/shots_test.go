package server_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
)

func TestShotIsJudgedOnTheVeryPictureThatWasAimedAt(t *testing.T) {
	for _, rate := range []float64{30, 60, 144} {
		for name, apart := range map[string]float64{"predicted": 1.02, "blended": 2, "interpolated": 10} {
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) {
				arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
					shooter, target := a.EnterBehind("rtt=150ms", vec(10, 10)), a.EnterBehind("rtt=150ms", vec(10, 10+apart))
					shooter.FrameRate = rate
					shooter.Press(game.Input{Move: east})
					target.Press(game.Input{Move: east})
					a.Run(2005 * ms)
					shot := a.Fire(shooter, shooter.Drawn(target))
					seen, judged := shot.SeenHit(), shot.Verdict.Trace.Pose(shot.Verdict.Trace.Hit)
					if seen == nil || judged == nil {
						t.Fatalf("seen %+v, judged %+v", shot.Seen, shot.Verdict.Trace)
					}
					t.Logf("weight %.2f", seen.Weight)
					arenatest.Within(t, "metres between the two targets", seen.At.Dist(judged.At), 0, 0.02)
					arenatest.Within(t, "metres between the two muzzles", shot.Seen.From.Dist(shot.Verdict.Trace.From), 0, 0.045) // a tick of recoil
				})
			})
		}
	}
}

func TestDashingTargetIsHitAndBothGetTheVerdict(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		shooter, target := a.Crossing("rtt=150ms")
		target.Press(game.Input{Move: east, Dash: true})
		a.Await("the dash to show", time.Second, func() bool { return shooter.Scene.Player(target.Seat()).Velocity.X > 15 })
		v := a.Fire(shooter, shooter.Drawn(target)).Verdict
		pose := v.Trace.Pose(v.Trace.Hit)
		if pose == nil || pose.Owner != target.Seat() || v.Clamp != core.NotClamped || a.Body(target).Health == game.MaxHealth {
			t.Fatalf("no hit: %+v", *v)
		}
		arenatest.Within(t, "rewind in ms", arenatest.Millis(v.Rewind()), 150, 250)
		arenatest.Within(t, "metres that the target had gone since", pose.Now.Dist(pose.At), 2, 4)
		if len(target.Shots) != 1 || target.Shots[0].Own || target.Shots[0].Verdict.ID != v.ID {
			t.Errorf("the victim got %+v", target.Shots)
		}
	})
}

func TestNothingIsHitBetweenTwoLives(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		shooter, target := a.EnterBehind("rtt=150ms", vec(30, 10)), a.EnterBehind("rtt=150ms", vec(29, 20))
		lapsed := 0
		// The two lives are 2 m apart. Shots on each frame around the change go at the old one, or between the two.
		for delay := 60 * ms; delay < 200*ms; delay += tick {
			for _, aim := range []float64{29, 30} {
				a.Rules.Place(target.Seat(), vec(29, 20))
				a.Place(shooter, vec(30, 10))
				a.Rules.Place(target.Seat(), vec(31, 20))
				a.Run(delay - 60*ms)
				shot := a.Fire(shooter, vec(aim, 20))
				if body := a.Body(target); body.Health != game.MaxHealth || body.At != vec(31, 20) || aim == 30 && shot.Verdict.Trace.Hit != 0 {
					t.Errorf("a shot at x = %g after %v was judged %+v, and left %+v", aim, delay, shot.Verdict.Trace, body)
				}
				if shot.Lapsed {
					lapsed++
				}
			}
		}
		arenatest.Within(t, "shots, of 9, that met the old life", float64(lapsed), 1, 8)
	})
}

func TestCorrectionBetweenShotAndVerdictRepeatsNothing(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=200ms,dup=20%", vec(20, 20))
		a.Rules.Shove(p.Seat(), vec(0, 1), vec(0, 0))
		p.Press(game.Input{Fire: true, Target: vec(40, 20)})
		p.Watch = func() {
			if ammo := p.Scene.Me().Ammo; ammo != game.MaxAmmo-1 {
				t.Fatalf("a frame shows %d rounds", ammo)
			}
		}
		a.Run(150 * ms)
		if len(p.View.Corrections) == 0 || len(p.Shots) > 0 {
			t.Fatalf("want a correction before the verdict, got %+v and %+v", p.View.Corrections, p.Shots)
		}
		a.Run(time.Second)
		fired, beams, ammo := len(p.EventsOf(game.EventFired)), len(p.EventsOf(game.EventBeam)), a.Body(p).Ammo
		if fired != 1 || beams != 1 || len(p.Shots) != 1 || ammo != game.MaxAmmo-1 {
			t.Errorf("%d firings, %d beams, %d verdicts, %d rounds", fired, beams, len(p.Shots), ammo)
		}
	})
}

func TestTriggerPullThatFiresNothingGetsItsReason(t *testing.T) {
	const hitch = 10 * time.Second
	for reason, stage := range map[string]func(*arena, *player){
		game.RefusedCooldown: func(a *arena, p *player) { a.Fire(p, vec(0, 20)) },
		game.RefusedEmpty: func(a *arena, p *player) {
			for range game.MaxAmmo {
				a.Fire(p, vec(0, 20))
				a.Run(600 * ms)
			}
		},
		core.RefusedDead: func(a *arena, p *player) {
			a.Rules.Kill(p.Seat(), p.Seat())
			a.Run(40 * ms) // too long for a trade, and too short for the news to come
		},
		core.RefusedLate: func(_ *arena, p *player) {
			back := time.Now().Add(800 * ms)
			p.Tap = func(dir link.Direction, _ []byte) bool { return dir == link.Down || time.Now().After(back) }
		},
		core.RefusedStalled: func(a *arena, _ *player) {
			a.Await("the hitch", hitch, func() bool { return a.Room.State().Tick >= game.TickRate*10-1 })
			a.Run(100 * ms)
		},
	} {
		t.Run(reason, func(t *testing.T) {
			setup := arenatest.Field()
			if reason == core.RefusedStalled {
				setup.Server.Hitches = []link.Outage{{Start: hitch, Length: 600 * ms}}
			}
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				p, target := a.EnterBehind("rtt=100ms", vec(20, 20)), a.EnterBehind("", vec(20, 30))
				stage(a, p)
				before := len(p.Shots)
				v := a.Fire(p, p.Drawn(target)).Verdict
				a.Run(time.Second)
				if v.Refusal != reason || len(p.Shots) != before+1 || a.Body(target).Health != game.MaxHealth {
					t.Errorf("got %d verdicts, the first %+v", len(p.Shots)-before, *v)
				}
			})
		})
	}
}

func TestEveryTriggerPullOnAnAwfulLinkGetsOneVerdict(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		const pulls = 150
		p := a.EnterBehind("awful,dup=5%,reorder=5%", vec(50, 20))
		for range pulls {
			p.Press(game.Input{Fire: true, Target: vec(50, 0)})
			a.Run(100 * ms)
		}
		a.Run(5 * time.Second)
		t.Logf("%+v", a.Report().Shots)
		arenatest.Within(t, "verdicts", float64(len(p.Shots)), pulls, pulls)
	})
}

func TestShotOlderThanTheHistoryIsClampedAndFlagged(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		shooter, target := a.Crossing("rtt=450ms")
		shooter.Client.Configure(netcode.Settings{NoLead: true})
		a.Run(400 * ms)
		shot := a.Fire(shooter, shooter.Drawn(target))
		v := shot.Verdict
		if v.Clamp != core.ClampedHistory || shot.SeenHit() == nil || v.Trace.Hit != 0 {
			t.Errorf("want a seen hit that is clamped and misses, got %+v", *v)
		}
		arenatest.Within(t, "ms asked", arenatest.Millis(v.Asked()), 450, 550)
		arenatest.Within(t, "ms judged", arenatest.Millis(v.Rewind()), 299.9, 300.1)
		ran := topSpeed * (v.Asked() - v.Rewind()) / game.TickRate
		arenatest.Within(t, "metres missed by", v.Trace.Miss, 0.85*ran-level.PlayerRadius, ran-level.PlayerRadius) // at a slant
	})
}

func TestWallsShutGatesAndPropsGiveCover(t *testing.T) {
	for _, class := range []string{"wall", "gate", "crate", "ball"} {
		t.Run(class, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(object{Class: class, X: 20, Y: 20, W: 1, H: 1}), func(t *testing.T, a *arena) {
				shooter, target := a.EnterBehind("rtt=50ms", vec(10, 20)), a.EnterBehind("", vec(40, 20))
				v := a.Fire(shooter, vec(40, 20)).Verdict
				arenatest.Within(t, "where the ray ended", v.Trace.To.X, 19, 19.51)
				a.Run(time.Second)
				if a.Body(target).Health != game.MaxHealth {
					t.Error("the target was hit")
				}
				props := a.Truth().Props
				if want := map[string]int{"crate": 1, "ball": 1}[class]; len(props) != want {
					t.Errorf("got the props %+v, want %d", props, want)
				}
				for _, prop := range props {
					arenatest.Within(t, "metres that the prop was pushed", prop.Pose.At.X-20, 1, 5)
				}
				arenatest.Within(t, "metres of recoil", 10-a.Body(shooter).At.X, 0.5, 1)
			})
		})
	}
}

func TestTwoPlayersCanKillEachOtherOnOneTick(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		one, two := a.Start(netcode.ClientConfig{}, "rtt=50ms"), a.Start(netcode.ClientConfig{}, "rtt=50ms")
		a.Run(3 * time.Second)
		a.Rules.Place(one.Seat(), vec(40, 20))
		a.Place(two, vec(50, 20))
		for range 3 {
			one.Press(game.Input{Fire: true, Target: one.Drawn(two)})
			two.Press(game.Input{Aim: math.Pi, Fire: true, Target: two.Drawn(one)})
			a.Run(time.Second)
		}
		for _, p := range []*player{one, two} {
			if s := p.Scene.Score(p.Seat()); s.Kills != 1 || s.Deaths != 1 || s.Place != 1 || len(p.EventsOf(game.EventKill)) != 2 {
				t.Errorf("%+v, with the kills %+v", s, p.EventsOf(game.EventKill))
			}
		}
	})
}
