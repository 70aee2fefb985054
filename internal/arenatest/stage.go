package arenatest

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Ordinary is the link of a test that is not about links.
const Ordinary = "rtt=100ms"

// Yard is 60 by 40 metres, and empty but for a wall along x = 30 from the top edge down to y = 30.
var Yard = Map(60, 40, Object{Class: "wall", X: 30, Y: 15, W: 1, H: 30})

// PlayInYard is PlayParallel in the Yard, unless the setup has a map.
func PlayInYard(t *testing.T, setup Setup, story func(t *testing.T, a *Arena)) {
	t.Helper()
	if setup.Map == nil {
		setup.Map = Yard
	}
	PlayParallel(t, setup, story)
}

// Arrive starts a client on an ordinary link, and does not wait for it.
func (a *Arena) Arrive(name string) *Player {
	return a.Start(netcode.ClientConfig{Name: name, Tokens: nettest.Tokens{}}, Ordinary)
}

// EnterAt seats a player on an ordinary link, and stands them at a point.
func (a *Arena) EnterAt(name string, where physics.Vec) *Player {
	p := a.Arrive(name)
	a.Await(name+" to join", 5*time.Second, p.Live)
	a.Rules.Place(p.Seat(), where)
	return p
}

// Pair seats two players three metres apart.
func (a *Arena) Pair() (ada, bob *Player) {
	ada = a.EnterAt("Ada", physics.Vec{X: 10, Y: 10})
	bob = a.EnterAt("Bob", physics.Vec{X: 13, Y: 10})
	a.Run(500 * time.Millisecond)
	return ada, bob
}

// Drop has the killer kill the victim at a point and returns the cache. The victim lives on where they stood.
func (a *Arena) Drop(killer, victim schema.Seat, where physics.Vec) int32 {
	stood, before := a.Truth().Player(victim).At, a.Truth().Caches
	a.Rules.Place(victim, where)
	a.Rules.Kill(victim, killer)
	a.Rules.Place(victim, stood)
	caches := a.Truth().Caches
	return int32(caches[slices.IndexFunc(caches, func(c game.Cache) bool { return !slices.Contains(before, c) })].ID)
}

// Earn gives a seat the coins of some kills, by way of the rules, so that the books balance.
func (a *Arena) Earn(seat, victim schema.Seat, kills int) {
	a.t.Helper()
	for range kills {
		cache := a.Drop(seat, victim, a.Truth().Player(seat).At)
		if refusal := a.Rules.Handle(seat, Request(game.RequestClaim, cache)); refusal != "" {
			a.t.Fatalf("cannot earn coins: %s", refusal)
		}
	}
}

// Coins returns how many a seat has on the server.
func (a *Arena) Coins(seat schema.Seat) int { return a.Truth().Score(seat).Coins }

// Shoot fires once.
func (p *Player) Shoot(target physics.Vec) { p.Press(game.Input{Fire: true, Target: target}) }

// Ask sends a request of a kind with a number in it, and returns its id.
func (p *Player) Ask(kind uint8, number int32) uint64 {
	p.arena.t.Helper()
	return p.Request(Request(kind, number))
}

// Request sends a request, and returns its id.
func (p *Player) Request(r netcode.Request) uint64 {
	p.arena.t.Helper()
	id, err := p.Client.Request(r)
	if err != nil {
		p.arena.t.Fatal(err)
	}
	return id
}

// Ticket returns that of a request as the last frame has it, or the zero value.
func (p *Player) Ticket(id uint64) netcode.Ticket {
	for _, ticket := range p.View.Tickets {
		if ticket.ID == id {
			return ticket
		}
	}
	return netcode.Ticket{}
}

// Outcome waits for a request to be settled, and returns its refusal.
func (p *Player) Outcome(id uint64) string {
	p.arena.t.Helper()
	p.arena.Await("an outcome", 5*time.Second, func() bool { return p.Ticket(id).Settled })
	return p.Ticket(id).Refusal
}

// EventsOf returns the events of a kind that the player has been shown.
func (p *Player) EventsOf(kind uint8) []netcode.Event {
	return slices.DeleteFunc(slices.Clone(p.Events), func(e netcode.Event) bool { return e.Kind != kind })
}

// Only lets the player's packets through in one direction.
func (p *Player) Only(way link.Direction) {
	p.Tap = func(dir link.Direction, _ []byte) bool { return dir == way }
}

// Outage pulls the player's cable for a while, and waits until they are playing again.
func (p *Player) Outage(length time.Duration) {
	p.arena.t.Helper()
	p.Link.SetUnplugged(true)
	p.arena.Run(length)
	p.Replug()
}

// Replug mends the player's link, and waits until they are playing again.
func (p *Player) Replug() {
	p.arena.t.Helper()
	p.Link.SetUnplugged(false)
	p.Tap = nil
	p.arena.Await("the player to be live again", 10*time.Second, p.Live)
}

// AwaitClosed fails the test unless the client stops within a time, for a reason.
func (p *Player) AwaitClosed(limit time.Duration, reason netcode.Reason) {
	p.arena.t.Helper()
	p.arena.Await("the client to stop", limit, func() bool { return p.Client.Status().Phase == netcode.Closed })
	if err := p.Client.Status().Err; !errors.Is(err, reason) {
		p.arena.t.Fatalf("the client stopped with %q, want %q", err, reason)
	}
}

// Judging returns a setup that collects the server's verdicts.
func Judging(verdicts *[]netcode.Verdict) (s Setup) {
	nettest.OnTick(&s.Server, func(_ *netcode.Room, _ []netcode.Event, judged []*netcode.Verdict) {
		for _, v := range judged {
			*verdicts = append(*verdicts, *v)
		}
	})
	return s
}
