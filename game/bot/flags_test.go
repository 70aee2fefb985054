package bot_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestBotAloneCapturesOnEachMap(t *testing.T) {
	t.Parallel()
	stages := arenatest.Stages(t, game.CaptureTheFlag)
	for i, stage := range stages {
		arenatest.Play(t, arenatest.Setup{Seed: *seeds, Rotation: stages[i : i+1]}, func(_ *testing.T, a *arena) {
			p := a.Pilots(1, netcode.ClientConfig{}, "mobile")[0]
			a.Await("a capture in "+stage.Title(), 40*time.Second, func() bool { return p.Scene.Round.Leader() != game.NoTeam })
		})
	}
}

func TestBotsTakeStopReturnAndCaptureAndNothingIsUnexplained(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	stages := arenatest.Stages(t, game.CaptureTheFlag)
	for seed := uint64(1); seed <= *seeds; seed++ {
		for i, stage := range stages {
			for _, players := range []int{4, 8} {
				counts := map[uint8]int{}
				setup := arenatest.Setup{Seed: seed, Rotation: stages[i : i+1], Bots: players, Fog: true}
				nettest.OnTick(&setup.Server, func(_ *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
					for _, e := range events {
						counts[e.Kind]++
					}
				})
				arenatest.Play(t, setup, func(t *testing.T, a *arena) {
					a.Pilots(1, netcode.ClientConfig{}, "mobile")
					a.Run(5 * time.Minute)
					what := fmt.Sprintf(" in %s, with %d players and seed %d", stage.Title(), players, seed)
					arenatest.Within(t, "takes"+what, float64(counts[game.EventFlagTaken]), 5, 100)
					arenatest.Within(t, "drops"+what, float64(counts[game.EventFlagDropped]), 2, 100)
					arenatest.Within(t, "returns"+what, float64(counts[game.EventFlagReturned]), 1, 100)
					arenatest.Within(t, "captures"+what, float64(counts[game.EventFlagCaptured]), 1, 20)
					for _, violation := range a.Report().Violations {
						t.Error(violation + what)
					}
				})
			}
		}
	}
}
