package match_test

import (
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/sim"
)

// brawl has eight bots play the default map through real clients.
func brawl(t *testing.T, setup arenatest.Setup, config netcode.ClientConfig, over string, d time.Duration) (report *sim.Report) {
	t.Helper()
	setup.Fog = true
	arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
		a.Pilots(8, config, over)
		a.Run(d)
		report = a.Report()
	})
	return report
}

// meetsTheFigures plays a match for each seed up to a number, and returns the shots of them all.
func meetsTheFigures(t *testing.T, config netcode.ClientConfig, over string, seeds uint64) (all sim.Shots) {
	const d = 2 * time.Minute
	var mu sync.Mutex
	t.Run("seeds", func(t *testing.T) {
		for seed := uint64(1); seed <= seeds; seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				r := brawl(t, arenatest.Setup{Seed: seed}, config, over, d)
				s := &r.Shots
				t.Logf("%+v; %+v; %.0f kbit/s down, %.0f up", r.Corrections, *s, r.DownKbps, r.UpKbps)
				arenatest.Within(t, "players live", float64(r.PlayersLive), 8, 8)
				arenatest.Within(t, "unexplained corrections", float64(r.Corrections.ByCause.Unexplained), 0, 0)
				arenatest.Within(t, "desyncs", float64(r.Desyncs), 0, 0)
				arenatest.Within(t, "% of inputs missed", r.InputsMissedPct, 0, 0.5)
				arenatest.Within(t, "% of frames starved", r.InterpStarvedPct, 0, 1)
				arenatest.Within(t, "median rewind in ms", s.RewindP50, 1, 250)
				arenatest.Within(t, "seen hits a second", float64(s.SeenHits)/d.Seconds(), 1, math.Inf(1))
				arenatest.Within(t, "% of seen hits confirmed, drawn interpolated", arenatest.Percent(s.ConfirmedInterpolated, s.SeenHitsInterpolated), 98, 100)
				arenatest.Within(t, "% of all seen hits confirmed", arenatest.Percent(s.Confirmed, s.SeenHits), 97.5, 100)
				mu.Lock()
				defer mu.Unlock()
				all.Confirmed, all.SeenHits, all.Lapsed = all.Confirmed+s.Confirmed, all.SeenHits+s.SeenHits, all.Lapsed+s.Lapsed
			})
		}
	})
	return all
}

func TestEightBotsOnMobileMeetTheFigures(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	s := meetsTheFigures(t, netcode.ClientConfig{}, "mobile", *seeds)
	if *seeds >= 10 { // one match has too few shots for these
		arenatest.Within(t, "% of all matches' seen hits confirmed", arenatest.Percent(s.Confirmed, s.SeenHits), 99, 100)
		arenatest.Within(t, "% with those in which shooter or target was dead", arenatest.Percent(s.Confirmed, s.SeenHits+s.Lapsed), 95, 100)
	}
}

func TestEightBotsOverKCPOnALANMeetTheFigures(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	meetsTheFigures(t, netcode.ClientConfig{Settings: netcode.Settings{Reliable: true}}, "lan", *seeds)
}

func TestBeyondTheRewindLimitMostSeenHitsStillCount(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	for _, c := range []struct {
		noLead bool
		lo, hi float64
	}{{false, 80, 100}, {true, 0, 75}} {
		var confirmed, seen int
		for seed := uint64(1); seed <= *seeds; seed++ {
			s := brawl(t, arenatest.Setup{Seed: seed}, netcode.ClientConfig{Settings: netcode.Settings{NoLead: c.noLead}}, "rtt=400ms", time.Minute).Shots
			confirmed, seen = confirmed+s.Confirmed, seen+s.SeenHits
		}
		arenatest.Within(t, fmt.Sprintf("%% of seen hits confirmed with NoLead %t", c.noLead), arenatest.Percent(confirmed, seen), c.lo, c.hi)
	}
}

func TestWithoutRewindingFarFewerHitsAreConfirmed(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	s := brawl(t, arenatest.Setup{Seed: 1, Server: netcode.ServerConfig{MaxRewind: -1}}, netcode.ClientConfig{}, "mobile", 25*time.Second).Shots
	arenatest.Within(t, "seen hits", float64(s.SeenHits), 30, math.Inf(1))
	arenatest.Within(t, "% of seen hits confirmed, drawn interpolated", arenatest.Percent(s.ConfirmedInterpolated, s.SeenHitsInterpolated), 0, 75)
	arenatest.Within(t, "% of all seen hits confirmed", arenatest.Percent(s.Confirmed, s.SeenHits), 0, 80)
}

func TestThirtySnapshotsASecondPlayAsWell(t *testing.T) {
	testlength.SkipUnlessLong(t)
	arenatest.PlayParallel(t, arenatest.Setup{Seed: 1, Fog: true, Server: netcode.ServerConfig{SnapshotRate: 30}}, func(t *testing.T, a *arena) {
		const seconds = 30
		players := a.Pilots(6, netcode.ClientConfig{}, "wifi")
		a.Run(seconds * time.Second)
		r := a.Report()
		arenatest.Within(t, "snapshots a second", float64(players[0].View.Stats.Snapshots)/seconds, 28, 30)
		arenatest.Within(t, "unexplained corrections", float64(r.Corrections.ByCause.Unexplained), 0, 0)
		arenatest.Within(t, "% of inputs missed", r.InputsMissedPct, 0, 1)
		arenatest.Within(t, "% of frames starved", r.InterpStarvedPct, 0, 1)
		arenatest.Within(t, "shots clamped", float64(r.Shots.Clamped), 0, 0)
		arenatest.Within(t, "% of all seen hits confirmed", arenatest.Percent(r.Shots.Confirmed, r.Shots.SeenHits), 95, 100)
	})
}
