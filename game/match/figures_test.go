package match_test

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// brawl has eight bots play the default map through real clients.
func brawl(
	t *testing.T, setup arenatest.Setup, config netcode.ClientConfig, over string, d time.Duration,
) (report *sim.Report, players []*arenatest.Player) {
	t.Helper()
	setup.Fog = true
	arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
		players = a.Pilots(8, config, over)
		a.Run(d)
		report = a.Report()
	})
	return report, players
}

// landings measures how far from the truth the hits that shooters saw have landed, in metres. It takes rays alone, since
// only their targets are held to the leeway: a swing or a spread may be granted any place that the server predicts for
// its target, which docs/judging.md bounds.
type landings struct {
	offPath []float64 // from the nearest ground that the victim had covered within the rewind limit
	behind  []float64 // from where the victim was by then
}

func (l *landings) watch(config *netcode.ServerConfig) {
	const remembered = 21 // ticks: the rewind limit, the snapshot before it, and the tick of the shot
	paths := map[schema.Seat][]netcode.Point{}
	nettest.OnTick(config, func(room *netcode.Room, _ []netcode.Event, verdicts []*netcode.Verdict) {
		for e, body := range game.PlayerKind.All(room.State()) {
			path := paths[e.Owner]
			path = append(path, netcode.Point(body.At()))
			paths[e.Owner] = path[max(len(path)-remembered, 0):]
		}
		for _, v := range verdicts {
			victim := v.Trace.Pose(v.Trace.Hit)
			isRay := v.Kind() == netcode.VerdictRay && v.Trace.Form == core.FormRay
			if !isRay || !v.SeenHit || !v.Trace.HitAvatar() || victim.Gone {
				continue
			}
			path := paths[victim.Owner]
			nearest := victim.At.Dist(path[0])
			for i := range path[1:] {
				stride := netcode.Trace{From: path[i], To: path[i+1]}
				nearest = min(nearest, stride.Gap(victim.At))
			}
			l.offPath = append(l.offPath, nearest)
			l.behind = append(l.behind, victim.At.Dist(victim.Now))
		}
	})
}

func quantile(values []float64, q float64) float64 {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)-1))]
}

// series is eight bots' matches, one for each seed up to a number.
type series struct {
	config netcode.ClientConfig
	over   string
	length time.Duration
	seeds  uint64
	check  func(t *testing.T, r *sim.Report) // of each match; optional
}

// play returns the percentage of all the matches' seen hits that were confirmed, without the lapsed and with them,
// and what became of each weapon's.
func (s series) play(t *testing.T) (confirmed, withLapsed float64, seen fates) {
	var mu sync.Mutex
	var all sim.Shots
	var landed landings
	seen = fates{}
	t.Run("seeds", func(t *testing.T) {
		for seed := uint64(1); seed <= s.seeds; seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				setup := arenatest.Setup{Seed: seed}
				var here landings
				here.watch(&setup.Server)
				r, players := brawl(t, setup, s.config, s.over, s.length)
				t.Logf("%+v; %+v; %.1f kbit/s down, %.1f up", r.Corrections, r.Shots, r.DownKbps, r.UpKbps)
				if s.check != nil {
					s.check(t, r)
				}
				mu.Lock()
				defer mu.Unlock()
				all.Confirmed += r.Shots.Confirmed
				all.SeenHits += r.Shots.SeenHits
				all.Lapsed += r.Shots.Lapsed
				seen.add(t, players)
				landed.offPath = append(landed.offPath, here.offPath...)
				landed.behind = append(landed.behind, here.behind...)
			})
		}
	})
	if all.Confirmed == 0 {
		t.Fatal("no hit was confirmed")
	}
	confirmed = arenatest.Percent(all.Confirmed, all.SeenHits)
	withLapsed = arenatest.Percent(all.Confirmed, all.SeenHits+all.Lapsed)
	t.Logf("in all, %d of %d seen hits were confirmed, and %d more lapsed: %.2f%%, and %.2f%% with the lapsed",
		all.Confirmed, all.SeenHits, all.Lapsed, confirmed, withLapsed)
	seen.log(t)
	t.Logf("metres from where the victim was by then: median %.2f, 99th percentile %.2f, most %.2f",
		quantile(landed.behind, 0.5), quantile(landed.behind, 0.99), quantile(landed.behind, 1))
	t.Logf("metres off the victim's path, at most: %.2f", quantile(landed.offPath, 1))
	arenatest.Within(t, "metres off the victim's path, 99th percentile", quantile(landed.offPath, 0.99), 0, 0.27)
	return confirmed, withLapsed, seen
}

