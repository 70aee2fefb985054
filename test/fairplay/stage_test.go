// Package fairplay tests that a match stays fair and whole when connections fail and clients lie.
package fairplay

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

type (
	arena  = arenatest.Arena
	player = arenatest.Player
	setup  = arenatest.Setup
)

const (
	ms       = time.Millisecond
	ordinary = "rtt=100ms"
)

// yard is 60 by 40 metres, and empty but for a wall along x = 30 from the top edge down to y = 30.
var yard = arenatest.Map(60, 40, arenatest.Object{Class: "wall", X: 30, Y: 15, W: 1, H: 30})

func at(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// play runs a story beside the other tests, in the yard unless the setup has a map.
func play(t *testing.T, s setup, story func(t *testing.T, a *arena)) {
	t.Helper()
	t.Parallel()
	if s.Map == nil {
		s.Map = yard
	}
	arenatest.Play(t, s, story)
}

// pair seats two players three metres apart.
func pair(a *arena) (ada, bob *player) {
	ada, bob = enter(a, "Ada", at(10, 10)), enter(a, "Bob", at(13, 10))
	a.Run(500 * ms)
	return ada, bob
}

func start(a *arena, name string) *player {
	return a.Start(netcode.ClientConfig{Name: name, Tokens: nettest.Tokens{}}, ordinary)
}

// enter seats a player on an ordinary link, and stands them at a point.
func enter(a *arena, name string, where physics.Vec) *player {
	p := start(a, name)
	a.Await(name+" to join", 5*time.Second, p.Live)
	a.Rules.Place(p.Seat(), where)
	return p
}

func shoot(p *player, target physics.Vec) { p.Press(game.Input{Fire: true, Target: target}) }

// drop has the killer kill the victim at a point and returns the cache. The victim lives on where they stood.
func drop(a *arena, killer, victim schema.Seat, where physics.Vec) int32 {
	stood, before := a.Truth().Player(victim).At, a.Truth().Caches
	a.Rules.Place(victim, where)
	a.Rules.Kill(victim, killer)
	a.Rules.Place(victim, stood)
	caches := a.Truth().Caches
	return int32(caches[slices.IndexFunc(caches, func(c game.Cache) bool { return !slices.Contains(before, c) })].ID)
}

// earn gives a seat the coins of some kills, by way of the rules, so that the books balance.
func earn(t *testing.T, a *arena, seat, victim schema.Seat, kills int) {
	t.Helper()
	for range kills {
		cache := drop(a, seat, victim, a.Truth().Player(seat).At)
		if refusal := a.Rules.Handle(seat, arenatest.Request(game.RequestClaim, cache)); refusal != "" {
			t.Fatalf("cannot earn coins: %s", refusal)
		}
	}
}

func coins(a *arena, seat schema.Seat) int { return a.Truth().Score(seat).Coins }

func request(t *testing.T, p *player, kind uint8, target int32) uint64 {
	t.Helper()
	return send(t, p, arenatest.Request(kind, target))
}

func send(t *testing.T, p *player, r netcode.Request) uint64 {
	t.Helper()
	id, err := p.Client.Request(r)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func ticket(p *player, id uint64) netcode.Ticket {
	for _, t := range p.View.Tickets {
		if t.ID == id {
			return t
		}
	}
	return netcode.Ticket{}
}

// outcome waits for a request to be settled, and returns its refusal.
func outcome(a *arena, p *player, id uint64) string {
	a.Await("an outcome", 5*time.Second, func() bool { return ticket(p, id).Settled })
	return ticket(p, id).Refusal
}

func events(p *player, kind uint8) []netcode.Event {
	return slices.DeleteFunc(slices.Clone(p.Events), func(e netcode.Event) bool { return e.Kind != kind })
}

// only lets a player's packets through in one direction.
func only(p *player, way link.Direction) {
	p.Tap = func(dir link.Direction, _ []byte) bool { return dir == way }
}

// outage pulls a player's cable for a while, and waits until they are playing again.
func outage(a *arena, p *player, length time.Duration) {
	p.Link.SetUnplugged(true)
	a.Run(length)
	replug(a, p)
}

func replug(a *arena, p *player) {
	p.Link.SetUnplugged(false)
	p.Tap = nil
	a.Await("the player to be live again", 10*time.Second, p.Live)
}

// awaitClosed fails unless the client stops within a time, for a reason.
func awaitClosed(t *testing.T, a *arena, p *player, limit time.Duration, reason netcode.Reason) {
	t.Helper()
	a.Await("the client to stop", limit, func() bool { return p.Client.Status().Phase == netcode.Closed })
	if err := p.Client.Status().Err; !errors.Is(err, reason) {
		t.Fatalf("the client stopped with %q, want %q", err, reason)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
