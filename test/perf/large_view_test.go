package perf

import (
	"flag"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/yardtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

var largeView = flag.Uint64("large-view", 0, "have TestLargeView play with each seed from 1 to this")

// TestLargeView is a measurement, and a test only because a benchmark cannot run in virtual time. It plays 24 players
// among 600 props, 100 of them moving, on the mobile preset.
func TestLargeView(t *testing.T) {
	const players, props, moving, seconds = 24, 600, 100, 30
	if *largeView == 0 {
		t.Skip("give -large-view a number of seeds")
	}
	for seed := uint64(1); seed <= *largeView; seed++ {
		synctest.Test(t, func(t *testing.T) {
			m := yardtest.Host(t, seed, yardtest.Yard{Props: props, Restless: moving}.Server())
			var all []*nettest.Player
			enter := func() *nettest.Player {
				p := m.Start(netcode.ClientConfig{}, "mobile")
				p.Pilot, all = yardtest.Pilot(seed<<8+uint64(len(all))), append(all, p)
				return p
			}
			for range players - 1 {
				enter()
			}
			m.Run(10 * time.Second)
			late := enter()
			caughtUp := m.Await("the latecomer to have everything", 3*time.Second, func() bool {
				return len(late.View.Items) == props+players
			})

			var received [players]int64
			var busiest float64
			for second := range seconds - 10 {
				for i, p := range all {
					total := p.Client.Profile().DownBytes
					if second > 0 {
						busiest = max(busiest, float64(total-received[i])*8/1000)
					}
					received[i] = total
				}
				m.Run(time.Second)
			}
			r := m.Report()
			t.Logf("seed %d: %.0f kbit/s on average and %.0f in anyone's busiest second; %.0f snapshots a second; the latecomer had all after %v",
				seed, r.DownKbps, busiest, r.SnapshotRate, caughtUp)
			t.Logf("seed %d: corrections %+v; %.2f%% of frames starved; %d of %d shots clamped",
				seed, r.Corrections, r.InterpStarvedPct, r.Shots.Clamped, r.Shots.Fired)
			if busiest > 256 || r.PlayersLive != players || len(r.Violations) > 0 {
				t.Errorf("want at most 256 kbit/s, everyone live and no violation: %d are live, and the violations are %v",
					r.PlayersLive, r.Violations)
			}
		})
	}
}
