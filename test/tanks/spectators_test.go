package tanks_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

func (m *match) spectate(over string) *player {
	m.t.Helper()
	p := m.start(netcode.ClientConfig{Spectate: true, Tokens: nettest.Tokens{}}, over)
	m.Await("a spectator to join", 10*time.Second, p.Live)
	return p
}

func TestSpectatorHoldsNoSeatAndSeesEverythingOrOnePlayersView(t *testing.T) {
	play(t, field{Half: 20}, func(c *netcode.ServerConfig) { c.MaxPlayers = 2 }, func(t *testing.T, m *match) {
		fan := m.spectate("mobile")
		ada, bo := m.enter("lan", 0, 0), m.enter("lan", 5, 5)
		ada.press(input{Lay: true, Fire: true})
		m.Run(300 * ms)
		equal(t, "players", len(fan.View.Players), 2)
		equal(t, "seat", fan.seat(), 0)
		for _, c := range []struct {
			seat  schema.Seat
			mines int
		}{{0, 1}, {bo.seat(), 0}, {ada.seat(), 1}, {bo.seat(), 0}, {0, 1}} {
			equal(t, "choosing a view", fan.Client.Watch(c.seat), nil)
			fan.watch = func(v *netcode.View) {
				if v.Status.Watching == c.seat {
					equal(t, fmt.Sprint("mines in the view of seat ", c.seat), count(mines.Drawn(v.Items)), c.mines)
				}
			}
			m.Run(time.Second)
			equal(t, "whose view", fan.View.Status.Watching, c.seat)
		}
		equal(t, "shots heard", count(fired.All(fan.events)), 1)
		equal(t, "verdicts", len(fan.View.Shots) > 0, true)

		m.spectate("lan")
		m.awaitEnd(m.start(netcode.ClientConfig{Spectate: true}, "lan"), netcode.ErrFull, "the server is full")
		equal(t, "spectators", m.Server.Status(time.Now()).Rooms[0].Spectators, 2)
	})
}

func TestServerTakesNoSpectatorsUnlessAsked(t *testing.T) {
	play(t, field{Half: 20}, func(c *netcode.ServerConfig) { c.MaxSpectators = 0 }, func(_ *testing.T, m *match) {
		m.awaitEnd(m.start(netcode.ClientConfig{Spectate: true}, "lan"), netcode.ErrRefused, "the server has turned you away: it takes no spectators")
	})
}

func TestDelayHoldsBackAllThatASpectatorLearns(t *testing.T) {
	play(t, field{Half: 100}, func(c *netcode.ServerConfig) { c.SpectatorDelay = 5 * time.Second }, func(t *testing.T, m *match) {
		ada := m.enter("lan", 0, 0)
		fan := m.spectate("lan")
		got := m.Await("a picture", 6*time.Second, func() bool {
			return len(fan.View.Items) > 0
		}).Seconds()
		within(t, "seconds until there is a picture", got, 4.9, 5.1)
		ada.press(input{Fire: true})
		m.Run(100 * ms)
		m.visit(func(r *rules) { equal(t, "changing the map", r.changeMap(field{Half: 50}), nil) })
		m.Run(4800 * ms)
		equal(t, "what has come early", len(fan.events)+len(fan.View.Shots)+count(shells.Drawn(fan.View.Items)), 0)
		equal(t, "the map until then", fan.View.Model.(model).field.Half, 100)
		m.Run(400 * ms)
		equal(t, "shots heard and judged", count(fired.All(fan.events))+len(fan.View.Shots), 2)
		equal(t, "the map afterwards", fan.View.Model.(model).field.Half, 50)

		m.visit(func(r *rules) { r.room.SetSpectatorDelay(0) })
		ada.press(input{Fire: true})
		m.Await("a shell, at once", 300*ms, func() bool { return count(shells.Drawn(fan.View.Items)) > 0 })
		equal(t, "the delay", fan.View.Status.Delay, 0)
	})
}

