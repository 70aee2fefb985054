package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/physics"
)

// spot is where Stadium has its kick-off.
var spot = physics.Vec{X: 20, Y: 10.5}

// openPlay brings in Ada to the left of the ball, and Bo out of the way, with the kick-off behind them.
func openPlay(a *arena, over string) (ada, bo *arenatest.Player) {
	ada, bo = a.Enter("Ada", over), a.Enter("Bo", over)
	a.Rules.Roll(spot, physics.Vec{})
	a.Place(bo, vec(20, 18))
	a.Place(ada, vec(17, 10.5))
	return ada, bo
}

func TestPressShowsOnTheNextFrameAsAWindUp(t *testing.T) {
	for _, over := range []string{"lan", "rtt=80ms", "rtt=150ms", "rtt=400ms"} {
		t.Run(over, func(t *testing.T) {
			arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
				ada, _ := openPlay(a, over)
				ada.FrameRate = 144
				ada.Press(game.Input{Fire: true, Dash: true, Move: vec(0, -1), Target: spot})
				a.AwaitFrame(ada)
				me := ada.Scene.Me()
				if me.Kick.Left != 1 || !me.Kick.Connects || me.Dash.Left != 1 || me.Dashing {
					t.Errorf("a frame after the press, with a delay of %v, the player is %+v", ada.View.Stats.InputDelay, me)
				}
				took := a.Await("the kick", time.Second, func() bool {
					if me := ada.Scene.Me(); me.Kick.Left == 0 && ada.Scene.Football.Velocity.X == 0 {
						t.Fatalf("the wind-up is gone before the kick: %+v", me)
					}
					return len(ada.EventsOf(game.EventKick)) > 0
				})
				wait := took - ada.View.Stats.InputDelay
				arenatest.Within(t, "milliseconds from the press to the kick, less the delay", float64(wait.Milliseconds()), 160, 195)
				a.Run(time.Second)
				if kicks := ada.EventsOf(game.EventKick); len(kicks) != 1 || len(ada.Corrections)+len(ada.PropCorrections) > 0 {
					t.Errorf("got %d kicks and the corrections %+v and %+v, want one kick", len(kicks), ada.Corrections, ada.PropCorrections)
				}
			})
		})
	}
}

func TestThrowShowsOnTheNextFrameUnderInputDelay(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		ada, _ := openPlay(a, "rtt=150ms")
		ada.Press(game.Input{Use: game.Grenade, Target: vec(10, 5)})
		a.AwaitFrame(ada)
		first := len(ada.EventsOf(game.EventThrown))
		a.Run(time.Second)
		if all := len(ada.EventsOf(game.EventThrown)); first != 1 || all != 1 {
			t.Errorf("got %d throws after a frame and %d after a second, want 1 and 1", first, all)
		}
	})
}

func TestAnotherPlayerSeesTheWindUpAndPredictsTheKick(t *testing.T) {
	for _, over := range []string{"rtt=30ms", "rtt=80ms", "rtt=150ms"} {
		t.Run(over, func(t *testing.T) {
			arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
				ada, bo := openPlay(a, over)
				frames := 0
				bo.Watch = func() {
					if bo.Scene.Player(ada.Seat()).Kick.Connects {
						frames++
					}
				}
				ada.Shoot(spot)
				a.Run(time.Second)
				arenatest.Within(t, "frames in which Bo saw the wind-up", float64(frames), 3, game.WindUpTicks)
				if len(bo.PropCorrections) > 0 || bo.Scene.Football.Pose.At.X < 24 || len(bo.EventsOf(game.EventKick)) != 1 {
					t.Errorf("Bo has the ball at %v, with the corrections %+v", bo.Scene.Football.Pose.At, bo.PropCorrections)
				}
			})
		})
	}
}

func TestKickWhoseWindUpIsNotHeededIsACorrectionOfTheBall(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		ada, bo := openPlay(a, "rtt=150ms")
		bo.Client.Configure(netcode.Settings{NoWindUps: true})
		ada.Shoot(spot)
		a.Run(time.Second)
		k := bo.PropCorrections
		if len(k) != 1 || k[0].Cause != core.CauseContact || k[0].Size() < 1 || a.Report().PropCorrections.Over25cm != 1 {
			t.Errorf("the corrections are %+v, want one of over a metre, by a contact", k)
		}
	})
}

