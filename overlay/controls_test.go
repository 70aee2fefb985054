package overlay_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

const slowLink = "rtt=200ms"

func TestPredictionSwitchMakesThePlayerWaitForTheServer(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		delay := func() time.Duration {
			from := d.me.Scene.Me().At
			d.me.Press(game.Input{Move: physics.Vec{X: 1}})
			took := d.Await("the player to move", time.Second, func() bool { return d.me.Scene.Me().At != from })
			d.me.Press(game.Input{})
			d.Run(3 * time.Second)
			return took
		}
		expect.Below(d.t, "the wait for movement with prediction", delay(), 40*time.Millisecond)
		d.click("Controls", "Prediction")
		expect.Above(d.t, "the wait without it", delay(), 200*time.Millisecond)
	})
}

func TestSmoothingSwitchTurnsEasingIntoAJump(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		longestStep := func() (longest float64) {
			d.Rules.Shove(d.me.Seat(), physics.Vec{X: 1}, physics.Vec{})
			for range 60 {
				from := d.me.Scene.Me().At
				d.Run(16 * time.Millisecond)
				longest = max(longest, d.me.Scene.Me().At.Dist(from))
			}
			return longest
		}
		expect.Below(d.t, "the longest step with smoothing", longestStep(), 0.3)
		d.click("Controls", "Smoothing")
		expect.Above(d.t, "the longest step without it", longestStep(), 0.99)
		d.frame(widget.Input{})
		if got := strings.Join(d.texts(), " "); strings.Count(got, "The picture jumped") != 1 {
			d.t.Errorf("the screen says %q, want one of the two corrections to have jumped", got)
		}
	})
}

func TestInterpolationSwitchDrawsTheNewestSnapshot(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		behind := func() float64 {
			f := d.history.Last()
			return float64(f.Truth.Tick) - f.Interpolated
		}
		expect.Above(d.t, "ticks behind the newest snapshot with interpolation", behind(), 0.5)
		d.click("Controls", "Interpolation")
		expect.Equal(d.t, "ticks behind it without", behind(), 0)
	})
}

func TestDelaySliderFixesTheDelayUntilItIsToldToAdapt(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		delay := func() float64 {
			d.Run(3 * time.Second)
			return d.history.Last().Stats.Delay.Seconds()
		}
		d.click("Controls")
		d.slide("Delay", 0.6)
		expect.Near(d.t, "the fixed delay in seconds", delay(), 0.15, 0.003)
		d.click("Adapt its delay")
		expect.Below(d.t, "the delay in seconds that a steady link needs", delay(), 0.04)
	})
}

func TestTimelineChoiceMovesOthersBetweenPastAndFuture(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		_, lead := d.runner()
		expect.Below(d.t, "a distant player's lead in metres", lead(), -0.6)
		d.click("Controls", "predicted")
		expect.Above(d.t, "their lead when predicted", lead(), 0.6)
		d.click("interpolated")
		expect.Below(d.t, "their lead when interpolated again", lead(), -0.6)
	})
}

func TestLagCompensationSwitchDecidesWhetherAnAimedShotHits(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		other, _ := d.runner()
		shoot := func() *netcode.Verdict {
			d.Rules.Place(other.Seat(), physics.Vec{X: 2, Y: 24})
			d.Run(1400 * time.Millisecond)
			d.me.Press(game.Input{Fire: true, Target: d.me.Scene.Player(other.Seat()).At})
			d.Run(400 * time.Millisecond)
			return d.me.Shots[len(d.me.Shots)-1].Verdict
		}
		expect.Differs(d.t, "the entity hit with compensation", shoot().Trace.Hit, 0)
		d.shows("Your shot hit runner, as it did")
		d.click("Controls", "Lag compensation")
		expect.Equal(d.t, "the entity hit without it", shoot().Trace.Hit, 0)
		d.shows("Your shot hit runner on your screen")
	})
}