func TestSpectatorResumesAndTheRoomClosesAfterTheLast(t *testing.T) {
	play(t, field{Half: 20}, nil, func(t *testing.T, m *match) {
		ada, fan := m.enter("lan", 0, 0), m.spectate("mobile")
		equal(t, "choosing a view", fan.Client.Watch(ada.seat()), nil)
		fan.Link.SetUnplugged(true)
		m.Run(10 * time.Second)
		fan.Link.SetUnplugged(false)
		m.Await("the spectator to resume", 3*time.Second, fan.Live)
		equal(t, "resumes", fan.View.Stats.Resumes, 1)
		equal(t, "whose view", fan.View.Status.Watching, ada.seat())
		equal(t, "spectators", len(m.rules.room.Spectators()), 1)

		ada.Quit()
		m.Run(5 * time.Second)
		equal(t, "live in an empty room", fan.Live(), true)
		fan.Quit()
		m.Run(4 * time.Second)
		equal(t, "rooms", len(m.Server.Status(time.Now()).Rooms), 0)
	})
}

func TestSpectatorSeesTheLastTickOfARoomThatEnds(t *testing.T) {
	for _, delay := range []time.Duration{0, 10 * time.Second} {
		t.Run(delay.String(), func(t *testing.T) {
			play(t, field{Half: 20}, func(c *netcode.ServerConfig) { c.SpectatorDelay = delay }, func(t *testing.T, m *match) {
				fan, ada := m.spectate("mobile"), m.enter("lan", 0, 0)
				m.visit(func(r *rules) {
					_ = r.room.Tell(netcode.Event{Kind: 200, Data: "the result"})
					r.room.End()
				})
				m.Await("the player to be sent away", 100*ms, func() bool { return ada.View.Status.Phase == netcode.Closed })
				if delay > 0 {
					fan.ChangeAddress() // and so has to resume
				}
				m.Await("the close", delay+3*time.Second, func() bool { return fan.View.Status.Phase == netcode.Closed })
				equal(t, "the reason", errors.Is(fan.View.Status.Err, netcode.ErrShutdown), true)
				got := slices.ContainsFunc(fan.events, func(e netcode.Event) bool {
					return e.Data == "the result"
				})
				equal(t, "heard the result", got, true)
				equal(t, "rooms", len(m.Server.Status(time.Now()).Rooms), 0)
			})
		})
	}
}

func TestHeldTicksStopTheSpectatorsPictureAndKeepItsNews(t *testing.T) {
	holding := false
	configure := func(c *netcode.ServerConfig) {
		c.SpectatorDelay = 2 * time.Second
		nettest.OnTick(c, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
			if holding {
				room.HoldSpectators()
			}
		})
	}
	play(t, field{Half: 20}, configure, func(t *testing.T, m *match) {
		fan, ada := m.spectate("lan"), m.enter("lan", 0, 0)
		m.Run(time.Second)
		m.visit(func(r *rules) { r.place(ada.seat(), physics.Vec{X: 5}) })
		holding = true
		m.Run(time.Second)
		m.visit(func(r *rules) { _ = r.room.Tell(netcode.Event{Kind: 200, Data: "in the pause"}) })
		m.Run(20 * time.Second)
		equal(t, "the place seen in the pause", fan.sees(ada), physics.Vec{})
		holding = false
		took := m.Await("the new place", 3*time.Second, func() bool { return fan.sees(ada).X == 5 })
		within(t, "seconds of play until that is seen", took.Seconds(), 1.9, 2.2)
		m.Run(100 * ms)
		got := slices.ContainsFunc(fan.events, func(e netcode.Event) bool {
			return e.Data == "in the pause"
		})
		equal(t, "heard the news", got, true)
	})
}

func TestNewcomerIsNotPutInARoomThatOnlyPlaysOut(t *testing.T) {
	configure := func(c *netcode.ServerConfig) { c.SpectatorDelay, c.MaxRooms = 10*time.Second, 2 }
	play(t, field{Half: 20}, configure, func(t *testing.T, m *match) {
		fan := m.spectate("lan")
		m.visit(func(r *rules) { r.room.End() })
		m.Run(time.Second)
		ada := m.start(netcode.ClientConfig{}, "lan")
		m.Await("the newcomer to join", time.Second, ada.Live)
		equal(t, "the newcomer is in the room that has ended", ada.View.Status.Room == fan.View.Status.Room, false)
		equal(t, "the spectator is still watching", fan.Live(), true)
	})
}
