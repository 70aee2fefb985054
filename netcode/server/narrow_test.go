package server_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// sufferer is a bot among fifteen of the server's, with the worst that its frames have shown.
type sufferer struct {
	*player
	worstRTT        time.Duration
	stale, killcams int
}

func crowd(seed uint64) arenatest.Setup {
	return arenatest.Setup{Seed: seed, Fog: true, Bots: game.MaxPlayers}
}

func suffer(a *arena, reliable bool, over string) *sufferer {
	s := &sufferer{player: a.Pilots(1, netcode.ClientConfig{Settings: netcode.Settings{Reliable: reliable}}, over)[0]}
	a.Await("the player to be live", 4*time.Second, s.Live)
	s.Watch = func() {
		s.worstRTT = max(s.worstRTT, s.View.Stats.RTT)
		if s.View.Status.Stale {
			s.stale++
		}
		if match.TakeKillcam(s.Client) != nil {
			s.killcams++
		}
	}
	return s
}

const transferKind = 3 // the arena has no use for it

// download starts a transfer, and returns a function that tells how much of it has come.
func download(a *arena, p *player, size int) (received func() int) {
	a.Room.Send(p.Seat(), netcode.Transfer{Kind: transferKind, Data: make([]byte, size)})
	most := 0
	return func() int {
		transfer, _ := p.Client.Collect(transferKind)
		most = max(most, len(transfer.Data))
		return most
	}
}

func overBothTransports(t *testing.T, story func(t *testing.T, a *arena, reliable bool)) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	for seed := uint64(1); seed <= *seeds; seed++ {
		for name, reliable := range map[string]bool{"datagrams": false, "kcp": true} {
			t.Run(fmt.Sprint(name, " with seed ", seed), func(t *testing.T) {
				arenatest.Play(t, crowd(seed), func(t *testing.T, a *arena) {
					story(t, a, reliable)
					r := a.Report()
					t.Logf("%+v; %.1f snapshots a second, %.0f kbit/s down", r.Shots, r.SnapshotRate, r.DownKbps)
					for _, v := range r.Violations {
						t.Error(v)
					}
				})
			})
		}
	}
}

func TestNarrowLinkKeepsAShortRoundTripThroughKillcamsAndADownload(t *testing.T) {
	overBothTransports(t, func(t *testing.T, a *arena, reliable bool) {
		s := suffer(a, reliable, "narrow")
		a.Await("a killcam", time.Minute, func() bool { return s.killcams > 0 })
		received := download(a, s.player, 1<<20)
		a.Run(20 * time.Second)
		arenatest.Within(t, "longest round trip in ms", float64(s.worstRTT/ms), 40, 199)
		arenatest.Within(t, "kB downloaded", float64(received())/1000, 30, 320)
		arenatest.Within(t, "stale frames", float64(s.stale), 0, 0)
		arenatest.Within(t, "snapshots a second", a.Report().SnapshotRate, 50, 60)
		arenatest.Within(t, "shots", float64(a.Report().Shots.Fired), 5, math.Inf(1))
		arenatest.Within(t, "budget in kbit/s", float64(s.View.Stats.Budget)/1000, 64, 160)
		if !s.View.Stats.LinkFull {
			t.Error("a link that a download fills is not called full")
		}
	})
}

func TestDownloadFromTheFirstMomentBuildsNoQueueEither(t *testing.T) {
	overBothTransports(t, func(t *testing.T, a *arena, reliable bool) {
		s := suffer(a, reliable, "narrow")
		received := download(a, s.player, 1<<20)
		a.Run(6 * time.Second)
		arenatest.Within(t, "longest round trip in ms", float64(s.worstRTT/ms), 40, 199)
		arenatest.Within(t, "kB downloaded", float64(received())/1000, 5, 100)
	})
}

func TestLinkTooNarrowForVerdictsIsNoOutage(t *testing.T) {
	arenatest.PlayParallel(t, crowd(2), func(_ *testing.T, a *arena) {
		a.Pilots(1, netcode.ClientConfig{}, "narrow,rate=16kbit")
		a.Await("a violation", time.Minute, func() bool { return time.Now().UnixMilli()%1000 == 0 && len(a.Report().Violations) > 0 })
	})
}

func TestSixtyFourKilobitsArePlayable(t *testing.T) {
	overBothTransports(t, func(t *testing.T, a *arena, reliable bool) {
		s := suffer(a, reliable, "narrow,rate=64kbit")
		a.Run(30 * time.Second)
		r := a.Report()
		arenatest.Within(t, "longest round trip in ms", float64(s.worstRTT/ms), 40, 350)
		arenatest.Within(t, "stale frames", float64(s.stale), 0, 0)
		arenatest.Within(t, "snapshots a second", r.SnapshotRate, 15, 58)
		starved, missed := 4.0, 2.5
		if reliable { // KCP has larger headers, and resends what is already stale
			starved, missed = 8, 4.5
		}
		arenatest.Within(t, "% of frames starved", r.InterpStarvedPct, 0, starved)
		arenatest.Within(t, "% of inputs missed", r.InputsMissedPct, 0, missed)
	})
}

