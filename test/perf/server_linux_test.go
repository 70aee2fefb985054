package perf

import (
	"context"
	"errors"
	"flag"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/yardtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

var profiles = flag.String("profiles", "", "write CPU profiles of BenchmarkServer's server and clients to this `folder`")

// BenchmarkServer loads a server with thin clients, then has a bare UDP server move the same packets.
func BenchmarkServer(b *testing.B) {
	for _, c := range []struct {
		name string
		job
		stored bool // rounds are recorded and rooms checkpointed, as by default
	}{
		{"ffa-32", job{Rooms: 2, Seats: 16, Mode: "ffa"}, false},
		{"ffa-256", job{Rooms: 16, Seats: 16, Mode: "ffa"}, false},
		{"ffa-320", job{Rooms: 20, Seats: 16, Mode: "ffa"}, false},
		{"plain-256", job{Rooms: 16, Seats: 16, Mode: "ffa", Plain: true}, false},
		{"stored-128", job{Rooms: 8, Seats: 16, Mode: "ffa"}, true},
		{"stored-256", job{Rooms: 16, Seats: 16, Mode: "ffa"}, true},
		{"stored-40-rooms", job{Rooms: 40, Seats: 1, Mode: "ffa"}, true},
		{"football-6", job{Rooms: 1, Seats: 6, Mode: "football"}, false},
		{"football-60", job{Rooms: 10, Seats: 6, Mode: "football"}, false},
		{"props-600", job{Rooms: 1, Seats: 24, Props: 600}, false},
		{"props-6000", job{Rooms: 10, Seats: 2, Props: 600}, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			j := c.job
			for b.Loop() {
				if c.stored {
					j.Data = b.TempDir()
				}
				j.Start, j.Profiles = time.Now().Add(warmUp), *profiles
				server, clients := run(b, "server", "clients", j)
				if clients.Live != j.players() {
					b.Fatalf("%d of %d clients are live", clients.Live, j.players())
				}
				bare, _ := run(b, "bare server", "bare clients", job{
					Rooms: j.Rooms, Seats: j.Seats, Start: time.Now().Add(time.Second), Traffic: clients.Traffic,
				})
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

// countTicks has a server count from a time on, and returns a function that reads the counts.
func countTicks(config *netcode.ServerConfig, from time.Time) func() tickCounts {
	var mu sync.Mutex
	var counts tickCounts
	last := map[*netcode.Room]schema.Tick{}
	nettest.OnTick(config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
		mu.Lock()
		defer mu.Unlock()
		if last[room] != 0 && time.Now().After(from) {
			counts.Run++
			counts.Skipped += int64(room.State().Tick - last[room] - 1)
		}
		last[room] = room.State().Tick
	})
	config.Hooks.Worked = func(*netcode.Room, time.Duration) {
		mu.Lock()
		defer mu.Unlock()
		counts.Turns = min(counts.Turns+1, counts.Run)
	}
	return func() tickCounts {
		mu.Lock()
		defer mu.Unlock()
		return counts
	}
}

func (j job) yard() yardtest.Yard { return yardtest.Yard{Props: j.Props, Restless: j.Props / 6} }

func (j job) server() (config netcode.ServerConfig, err error) {
	if j.Props > 0 {
		return j.yard().Server(), nil
	}
	o := match.Defaults()
	o.Fog, o.Killcams = !j.Plain, !j.Plain
	if j.Data != "" {
		o.Record, config.Checkpoints = host.ReplayDir(j.Data), filepath.Join(j.Data, "checkpoints")
	}
	o.Rotation, err = rotation.Parse(j.Mode, "")
	if err != nil {
		return config, err
	}
	return match.Host(config, o)
}

func serve(j job) (r result, err error) {
	config, err := j.server()
	ticks := countTicks(&config, j.Start)
	config.MaxRooms = j.Rooms
	if err != nil {
		return r, err
	}
	cli.TuneCollector(j.Rooms) // as the real program does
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
	census := &census{job: j}
	config := sim.Config{
		Client: netcode.ClientConfig{Game: game.New(), Thin: true}, NewPilot: census.newPilot,
		Connect: j.Addr, Players: j.Seats, Duration: time.Until(j.end()),
	}
	if j.Props > 0 {
		config.Client.Game = j.yard().Game()
	}
	var rooms sync.WaitGroup
	failures := make([]error, j.Rooms)
	for i := range j.Rooms {
		config := config
		config.Client.Room, config.Seed = strconv.Itoa(i), uint64(i+1)
		rooms.Go(func() { _, failures[i] = sim.Run(context.Background(), config) })
	}
	r, err = j.measure()
	rooms.Wait()
	r.Live, r.Traffic = census.live, census.traffic
	return r, errors.Join(append(failures, err)...)
}

// census has each client report what it sent and received during the window.
type census struct {
	job
	mu      sync.Mutex
	live    int // at both ends of the window
	traffic traffic
}

func (c *census) newPilot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	pilot, due := match.Pilot(seed), []time.Time{c.Start, c.Start.Add(window)}
	if c.Props > 0 {
		pilot = yardtest.Pilot(seed)
	}
	var profiles []core.Profile
	return func(client *netcode.Client, view *netcode.View) schema.Input {
		if len(due) > 0 && time.Now().After(due[0]) {
			due = due[1:]
			if view.Status.Phase == netcode.Live {
				profiles = append(profiles, client.Profile())
			}
			if len(profiles) == 2 {
				c.count(&profiles[0], &profiles[1])
			}
		}
		return pilot(client, view)
	}
}

func (c *census) count(before, after *core.Profile) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.live++
	weight := 1 / window.Seconds() / float64(c.players())
	c.traffic.Up.add(after.Up, after.UpBytes, weight)
	c.traffic.Up.add(before.Up, before.UpBytes, -weight)
	c.traffic.Down.add(after.Down, after.DownBytes, weight)
	c.traffic.Down.add(before.Down, before.DownBytes, -weight)
}

// add counts the packets and the UDP payload in one direction of a profile.
func (f *flow) add(shares []core.Share, total int64, weight float64) {
	const headerBytes = 20 + 8
	for _, s := range shares {
		if s.Message == "IP and UDP" {
			f.Packets += weight * s.Bytes / headerBytes
			f.Bytes += weight * (float64(total) - s.Bytes)
		}
	}
}
