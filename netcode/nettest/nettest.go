// Package nettest runs a real server and real clients over simulated links, in virtual time, for any game.
//
// Everything happens on one goroutine, in steps of a whole millisecond, so a seed always gives the same run and a
// minute takes a second or two. Use it inside [testing/synctest.Test]: KCP reads the process's clock.
package nettest

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/server"
)

// World is a server and whoever has been connected to it.
type World struct {
	Server *server.Server
	// Each, if set, runs after every millisecond.
	Each func()
	// ExpectFaults keeps a room that fails from failing the test. [OnClose] hears of it.
	ExpectFaults bool

	t         testing.TB
	seed      uint64
	config    server.Config
	serverDue time.Time
	disk      disk
	abandon   func(crash bool) // ends the server without a word
	ports     []*Port
	made      int // ports and addresses so far
}

// serverAddr is where the server appears to be. No packet ever reaches a real socket.
var serverAddr = netip.MustParseAddrPort("127.0.0.1:7420")

// New starts a server. A panic in its rules fails the test, unless the world is told to ExpectFaults.
func New(t testing.TB, seed uint64, config server.Config) *World {
	t.Helper()
	w := &World{t: t, seed: seed}
	if config.Key == (server.Key{}) {
		config.Key = server.NewKey()
	}
	w.Restart(config)
	t.Cleanup(func() { w.abandon(false) })
	return w
}

// Config returns the config of the server, with its key.
func (w *World) Config() server.Config { return w.config }

// Crash ends the server without a word to its clients. Its checkpoints stay as they are, and one that waits for a slow
// disk is lost. Its Observers are closed, as they are when the test ends, so that whatever they have started can finish.
func (w *World) Crash() { w.abandon(true) }

// Restart is Crash, unless that has happened, followed by a new server.
func (w *World) Restart(config server.Config) {
	w.t.Helper()
	if w.abandon != nil {
		w.Crash()
	}
	w.config = config
	abandoned := false
	OnClose(&config, func(room *server.Room, fault error) {
		if fault != nil && !abandoned && !w.ExpectFaults {
			w.t.Errorf("seed %d: room %s failed: %v", w.seed, room.Name(), fault)
		}
	})
	dead := make(chan struct{})
	config.Hooks.Disk = func() error { return w.disk.change(dead) }
	s, err := server.New(config, time.Now(), func(to netip.AddrPort, packet []byte) {
		for _, p := range w.ports {
			if p.addr == to && !abandoned {
				p.BytesDown += int64(len(packet))
				p.Link.Send(time.Now(), link.Down, link.Packet{Data: packet})
			}
		}
	})
	if err != nil {
		w.t.Fatal(err)
	}
	w.Server = s
	w.serverDue = time.Time{}
	w.abandon = func(crash bool) {
		if abandoned {
			return
		}
		if config.Checkpoints != "" {
			synctest.Wait() // a write to a quick disk that has begun is finished, in every run alike
		}
		abandoned = true
		close(dead)
		if crash {
			s.Suspend(time.Now())
		} else {
			s.Close(time.Now())
		}
	}
}

// Run lets time pass.
func (w *World) Run(d time.Duration) { w.Until(d, func() bool { return false }) }

// Until lets time pass until done reports true, for at most limit. It reports whether that happened.
func (w *World) Until(limit time.Duration, done func() bool) bool {
	for end := time.Now().Add(limit); !done(); w.step() {
		if !time.Now().Before(end) {
			return false
		}
	}
	return true
}

// Await is Until for what must happen: it fails the test otherwise, and returns how long it took.
func (w *World) Await(what string, limit time.Duration, done func() bool) time.Duration {
	w.t.Helper()
	start := time.Now()
	if !w.Until(limit, done) {
		w.t.Fatalf("seed %d: waited %v in vain for %s", w.seed, limit, what)
	}
	return time.Since(start)
}

func (w *World) step() {
	time.Sleep(time.Millisecond)
	now := time.Now()
	arrived := false
	for _, p := range w.ports {
		for packet, ok := p.Link.Receive(now, link.Up); ok; packet, ok = p.Link.Receive(now, link.Up) {
			w.Server.Receive(now, packet.Addr, packet.Data)
			arrived = true
		}
	}
	if arrived || !now.Before(w.serverDue) {
		w.serverDue = w.Server.Advance(now)
	}
	for _, p := range w.ports {
		for packet, ok := p.Link.Receive(now, link.Down); ok; packet, ok = p.Link.Receive(now, link.Down) {
			if p.Tap == nil || p.Tap(link.Down, packet.Data) {
				p.receive(now, packet.Data)
			}
		}
		p.step(now)
	}
	if w.Each != nil {
		w.Each()
	}
}
