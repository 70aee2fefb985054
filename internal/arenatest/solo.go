package arenatest

import (
	"net/netip"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Solo is a full room without fog, on a clock that only Frame moves: one real client that a bot plays, and the server's
// own bots. It is for benchmarks, which cannot use virtual time because they read the real clock.
type Solo struct {
	View *netcode.View // of the last frame

	server *netcode.Server
	client *netcode.Client
	pilot  func(*netcode.Client, *netcode.View) schema.Input
	link   *link.Link
	now    time.Time
}

// NewSolo starts the match behind a link, and plays until everyone has met.
func NewSolo(b *testing.B, config netcode.ServerConfig, over string) *Solo {
	b.Helper()
	const seed, warmUp = 1, 10 * game.TickRate
	addr, o := netip.MustParseAddrPort("127.0.0.1:7420"), match.Defaults()
	o.Seed, o.Fog, o.Bots, o.Round = seed, false, game.MaxPlayers, time.Hour
	config, err := match.Host(config, o)
	if err != nil {
		b.Fatal(err)
	}
	s := &Solo{pilot: match.Pilot(seed), now: time.Now()}
	s.link = link.New(Link(b, over), seed, s.now)
	send := func(dir link.Direction) netcode.Send {
		return func(_ netip.AddrPort, packet []byte) { s.link.Send(s.now, dir, link.Packet{Addr: addr, Data: packet}) }
	}
	s.server, err = netcode.NewServer(config, s.now, send(link.Down))
	if err != nil {
		b.Fatal(err)
	}
	s.client, err = netcode.NewClient(netcode.ClientConfig{Game: game.New(), Seed: seed}, []netip.AddrPort{addr}, s.now, send(link.Up))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { s.server.Close(s.now) })
	s.View = s.client.Render(s.now)
	for range warmUp {
		if s.View.Status.Phase != netcode.Live {
			time.Sleep(time.Second / game.TickRate) // joining needs KCP, which keeps to the real clock
		}
		s.Frame()
	}
	if s.View.Status.Phase != netcode.Live {
		b.Fatalf("the client is %v", s.View.Status.Phase)
	}
	return s
}

// Frame lets a tick's time pass, and returns the real time that the client took to receive, predict, send and render.
func (s *Solo) Frame() time.Duration {
	s.now = s.now.Add(time.Second / game.TickRate)
	for p, ok := s.link.Receive(s.now, link.Up); ok; p, ok = s.link.Receive(s.now, link.Up) {
		s.server.Receive(s.now, p.Addr, p.Data)
	}
	s.server.Advance(s.now)
	input := s.pilot(s.client, s.View)

	began := time.Now()
	for p, ok := s.link.Receive(s.now, link.Down); ok; p, ok = s.link.Receive(s.now, link.Down) {
		s.client.Receive(s.now, p.Data)
	}
	s.client.Advance(s.now)
	s.client.SetInput(s.now, input)
	s.View = s.client.Render(s.now)
	return time.Since(began)
}
