package client_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

// regainControl steers, and returns the milliseconds until the server and the player's screen both show that.
func regainControl(t *testing.T, a *arena, p *arenatest.Player) float64 {
	t.Helper()
	p.Press(game.Input{Move: south})
	took := a.Await("control", 10*time.Second, func() bool {
		me, body := p.Scene.Me(), a.Body(p)
		return p.Live() && body.Thrust.Y > 0.9 && body.Velocity.Y > 2 && me.Thrust.Y > 0.9 && me.At.Dist(body.At) < 2
	})
	return float64(took.Milliseconds())
}

func TestStalledFrameLoopLeavesNoKeyStuckAndRegainsControl(t *testing.T) {
	for _, stall := range []time.Duration{500 * ms, 5 * time.Second, 30 * time.Second} {
		t.Run(stall.String(), func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.EnterBehind("mobile", vec(10, 10))
				p.Press(game.Input{Move: east})
				a.Run(time.Second)
				p.Stall(stall)
				a.Run(450 * ms)
				if a.Body(p).Thrust != vec(0, 0) {
					t.Error("the key is stuck")
				}
				a.Run(stall - 450*ms)
				arenatest.Within(t, "ms until control is back", regainControl(t, a, p), 0, 1000)
				arenatest.Within(t, "resumes", float64(p.View.Stats.Resumes), 0, 0)
			})
		})
	}
}

func TestFrozenProcessRegainsControl(t *testing.T) {
	// The longest outlasts the connection. It takes a second's silence to notice that, and a handshake to resume.
	for freeze, limit := range map[time.Duration]float64{500 * ms: 1000, 3 * time.Second: 1000, 20 * time.Second: 2000} {
		t.Run(freeze.String(), func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.EnterBehind("rtt=100ms", vec(10, 10))
				p.Press(game.Input{Move: east})
				a.Run(time.Second)
				p.Freeze(freeze)
				a.Run(freeze)
				if a.Body(p).Thrust != vec(0, 0) {
					t.Error("the key is stuck")
				}
				arenatest.Within(t, "ms until control is back", regainControl(t, a, p), 0, limit)
				a.Run(time.Second)
				arenatest.Within(t, "input margin in ms a second later", p.View.Stats.InputMargin.Seconds()*1000, 0, 100)
				arenatest.Within(t, "interpolation delay in ms", p.View.Stats.Delay.Seconds()*1000, 0, 150)
			})
		})
	}
}

// When a machine sleeps its clock may stop, so to the other side it is as if its own clock had jumped.
func TestControlIsRegainedAfterOneSideSleptWithItsClockStopped(t *testing.T) {
	for name, sleep := range map[string]func(*arena, *arenatest.Player){
		"client": func(a *arena, p *arenatest.Player) {
			p.Freeze(3 * time.Second)
			p.Skew = -1
			a.Run(3 * time.Second)
		},
		"server": func(a *arena, p *arenatest.Player) {
			p.Skew = 4000
			a.Run(ms)
		},
	} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.EnterBehind("rtt=100ms", vec(10, 10))
				sleep(a, p)
				p.Skew = 0
				arenatest.Within(t, "ms until control is back", regainControl(t, a, p), 0, 1000)
				a.Run(time.Second)
				stats := p.View.Stats
				a.Run(time.Second)
				arenatest.Within(t, "inputs missed afterwards", float64(p.View.Stats.InputsMissed-stats.InputsMissed), 0, 0)
				arenatest.Within(t, "frames starved afterwards", float64(p.View.Stats.FramesStarved-stats.FramesStarved), 0, 0)
			})
		})
	}
}

// zigzag has a player turn on every frame, so that no two inputs are alike.
func zigzag(p *arenatest.Player) {
	p.Watch = func() { p.Press(game.Input{Move: physics.Heading(float64(p.View.Stats.Frames))}) }
}

// The server has slept so briefly that it still takes the inputs which are on their way when the client sets its clock back.
func TestInputsFromBeforeTheClockWasSetBackAreBlamedOnInput(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=200ms", vec(20, 20))
		zigzag(p)
		p.Skew = 1800
		a.Run(ms)
		p.Skew = 0
		a.Run(5 * time.Second)
		if len(p.Corrections) == 0 {
			t.Error("the older inputs caused no correction")
		}
		for _, k := range p.Corrections {
			if k.Cause != core.CauseInput {
				t.Errorf("got %+v, want it blamed on input", k)
			}
		}
	})
}

func TestShotCountsSoonAfterTheServerHasSlept(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=100ms", vec(20, 20))
		p.Skew = 20_000
		a.Run(ms)
		p.Skew = 0
		a.Run(1500 * ms)
		if shot := a.Fire(p, vec(30, 20)); shot.Verdict.Refusal != "" {
			t.Errorf("the shot was refused as %q", shot.Verdict.Refusal)
		}
	})
}

func TestQueueThatGrowsWhileTheUplinkIsDownDoesNotSetTheClockBack(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=60ms,rate=256kbit,queue=5s", vec(20, 20))
		p.Tap = func(dir link.Direction, _ []byte) bool { return dir == link.Down }
		predicted := p.View.Predicted
		p.Watch = func() {
			if p.View.Predicted != 0 && p.View.Predicted < predicted {
				t.Fatalf("the predicted timeline went back from %.2f to %.2f", predicted, p.View.Predicted)
			}
			predicted = max(predicted, p.View.Predicted)
		}
		for range 200 { // another program's download takes twice what the link carries
			p.Link.Send(time.Now(), link.Down, link.Packet{Data: make([]byte, 900)})
			a.Run(14 * ms)
		}
		a.Run(2 * time.Second)
	})
}