func TestBudgetFollowsALinkThatShrinksAndRecovers(t *testing.T) {
	overBothTransports(t, func(t *testing.T, a *arena, reliable bool) {
		s := suffer(a, reliable, "narrow,rate=2mbit")
		received := download(a, s.player, 8<<20)
		a.Run(4 * time.Second)
		arenatest.Within(t, "kbit/s downloaded of 2,000", float64(received())*8/4000, 1200, 2000)

		s.Link.Configure(arenatest.Link(t, "narrow"))
		a.Run(5 * time.Second)
		s.worstRTT = 0
		a.Run(5 * time.Second)
		arenatest.Within(t, "longest round trip once it has shrunk, in ms", float64(s.worstRTT/ms), 40, 199)

		s.Link.Configure(arenatest.Link(t, "lan"))
		took := a.Await("the download", time.Minute, func() bool { return received() == 8<<20 })
		arenatest.Within(t, "seconds for the rest, on a LAN", took.Seconds(), 1, 8)
		a.Run(time.Second)
		if stats := s.View.Stats; stats.LinkFull || stats.Resumes > 0 {
			t.Errorf("on the LAN: %+v", stats)
		}
	})
}

func TestLongerRouteIsNotTakenForAFullLink(t *testing.T) {
	testlength.SkipUnlessLong(t)
	arenatest.PlayParallel(t, crowd(1), func(t *testing.T, a *arena) {
		s := suffer(a, false, "lan")
		for _, over := range []string{"wifi", "mobile", "rtt=400ms", "lan", "rtt=100ms"} {
			s.Link.Configure(arenatest.Link(t, over))
			a.Run(4 * time.Second)
			if stats := s.View.Stats; stats.LinkFull || stats.SnapshotRate < 50 {
				t.Errorf("4 s after the link became %s: %+v", over, stats)
			}
		}
	})
}

func TestJoinThroughAShortQueueSendsLittleTwice(t *testing.T) {
	arenatest.PlayParallel(t, crowd(1), func(t *testing.T, a *arena) {
		arenatest.Within(t, "bytes until the player is live", float64(suffer(a, false, "narrow,queue=100ms").BytesDown), 2000, 8000)
	})
}

func TestPlayAndTransfersPassASmallMTU(t *testing.T) {
	arenatest.PlayParallel(t, crowd(1), func(t *testing.T, a *arena) {
		for _, over := range []string{"wifi,mtu=1200", "wifi,mtu=576"} {
			s := suffer(a, false, over)
			received := download(a, s.player, 200<<10)
			a.Await("a download over "+over, 5*time.Second, func() bool { return received() == 200<<10 })
			arenatest.Within(t, "stale frames", float64(s.stale), 0, 0)
		}
	})
}

func TestFailedJoinNamesItsCause(t *testing.T) {
	for over, want := range map[string]netcode.Reason{
		"loss=100%":                    netcode.ErrUnreachable,
		"rtt=40ms,rate=3kbit,queue=2s": netcode.ErrTooSlow,
		"lan,mtu=120":                  netcode.ErrLargePackets, // the handshake does not pass
		"lan,mtu=300":                  netcode.ErrLargePackets, // the welcome does not
		"rtt=100ms,outage=1m@120ms":    netcode.ErrTimeout,
	} {
		t.Run(over, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
				p := a.Start(netcode.ClientConfig{}, over)
				a.Await("the client to give up", 35*time.Second, func() bool { return p.View.Status.Phase == netcode.Closed })
				if err := p.View.Status.Err; !errors.Is(err, want) {
					t.Errorf("it says %q, want %q", err, want)
				}
			})
		})
	}
}

func TestJoinThatFailsOnALossyLinkIsNotBlamedOnSize(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Setup{Seed: 1}, func(t *testing.T, a *arena) {
		var players []*player
		for range 100 {
			players = append(players, a.Start(netcode.ClientConfig{}, "rtt=40ms,loss=85%"))
		}
		a.Run(20 * time.Second)
		for i, p := range players {
			if err := p.View.Status.Err; errors.Is(err, netcode.ErrLargePackets) {
				t.Errorf("client %d says %q, on a link that loses packets of every size", i, err)
			}
		}
	})
}

func TestPullWithoutAVerdictIsAViolationUnlessAnOutageAccountsForIt(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		p := a.EnterBehind("lan", vec(10, 10))
		p.Link.SetUnplugged(true)
		p.Press(game.Input{Fire: true, Target: east})
		a.Run(2100 * ms)
		if r := a.Report(); r.Shots.Unanswered != 1 || r.Shots.UnansweredInOutage != 1 || len(r.Violations) != 0 {
			t.Errorf("in an outage: %+v, %v", r.Shots, r.Violations)
		}
		p.Link.SetUnplugged(false)
		a.AwaitVerdict(p)
		a.Await("the player to be live", 2*time.Second, p.Live)
		arenatest.Within(t, "unanswered pulls after it", float64(a.Report().Shots.Unanswered), 0, 0)

		// Packets that carry a verdict are the only long ones here.
		p.Tap = func(dir link.Direction, packet []byte) bool { return dir == link.Up || len(packet) < 70 }
		p.Press(game.Input{Fire: true, Target: east})
		a.Run(2100 * ms)
		if r := a.Report(); r.Shots.Unanswered != 1 || r.Shots.UnansweredInOutage != 0 || len(r.Violations) != 1 {
			t.Errorf("with snapshots coming: %+v, %v", r.Shots, r.Violations)
		}
	})
}
