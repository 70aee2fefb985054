package yardtest

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/sim"
)

// Match is a yard's server under audit, in virtual time.
type Match struct {
	*nettest.World
	Room  *netcode.Room
	Audit sim.Audit
	Tally sim.Tally
	// Shots are those of every player that have a verdict.
	Shots []netcode.Shot

	t       testing.TB
	clients []*netcode.Client
	start   time.Time
}

// Host starts a match. It fails the test, at its end, if the audit has found anything wrong.
func Host(t testing.TB, seed uint64, config netcode.ServerConfig) *Match {
	m := &Match{t: t, start: time.Now()}
	newRules := config.NewRules
	config.NewRules = func(room *netcode.Room) netcode.Rules {
		m.Room = room
		return newRules(room)
	}
	m.Audit.WatchServer(&config)
	m.World = nettest.New(t, seed, config)
	t.Cleanup(func() {
		for _, v := range m.Audit.Violations() {
			t.Errorf("seed %d: %s", seed, v)
		}
	})
	return m
}

// Start starts a client behind a link, written as for the -link flag, and does not wait for it.
func (m *Match) Start(config netcode.ClientConfig, over string) *nettest.Player {
	m.t.Helper()
	path, err := link.Parse(over)
	if err != nil {
		m.t.Fatal(err)
	}
	config.Game = m.Config().Game
	m.Audit.WatchClient(&config)
	m.Tally.Watch(&config)
	tally := config.Hooks.Judged
	config.Hooks.Judged = func(s netcode.Shot) {
		tally(s)
		m.Shots = append(m.Shots, s)
	}
	p := m.Join(config, path)
	m.clients = append(m.clients, p.Client)
	return p
}

// Report sums up every client that has been started.
func (m *Match) Report() *sim.Report { return m.Tally.Report(m.clients, time.Since(m.start)) }

// Mistaken returns how many props a player is not shown as they are, going by their labels and whether they are hidden.
func (m *Match) Mistaken(p *nettest.Player) (n int) {
	for _, e := range m.Room.State().Entities {
		if e.Kind != Prop {
			continue
		}
		item := p.View.Item(e.ID)
		shown := item != nil
		hidden := e.Fields[Hidden] == 1
		if shown == hidden || shown && int32(item.Values[Label]) != e.Fields[Label] {
			n++
		}
	}
	return n
}