func TestEachTechniqueForAContestedBallHasASwitch(t *testing.T) {
	atDesk(t, arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)[:1]}, slowLink, func(d *desk) {
		d.Run(2 * time.Second)
		d.click("Controls", "Heed others' wind-ups")
		d.Run(50 * time.Millisecond)
		expect.Equal(d.t, "the settings", d.me.Client.Capture().Settings, netcode.Settings{NoWindUps: true})
		d.click("Judge a contested body as I saw it")
		d.Run(50 * time.Millisecond)
		expect.Equal(d.t, "the settings", d.me.Client.Capture().Settings, netcode.Settings{NoWindUps: true, NoSight: true})
		d.click("Input delay, now 50 ms")
		d.Run(100 * time.Millisecond)
		d.shows("Input delay, now 0 ms")
	})
}

func TestKCPSwitchMovesBothDirectionsOntoKCP(t *testing.T) {
	atDesk(t, arenatest.Setup{}, "lan", func(d *desk) {
		overhead := func() (down, up float64) {
			before := d.me.Client.Profile()
			d.Run(time.Second)
			after := d.me.Client.Profile()
			for i, s := range after.Down {
				if s.Message == "KCP overhead" {
					return s.Bytes - before.Down[i].Bytes, after.Up[i].Bytes - before.Up[i].Bytes
				}
			}
			return 0, 0
		}
		down, up := overhead()
		expect.Below(d.t, "bytes of KCP down at first", down, 200)
		expect.Below(d.t, "bytes of KCP up at first", up, 200)
		d.click("Controls", "Everything over KCP")
		down, up = overhead()
		expect.Above(d.t, "bytes of KCP down with a header on every message", down, 60*8)
		expect.Above(d.t, "bytes of KCP up with a header on every message", up, 60*8)
		expect.Equal(d.t, "live over KCP", d.me.Live(), true)
	})
}

func TestLinkControlsChangeWhatTheClientMeasures(t *testing.T) {
	atDesk(t, arenatest.Setup{}, "", func(d *desk) {
		stats := func() netcode.Stats {
			d.Run(4 * time.Second)
			return d.history.Last().Stats
		}
		d.click("Controls", "mobile")
		s := stats()
		expect.Near(d.t, "the mobile preset's round trip", s.RTT, 150*time.Millisecond, 10*time.Millisecond)
		expect.Above(d.t, "the mobile preset's loss", s.LossDown, 0)
		d.click("none")
		d.slide("Round trip", 0.5)
		s = stats()
		expect.Near(d.t, "the round trip at half its slider", s.RTT, 300*time.Millisecond, 5*time.Millisecond)
		expect.Below(d.t, "jitter with only a round trip set", s.Jitter, 2*time.Millisecond)
		expect.Equal(d.t, "loss with only a round trip set", s.LossDown, 0)
		d.slide("Jitter", 0.5)
		expect.Above(d.t, "jitter at half its slider", stats().Jitter, 20*time.Millisecond)
		d.slide("Loss", 0.5)
		expect.Above(d.t, "loss at half its slider", stats().LossUp, 0.1)
		d.slide("Burst", 0.5)
		expect.Equal(d.t, "the burst at half its slider", d.me.Link.Config().Burst, 4)
	})
}

func TestUnplugAndLagSpikeComeAndGo(t *testing.T) {
	atDesk(t, arenatest.Setup{}, "lan", func(d *desk) {
		d.click("Controls", "Unplug")
		d.Run(2 * time.Second)
		expect.Equal(d.t, "the phase while unplugged", d.me.View.Status.Phase, netcode.Reconnecting)
		d.shows("Nothing is coming from the server")
		d.click("Replug")
		d.Await("play to go on", time.Second, d.me.Live)
		d.Run(3 * time.Second)

		missed := d.me.View.Stats.InputsMissed
		d.click("Lag spike")
		d.overlay.Open = false // it must end all the same
		for range 60 {
			d.Run(20 * time.Millisecond)
			d.press()
		}
		expect.Above(d.t, "inputs missed in the spike", d.me.View.Stats.InputsMissed-missed, 5)
		expect.Equal(d.t, "the round trip after it", d.me.Link.Config().RTT, 2*time.Millisecond)
	})
}