func TestViewInHandStaysAsItIsWhileTheClocksAreSetAfresh(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=100ms", vec(10, 10))
		p.Skew = 4000
		a.Run(ms)
		p.Skew = 0
		a.Run(50 * ms)
		p.Stall(time.Second)
		predicted, interpolated := p.View.Predicted, p.View.Interpolated
		a.Run(900 * ms)
		if p.View.Predicted != predicted || p.View.Interpolated != interpolated {
			t.Errorf("with no frame, the timelines went from %.2f and %.2f to %.2f and %.2f", predicted, interpolated, p.View.Predicted, p.View.Interpolated)
		}
		a.Run(200 * ms)
		arenatest.Within(t, "ticks ahead of the server", p.View.Predicted-float64(a.Room.State().Tick), 0, 15)
	})
}

// margins is the range of a player's input margin, in milliseconds.
type margins struct{ least, most float64 }

// watchClocks fails the test if drawn time runs backward, or stands still on the player's own timeline.
func watchClocks(t *testing.T, p *arenatest.Player) *margins {
	m, predicted, interpolated := &margins{math.Inf(1), math.Inf(-1)}, 0.0, 0.0
	p.Watch = func() {
		if p.View.Predicted <= predicted || p.View.Interpolated < interpolated {
			t.Fatalf("the timelines went from %.2f and %.2f to %.2f and %.2f", predicted, interpolated, p.View.Predicted, p.View.Interpolated)
		}
		predicted, interpolated = p.View.Predicted, p.View.Interpolated
		margin := 1000 * p.View.Stats.InputMargin.Seconds()
		m.least, m.most = min(m.least, margin), max(m.most, margin)
	}
	return m
}

func TestInputMarginStaysBoundedOnADriftingClock(t *testing.T) {
	d := 10 * time.Minute
	if !testlength.Long() {
		d = 10 * time.Second
	}
	for _, skew := range []float64{0.01, -0.01} {
		t.Run(fmt.Sprint(100*skew, "%"), func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.Enter("player", "rtt=60ms,jitter=5ms")
				p.Skew = skew
				m := watchClocks(t, p)
				a.Run(d)
				arenatest.Within(t, "least margin in ms", m.least, -10, 60)
				arenatest.Within(t, "greatest margin in ms", m.most, 0, 60)
				r := a.Report()
				arenatest.Within(t, "% of inputs missed", r.InputsMissedPct, 0, 0.5)
				arenatest.Within(t, "% of frames starved", r.InterpStarvedPct, 0, 1)
			})
		})
	}
}

func TestClocksFollowAStepInTheRoundTrip(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p, witness := a.EnterBehind("rtt=20ms", vec(2, 10)), a.EnterBehind("", vec(50, 35))
		for _, rtt := range []time.Duration{200 * ms, 20 * ms} {
			a.Place(p, vec(2, 10))
			p.Press(game.Input{Move: east})
			a.Run(2 * time.Second)
			before, m, path := p.View.Stats, watchClocks(t, p), witness.Follow(p)
			p.Link.Configure(link.Config{RTT: rtt})
			a.Run(8 * time.Second)
			t.Logf("to %v: %d inputs missed, %d frames starved", rtt, p.View.Stats.InputsMissed-before.InputsMissed, p.View.Stats.FramesStarved-before.FramesStarved)
			arenatest.Within(t, "least margin in ms", m.least, -100, 40)
			arenatest.Within(t, "greatest margin in ms", m.most, 0, 130)
			arenatest.Within(t, "margin in ms at the end", 1000*p.View.Stats.InputMargin.Seconds(), 0, 35)
			arenatest.Within(t, "interpolation delay in ms at the end", 1000*p.View.Stats.Delay.Seconds(), 0, 50)
			least, _ := path.Steps(east)
			arenatest.Within(t, "slowest that another saw them run, in m/s", least*game.TickRate, 0.95*topSpeed, 1.01*topSpeed)
		}
	})
}

func TestServerHitchIsBlamedOnNobody(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.Hitches = []link.Outage{{Start: 4 * time.Second, Length: 200 * ms}, {Start: 6 * time.Second, Length: 800 * ms}}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=60ms", vec(5, 10))
		p.Press(game.Input{Move: east})
		a.Run(6 * time.Second)
		arenatest.Within(t, "inputs missed", float64(p.View.Stats.InputsMissed), 0, 0)
		if len(p.Corrections) == 0 {
			t.Error("skipped ticks caused no correction")
		}
		for _, k := range p.Corrections {
			if k.Cause != core.CauseServer {
				t.Errorf("%+v", k)
			}
		}
	})
}

// A stall puts off the end of a countdown, and leaves every body as it was.
func TestServerHitchLateInACountdownIsBlamedOnTheServer(t *testing.T) {
	setup := arenatest.Setup{Seed: 1, Rotation: arenatest.Stages(t, game.Football)[:1]}
	setup.Server.Hitches = []link.Outage{{Start: 1900 * ms, Length: 300 * ms}}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Start(netcode.ClientConfig{}, "rtt=100ms")
		p.Press(game.Input{Move: south})
		a.Run(4 * time.Second)
		arenatest.OnlyCorrection(t, p, core.CauseServer)
	})
}
