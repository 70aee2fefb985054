package dispute_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

func TestUploadLeavesRoomForInputsOnANarrowLink(t *testing.T) {
	for _, over := range []string{"rtt=100ms,rate=128kbit", "rtt=40ms,rate=96kbit", "rtt=100ms,rate=64kbit", "mobile"} {
		t.Run(over, func(t *testing.T) { uploadWhilePlaying(t, over) })
	}
}

func uploadWhilePlaying(t *testing.T, over string) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada := enter(t, a, "Ada", over, physics.Vec{X: 10, Y: 10})
		ada.Pilot = match.Pilot(1)
		a.Run(5 * time.Second)
		lateDuring := func(play func()) float64 {
			before := ada.View.Stats
			play()
			after := ada.View.Stats
			return arenatest.Percent(int(after.InputsMissed-before.InputsMissed), int(after.Inputs-before.Inputs))
		}
		usual := lateDuring(func() { a.Run(5 * time.Second) })
		late := lateDuring(func() {
			if err := ada.player.Client.Upload(core.Transfer{Kind: 6, Data: make([]byte, 24<<10)}); err != nil {
				t.Fatal(err)
			}
			took := a.Await("the upload", time.Minute, func() bool { return !ada.player.Client.Uploading(6) })
			arenatest.Within(t, "the seconds for 24 kB on "+over, took.Seconds(), 3.8, 60)
		})
		t.Logf("without an upload %.1f%% of inputs were late", usual)
		arenatest.Within(t, "the percentage of late inputs", late, 0, usual+2)
	})
}

func TestDisputeInAFullRoomIsSmall(t *testing.T) {
	testlength.SkipUnlessLong(t)
	arenatest.PlayParallel(t, arenatest.Setup{Seed: seed(), Fog: true, Bots: 16}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", "mobile")
		p.Pilot = match.Pilot(1)
		ada := contestant{p, follow(t, a.World, match.UsualGame(), p.Player)}
		a.Run(10 * time.Second)
		entry := ada.dispute()
		a.Await("the ask", 5*time.Second, ada.Wanted)
		took := a.Await("the upload", time.Minute, func() bool { return !ada.Wanted() })
		a.Order("restart")
		ada.watch(entry.ID)
		arenatest.Within(t, "the kB of a screen", uploaded(ada)/1000, 1, 60)
		arenatest.Within(t, "the seconds for its upload", took.Seconds(), 0, 15)
		arenatest.Within(t, "the kB of the download", float64(ada.fetch(entry.ID).Size)/1000, 1, 120)
	})
}
