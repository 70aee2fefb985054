package client_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
)

func TestWithoutPredictionAnInputTakesARoundTripToShow(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("rtt=200ms", vec(20, 20))
		p.Client.Configure(netcode.Settings{NoPrediction: true})
		p.Press(game.Input{Move: east})
		took := a.Await("the move to show", time.Second, func() bool { return p.Scene.Me().At.X > 20 })
		arenatest.Within(t, "ms until it showed", float64(took.Milliseconds()), 200, 300)
	})
}

func TestWithoutInterpolationOthersMoveInJerks(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		viewer, runner := a.Crossing("rtt=100ms")
		viewer.FrameRate = 240
		viewer.Client.Configure(netcode.Settings{NoInterpolation: true})
		a.Run(100 * ms)
		path := viewer.Follow(runner)
		a.Run(time.Second)
		least, most := path.Steps(east)
		arenatest.Within(t, "least step in metres", least, 0, 0)
		arenatest.Within(t, "greatest step, in ticks of travel", most*game.TickRate/topSpeed, 0.98, 1.02)
	})
}

// lag returns how many milliseconds behind the server a runner at full speed is drawn.
func lag(_ *testing.T, a *arena, viewer, runner *arenatest.Player) float64 {
	a.AwaitFrame(viewer)
	return 1000 * (a.Body(runner).At.X - viewer.Drawn(runner).X) / topSpeed
}

func TestEachSettingDrawsOthersAtItsOwnTimeAndShotsFollow(t *testing.T) {
	for name, c := range map[string]struct {
		settings netcode.Settings
		lag      float64 // in milliseconds, give or take a tick; half the round trip is 50
		misses   bool
	}{
		"usual":            {lag: 70},
		"fixed delay":      {settings: netcode.Settings{Delay: 120 * ms}, lag: 162},
		"predicted":        {settings: netcode.Settings{Timeline: core.Predicted}, lag: -70},
		"interpolated":     {settings: netcode.Settings{Timeline: core.Interpolated}, lag: 70},
		"no interpolation": {settings: netcode.Settings{NoInterpolation: true}, lag: 55},
		"no prediction":    {settings: netcode.Settings{NoPrediction: true}, lag: 70},
		"reliable":         {settings: netcode.Settings{Reliable: true}, lag: 70},
		"no rewind":        {settings: netcode.Settings{NoRewind: true}, lag: 70, misses: true},
	} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				shooter, target := a.Crossing("rtt=100ms")
				shooter.Client.Configure(c.settings)
				a.Rules.Place(shooter.Seat(), vec(40, 10))
				a.Run(2 * time.Second)
				arenatest.Within(t, "ms behind the server", lag(t, a, shooter, target), c.lag-arenatest.Millis(1), c.lag+arenatest.Millis(1))
				shot := a.Fire(shooter, shooter.Drawn(target))
				if v := shot.Verdict; shot.SeenHit() == nil || (v.Trace.Hit == 0) != c.misses || v.Clamp != core.NotClamped {
					t.Errorf("the verdict is %+v", *v)
				}
			})
		})
	}
}

func TestReliableSettingLosesNoSnapshotUntilItIsTurnedOff(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.Enter("player", "rtt=20ms,loss=15%")
		share := func(s netcode.Settings) float64 {
			p.Client.Configure(s)
			a.Run(time.Second)
			before := p.View.Stats.Snapshots
			a.Run(5 * time.Second)
			return float64(p.View.Stats.Snapshots-before) / (5 * game.TickRate)
		}
		arenatest.Within(t, "share of snapshots that came over KCP", share(netcode.Settings{Reliable: true}), 0.97, 1.03)
		arenatest.Within(t, "share that came as datagrams", share(netcode.Settings{}), 0.75, 0.92)
	})
}