// meetsTheFigures checks one match on a link that is within the rewind limit.
func meetsTheFigures(t *testing.T, r *sim.Report) {
	s := &r.Shots
	arenatest.Within(t, "players live", float64(r.PlayersLive), 8, 8)
	arenatest.Within(t, "unexplained corrections", float64(r.Corrections.ByCause.Unexplained), 0, 0)
	arenatest.Within(t, "desyncs", float64(r.Desyncs), 0, 0)
	arenatest.Within(t, "% of inputs missed", r.InputsMissedPct, 0, 0.5)
	arenatest.Within(t, "% of frames starved", r.InterpStarvedPct, 0, 1)
	arenatest.Within(t, "median rewind in ms", s.RewindP50, 1, 250)
	arenatest.Within(t, "seen hits a second", float64(s.SeenHits)/r.Seconds, 1, math.Inf(1))
	interpolated := arenatest.Percent(s.ConfirmedInterpolated, s.SeenHitsInterpolated)
	arenatest.Within(t, "% of seen hits confirmed, drawn interpolated", interpolated, 98, 100)
	arenatest.Within(t, "% of all seen hits confirmed", arenatest.Percent(s.Confirmed, s.SeenHits), 97.5, 100)
}

func TestEightBotsOnMobileMeetTheFigures(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	confirmed, withLapsed, _ := series{over: "mobile", length: 2 * time.Minute, seeds: *seeds, check: meetsTheFigures}.play(t)
	if *seeds >= 10 { // one match has too few shots for these
		arenatest.Within(t, "% of all matches' seen hits confirmed", confirmed, 99, 100)
		arenatest.Within(t, "% with those in which shooter or target was dead", withLapsed, 95, 100)
	}
	if *seeds >= 50 {
		arenatest.Within(t, "% of seen hits confirmed, against the target", confirmed, 99.5, 100)
	}
}

func TestEightBotsOverKCPOnALANMeetTheFigures(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	reliable := netcode.ClientConfig{Settings: netcode.Settings{Reliable: true}}
	series{config: reliable, over: "lan", length: 2 * time.Minute, seeds: *seeds, check: meetsTheFigures}.play(t)
}

func TestBeyondTheRewindLimitMostSeenHitsStillCount(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	const fewestSeeds = 4 // some 400 seen hits
	confirmed, _, _ := series{over: "rtt=400ms", length: time.Minute, seeds: max(*seeds, fewestSeeds)}.play(t)
	arenatest.Within(t, "% of seen hits confirmed", confirmed, 88, 100)
	if *seeds >= 20 {
		arenatest.Within(t, "% of seen hits confirmed, against the target", confirmed, 90, 100)
	}
}

func TestBeyondTheRewindLimitFarFewerHitsCountWithoutTheLead(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	noLead := netcode.ClientConfig{Settings: netcode.Settings{NoLead: true}}
	_, _, seen := series{config: noLead, over: "rtt=400ms", length: time.Minute, seeds: *seeds}.play(t)
	// A fan or an arc is wide enough to hit a target that is judged a little aside.
	arenatest.Within(t, "% of the rail's seen hits confirmed", seen.confirmed(game.Rail), 0, 75)
}

func TestWithoutRewindingFarFewerHitsAreConfirmed(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	setup := arenatest.Setup{Seed: 1, Server: netcode.ServerConfig{MaxRewind: -1}}
	r, _ := brawl(t, setup, netcode.ClientConfig{}, "mobile", 25*time.Second)
	s := r.Shots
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
