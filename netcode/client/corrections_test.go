package client_test

import (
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

func TestSmallErrorIsEasedAndLargeOneSnaps(t *testing.T) {
	for name, c := range map[string]struct {
		metres   float64
		settings netcode.Settings
		snaps    bool
	}{
		"small":             {metres: 1},
		"large":             {metres: 6, snaps: true},
		"without smoothing": {metres: 1, settings: netcode.Settings{NoSmoothing: true}, snaps: true},
	} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.EnterBehind("rtt=150ms", vec(20, 20))
				p.Client.Configure(c.settings)
				path := p.Follow(p)
				a.Rules.Shove(p.Seat(), east.Scale(c.metres), vec(0, 0))
				a.Run(time.Second)

				k := arenatest.OnlyCorrection(t, p, core.CauseServer)
				arenatest.Within(t, "size", k.Size(), c.metres, c.metres)
				arenatest.Within(t, "metres from the truth at the end", p.Scene.Me().At.Dist(vec(20+c.metres, 20)), 0, 0.001)
				least, most := path.Steps(east)
				if k.Snapped != c.snaps || least < 0 || c.snaps && most != c.metres || !c.snaps && most > c.metres/4 {
					t.Errorf("snapped is %t, and the picture moved by %.3f to %.3f m a frame", k.Snapped, least, most)
				}
			})
		})
	}
}

func TestNewLifeSnapsHoweverNearAndIsNoCorrection(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=150ms", vec(20, 20))
		path := p.Follow(p)
		a.Rules.Place(p.Seat(), vec(21, 20))
		a.Run(time.Second)
		if _, most := path.Steps(east); most != 1 || len(p.Corrections) > 0 || p.View.Stats.Corrections > 0 {
			t.Errorf("the picture moved by at most %.3f m a frame, with %+v", most, p.Corrections)
		}
	})
}

func TestLostDashIsBlamedOnInput(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=100ms", vec(20, 20))
		p.Tap = func(dir link.Direction, _ []byte) bool { return dir == link.Down }
		path := p.Follow(p)
		p.Press(game.Input{Dash: true})
		a.Run(80 * ms)
		p.Tap = nil
		a.Run(time.Second)

		// The server never dashed, so the error is as far as the player had been drawn when the news came.
		k := arenatest.OnlyCorrection(t, p, core.CauseInput)
		if k.Authoritative != (netcode.Point{X: 20, Y: 20}) {
			t.Errorf("the server had the player at %v", k.Authoritative)
		}
		arenatest.Within(t, "size", k.Size(), 0.7, path.Furthest())
		arenatest.Within(t, "metres from the truth at the end", p.Scene.Me().At.Dist(vec(20, 20)), 0, 0.001)
	})
}

func TestUnforeseenShoveIsBlamedOnContact(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p, other := a.EnterBehind("rtt=150ms", vec(20, 20)), a.EnterBehind("", vec(18.9, 20))
		went := map[int64]float64{}
		a.Each = func() { went[int64(a.Room.State().Tick)] = a.Body(p).At.X - 20 }
		other.Press(game.Input{Dash: true})
		a.Run(time.Second)

		// The player was drawn at rest, so the error is as far as the server had moved them on that tick.
		k := arenatest.OnlyCorrection(t, p, core.CauseContact)
		arenatest.Within(t, "size", k.Size(), max(went[int64(k.Tick)], 0.5), went[int64(k.Tick)])
	})
}

func TestKnockbackIsBlamedOnTheServer(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p, shooter := a.EnterBehind("rtt=150ms", vec(20, 20)), a.EnterBehind("", vec(10, 20))
		a.Fire(shooter, vec(20, 20))
		a.Run(time.Second)
		// 6 m/s, damped by 2.5 a second, for the round trip and the input margin.
		after := func(seconds float64) float64 { return 6 * (1 - math.Exp(-2.5*seconds)) / 2.5 }
		k := arenatest.OnlyCorrection(t, p, core.CauseServer)
		arenatest.Within(t, "size", k.Size(), after(0.13), after(0.19))
	})
}

func TestGateThatShutsAheadStopsAPredictingPlayer(t *testing.T) {
	const face = 29.7
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "gate", X: 30, Y: 20, W: 0.6, H: 6, Open: true}), func(t *testing.T, a *arena) {
		p, witness := a.EnterBehind("rtt=200ms", vec(15, 20)), a.EnterBehind("rtt=50ms", vec(25, 30))
		p.Press(game.Input{Move: east})
		a.Await("the run-up", 5*time.Second, func() bool { return a.Body(p).At.X > face-level.PlayerRadius-0.3 })
		own, seen := p.Follow(p), witness.Follow(p)
		a.Rules.SetGate(0, false)
		a.Run(1500 * ms)

		const stop = face - level.PlayerRadius
		arenatest.Within(t, "metres that the player was drawn past the stop", own.Furthest()-stop, 0.8, 2)
		arenatest.Within(t, "metres that the witness saw them past it", seen.Furthest()-stop, -0.05, 0.15)
		arenatest.Within(t, "metres past it on the server", a.Body(p).At.X-stop, -0.05, 0.01)
		arenatest.Within(t, "metres past it as drawn at the end", p.Scene.Me().At.X-stop, -0.05, 0.01)
		back, _ := own.Steps(east)
		arenatest.Within(t, "largest step back", -back, 0.01, 0.45)
		if k := arenatest.OnlyCorrection(t, p, core.CauseServer); k.Snapped {
			t.Error("the picture snapped")
		}
	})
}
