package brawltest

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/sim"
)

// Setting says how a bout is played.
type Setting struct {
	Seed    uint64
	Players int
	Link    link.Config
	Tweak   func(*server.Config) // optional
	Audit   *sim.Audit           // optional
}

// Bout is a match of real clients in virtual time. Player i has seat i+1.
type Bout struct {
	*nettest.World
	Players []*nettest.Player
	Rules   *Rules

	tally sim.Tally
}

// Play seats the players, lets their clocks settle, and tells a story.
func Play(t *testing.T, s Setting, story func(*testing.T, *Bout)) {
	synctest.Test(t, func(t *testing.T) {
		b := &Bout{}
		config := server.Config{Game: NewGame(), NewRules: func(room *server.Room) server.Rules {
			b.Rules = NewRules(room)
			return b.Rules
		}}
		if s.Tweak != nil {
			s.Tweak(&config)
		}
		if s.Audit != nil {
			s.Audit.WatchServer(&config)
		}
		b.World = nettest.New(t, s.Seed, config)
		for i := range s.Players {
			joining := client.Config{Name: fmt.Sprint("P", i+1), Game: config.Game}
			b.tally.Watch(&joining)
			if s.Audit != nil {
				s.Audit.WatchClient(&joining)
			}
			p := b.Join(joining, s.Link)
			b.Await("a join", 20*time.Second, p.Live)
			b.Players = append(b.Players, p)
		}
		b.Run(3 * time.Second)
		story(t, b)
	})
}

// State returns the server's.
func (b *Bout) State() *schema.State { return b.Rules.Room.State() }

// Arrange lets the rules act between two ticks.
func (b *Bout) Arrange(act func()) { b.Server.Visit(func(server.Rules) { act() }) }

// Report sums up the corrections and desyncs so far.
func (b *Bout) Report() *sim.Report {
	var clients []*client.Client
	for _, p := range b.Players {
		clients = append(clients, p.Client)
	}
	return b.tally.Report(clients, time.Minute)
}