func TestInputDelayFollowsTheRoundTripInFootballAlone(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		last := 0.0
		p.Watch = func() {
			if p.Scene.Football != nil && p.View.Predicted <= last {
				t.Errorf("the picture has gone from tick %.2f to %.2f, want it to move on", last, p.View.Predicted)
			}
			last = p.View.Predicted
		}
		delay := func() float64 { return 1000 * p.View.Stats.InputDelay.Seconds() }
		for _, c := range []struct {
			over   string
			lo, hi float64
		}{{"rtt=30ms", 0, 0}, {"rtt=80ms", 12, 18}, {"rtt=150ms", 45, 50.1}, {"rtt=300ms", 50, 50.1}} {
			p.Link.Configure(arenatest.Link(t, c.over))
			a.Run(3 * time.Second)
			arenatest.Within(t, "milliseconds of delay at "+c.over, delay(), c.lo, c.hi)
		}
		p.Client.Configure(netcode.Settings{NoInputDelay: true})
		a.Run(100 * time.Millisecond)
		arenatest.Within(t, "with the switch off", delay(), 0, 0)
		p.Client.Configure(netcode.Settings{})
		a.Run(2 * time.Second)
		p.Watch = nil
		a.Order("mode ffa")
		a.Await("another mode", 5*time.Second, func() bool { return p.Scene.Football == nil && p.Scene.Me() != nil })
		a.AwaitFrame(p)
		arenatest.Within(t, "in the next mode", delay(), 0, 0)
	})
}

func TestOtherModesHaveNoWindUpAndNoDelay(t *testing.T) {
	for _, mode := range []game.Mode{game.FreeForAll, game.Teams} {
		t.Run(mode.String(), func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Setup{Rotation: arenatest.Stages(t, mode)[:1]}, func(t *testing.T, a *arena) {
				p := a.Enter("Ada", "rtt=150ms")
				a.Run(2 * time.Second)
				p.Press(game.Input{Fire: true, Dash: true, Move: vec(1, 0), Target: spot})
				a.AwaitFrame(p)
				me, frame := p.Scene.Me(), p.Client.Capture()
				if !me.Dashing || me.Kick.Left+me.Dash.Left > 0 || len(p.EventsOf(game.EventFired)) != 1 {
					t.Errorf("a frame after the press the player is %+v, want a dash and a shot", me)
				}
				if frame.Stats.InputDelay != 0 || frame.Predicted < float64(frame.Input) {
					t.Errorf("the picture is at tick %.2f and the input at %d, want no delay", frame.Predicted, frame.Input)
				}
			})
		})
	}
}

func TestKickIsJudgedAgainstTheBallThatWasSeen(t *testing.T) {
	for name, noSight := range map[string]bool{"on": false, "off": true} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
				ada, _ := openPlay(a, "rtt=150ms")
				ada.Client.Configure(netcode.Settings{NoSight: noSight})
				a.Rules.Roll(vec(20, 3), vec(0, 14))
				a.Await("the ball to pass", time.Second, func() bool { y := ada.Scene.Football.Pose.At.Y; return y > 10 && y < 10.5 })
				shot := a.Fire(ada, ada.Scene.Football.Pose.At.Sub(vec(0, 0.6)))
				if counted := shot.Verdict.Why() == core.WhyPropHit; shot.Seen.Hit == 0 || counted == noSight {
					t.Errorf("a kick at the trailing edge was seen as %+v, and is %q", shot.Seen, (&replay.Shot{Shot: shot}).Explain(game.New()))
				}
			})
		})
	}
}

func TestKickIsToldWhatItDid(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)[1:]}, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "rtt=150ms"), a.Enter("Bo", "lan")
		a.Rules.Roll(vec(19, 9.5), physics.Vec{})
		a.Place(bo, vec(17, 9.5)) // in the way, which makes no difference
		for _, c := range []struct {
			from, ball, target physics.Vec
			want               string
		}{
			{vec(14.95, 9.5), vec(19, 9.5), vec(19, 9.5), "Your kick hit the football from 3.3 m away"},
			{vec(15, 9.5), vec(19, 10.75), vec(19, 9.5), "Your kick went 50 cm wide of the football"},
			{vec(15, 9.5), vec(21.95, 9.5), vec(22, 9.5), "Your kick fell 1.2 m short of the football, since a kick reaches only 5.0 m"},
			{vec(15, 9.5), vec(19, 9.5), vec(10, 9.5), "Your kick went the other way from the football"},
			{vec(10, 4.4), vec(14.15, 4.4), vec(14, 4.4), "Your kick was stopped by a wall, 2.2 m short of the football"},
		} {
			a.Rules.Roll(c.ball, physics.Vec{})
			a.Place(ada, c.from)
			got := (&replay.Shot{Shot: a.Fire(ada, c.target)}).Explain(game.New())
			a.Run(500 * time.Millisecond)
			moved := a.Truth().Football.Velocity.Len() > 0
			if got != c.want || moved != (c.target == c.ball && c.ball.X == 19) {
				t.Errorf("got %q, and the ball has moved: %t; want %q", got, moved, c.want)
			}
		}
	})
}
