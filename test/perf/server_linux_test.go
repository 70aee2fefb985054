package perf

import (
	"context"
	"flag"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

var profiles = flag.String("profiles", "", "write CPU profiles of BenchmarkServer's server and clients to this `folder`")

// BenchmarkServer loads a server with thin clients in full rooms, then has a bare UDP server move the same packets.
func BenchmarkServer(b *testing.B) {
	for _, players := range []int{32, 256, 320} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			for b.Loop() {
				server, clients := run(b, "server", "clients", job{Players: players, Start: time.Now().Add(warmUp), Profiles: *profiles})
				if clients.Live != players {
					b.Fatalf("%d of %d clients are live", clients.Live, players)
				}
				bare, _ := run(b, "bare server", "bare clients", job{Players: players, Start: time.Now().Add(time.Second), Traffic: clients.Traffic})
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(100*server.Cores, "%-core")
				b.ReportMetric(100*bare.Cores, "bare-%-core")
				b.ReportMetric(server.Cores/bare.Cores, "x-bare")
				b.ReportMetric(server.PeakMB, "peak-MB")
				b.ReportMetric(float64(server.Ticks.Skipped), "skipped-ticks")
				b.ReportMetric(100*float64(server.Ticks.Run-server.Ticks.Turns)/float64(server.Ticks.Run), "%-late-ticks")
				b.Logf("each client, a second: %+.1f; all clients: %.0f%% of a core", clients.Traffic, 100*clients.Cores)
			}
		})
	}
}

// tickCounts sums up all rooms. A turn runs more than one tick when the room is a whole tick late.
type tickCounts struct{ Run, Turns, Skipped int64 }

// countTicks returns hooks that count from a time on, and a function that reads the counts.
func countTicks(from time.Time) (netcode.ServerHooks, func() tickCounts) {
	var mu sync.Mutex
	var counts tickCounts
	last := map[*netcode.Room]schema.Tick{}
	hooks := netcode.ServerHooks{
		Ticked: func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
			mu.Lock()
			defer mu.Unlock()
			if last[room] != 0 && time.Now().After(from) {
				counts.Run++
				counts.Skipped += int64(room.State().Tick - last[room] - 1)
			}
			last[room] = room.State().Tick
		},
		Worked: func(*netcode.Room, time.Duration) {
			mu.Lock()
			defer mu.Unlock()
			counts.Turns = min(counts.Turns+1, counts.Run)
		},
	}
	return hooks, func() tickCounts {
		mu.Lock()
		defer mu.Unlock()
		return counts
	}
}

func serve(j job) (r result, err error) {
	hooks, ticks := countTicks(j.Start)
	config, err := match.Host(netcode.ServerConfig{MaxRooms: j.Players / game.MaxPlayers, Hooks: hooks}, match.Defaults())
	if err != nil {
		return r, err
	}
	server, err := netcode.Listen("127.0.0.1:0", config)
	if err != nil {
		return r, err
	}
	defer server.Close()
	err = report(result{Addr: server.Addr().String()})
	if err != nil {
		return r, err
	}
	r, err = j.measure()
	r.Ticks = ticks()
	time.Sleep(time.Until(j.end().Add(time.Second / 2))) // the clients leave first
	return r, err
}

func playClients(j job) (r result, err error) {
	var clients sync.Map // of *netcode.Client
	config := sim.Config{
		Client: netcode.ClientConfig{Game: game.New(), Thin: true}, Connect: j.Addr, Players: j.Players, Duration: time.Until(j.end()), Seed: 1,
		NewPilot: func(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
			pilot, once := match.Pilot(seed), sync.Once{}
			return func(client *netcode.Client, view *netcode.View) schema.Input {
				once.Do(func() { clients.Store(client, true) })
				return pilot(client, view)
			}
		},
	}
	var playing sync.WaitGroup
	var playErr error
	playing.Go(func() { _, playErr = sim.Run(context.Background(), config) })

	var t traffic
	count := func(sign float64) (live int) {
		for key := range clients.Range {
			client := key.(*netcode.Client)
			profile, weight := client.Profile(), sign/window.Seconds()/float64(j.Players)
			t.Up.add(profile.Up, profile.UpBytes, weight)
			t.Down.add(profile.Down, profile.DownBytes, weight)
			if client.Status().Phase == netcode.Live {
				live++
			}
		}
		return live
	}
	time.Sleep(time.Until(j.Start))
	liveBefore := count(-1)
	r, err = j.measure()
	r.Live = min(liveBefore, count(+1))
	r.Traffic = t
	playing.Wait()
	if playErr != nil {
		return r, playErr
	}
	return r, err
}

// add counts the packets and the UDP payload in one direction of a profile.
func (f *flow) add(shares []netcode.Share, total int64, weight float64) {
	const headerBytes = 20 + 8
	for _, s := range shares {
		if s.Message == "IP and UDP" {
			f.Packets += weight * s.Bytes / headerBytes
			f.Bytes += weight * (float64(total) - s.Bytes)
		}
	}
}
