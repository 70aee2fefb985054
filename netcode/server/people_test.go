package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// lounge is a server of a game in which nothing happens. Its controls are a key and an aim.
type lounge struct {
	*nettest.World
	t      *testing.T
	opened int           // rooms
	room   *netcode.Room // that opened last
	onTick func()        // if set, it is the rules' Tick
}

type loungeRules struct {
	netcode.BaseRules
	lounge *lounge
}

func (r loungeRules) Tick([]*netcode.Verdict) {
	if r.lounge.onTick != nil {
		r.lounge.onTick()
	}
}

func (loungeRules) Checkpoint() ([]byte, error)       { return nil, nil }
func (loungeRules) Restore([]byte, schema.Tick) error { return nil }

type stillModel struct{}

func (stillModel) Move(*netcode.Step) {}

func openLounge(t *testing.T, config netcode.ServerConfig, story func(*lounge)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		l := &lounge{t: t}
		position := []schema.Field{{Name: "x", Max: 1}, {Name: "y", Max: 1}}
		config.Game = &netcode.Game{
			Name:     "lounge",
			NewModel: func([]byte) (netcode.Model, error) { return stillModel{}, nil },
			Schema: &schema.Schema{
				Kinds:    []schema.Kind{{Name: "dot", Role: schema.Avatar, Fields: position}},
				Controls: []schema.Control{{Name: "go", Max: 1}, {Name: "aim", Max: 99, Mode: schema.Sticky}},
			},
		}
		config.NewRules = func(room *netcode.Room) netcode.Rules {
			l.room = room
			l.opened++
			return loungeRules{lounge: l}
		}
		l.World = nettest.New(t, 1, config)
		story(l)
	})
}

// knock starts a client at an address, and waits until it is in or has been turned away.
func (l *lounge) knock(from string, config netcode.ClientConfig) *nettest.Player {
	l.t.Helper()
	p := l.Join(config, link.Config{})
	p.MoveTo(netip.MustParseAddr(from))
	l.Await("an answer", 2*time.Second, func() bool { return p.Live() || p.View.Status.Phase == netcode.Closed })
	return p
}

func (l *lounge) expect(who string, p *nettest.Player, want error) {
	l.t.Helper()
	if got := p.View.Status.Err; !errors.Is(got, want) {
		l.t.Errorf("%s has the error %v, want %v", who, got, want)
	}
}

func TestOneAddressGetsItsShareOfPlaces(t *testing.T) {
	for _, c := range []struct {
		name, from     string // %x is a number that differs for each client
		perHost, rooms int
		spectate       bool
		want           int
	}{
		{name: "public", from: "203.0.113.9", rooms: 1, want: 8},
		{name: "public, in two rooms", from: "203.0.113.9", rooms: 2, want: 10},
		{name: "public spectators", from: "203.0.113.9", rooms: 1, spectate: true, want: 9},
		{name: "one IPv6 network", from: "2001:db8::%x", rooms: 1, want: 8},
		{name: "private", from: "192.168.1.9", rooms: 1, want: 10},
		{name: "loopback", from: "127.0.0.1", rooms: 1, want: 10},
		{name: "no limit", from: "203.0.113.9", perHost: -1, rooms: 1, want: 10},
		{name: "a limit, on a private address", from: "192.168.1.9", perHost: 2, rooms: 1, want: 2},
		{name: "a limit, on link-local neighbours", from: "fe80::%x", perHost: 2, rooms: 1, want: 10},
	} {
		t.Run(c.name, func(t *testing.T) {
			config := netcode.ServerConfig{MaxPlayers: 10, MaxSpectators: 18, MaxRooms: c.rooms, MaxPerHost: c.perHost}
			openLounge(t, config, func(l *lounge) {
				got := 0
				for i := range 12 {
					from := strings.ReplaceAll(c.from, "%x", fmt.Sprint(i+1))
					if l.knock(from, netcode.ClientConfig{Spectate: c.spectate}).Live() {
						got++
					}
				}
				if got != c.want {
					l.t.Errorf("%d got in, want %d", got, c.want)
				}
			})
		})
	}
}

func TestOnePublicAddressCannotOpenEveryRoom(t *testing.T) {
	openLounge(t, netcode.ServerConfig{MaxRooms: 4, MaxSpectators: 4}, func(l *lounge) {
		const squatter = "203.0.113.9"
		l.expect("the first room", l.knock(squatter, netcode.ClientConfig{Room: "a"}), nil)
		l.expect("the second room", l.knock(squatter, netcode.ClientConfig{Room: "b", Spectate: true}), nil)
		l.expect("a third room", l.knock(squatter, netcode.ClientConfig{Room: "c"}), netcode.ErrRefused)
		l.expect("another address", l.knock("203.0.113.10", netcode.ClientConfig{Room: "c"}), nil)
		l.expect("a seat in an open room", l.knock(squatter, netcode.ClientConfig{Room: "c"}), nil)
	})
}

func TestOnlyThePlayerWhoQuitGetsTheirSeatBack(t *testing.T) {
	const home = "192.168.1.2"
	bo := netcode.ClientConfig{Name: "Bo"}
	openLounge(t, netcode.ServerConfig{MaxPlayers: 1}, func(l *lounge) {
		first := l.knock(home, bo)
		l.expect("a namesake of someone present", l.knock(home, bo), netcode.ErrFull)
		first.Link.SetUnplugged(true)
		l.Run(6 * time.Second)
		l.expect("a namesake of someone cut off", l.knock(home, bo), netcode.ErrFull)
		first.Link.SetUnplugged(false)
		l.Await("a resume", 5*time.Second, first.Live)

		seat := first.View.Status.Seat
		first.Quit()
		l.expect("a namesake from elsewhere", l.knock("192.168.1.3", bo), netcode.ErrFull)
		l.expect("another name from there", l.knock(home, netcode.ClientConfig{Name: "Cy"}), netcode.ErrFull)
		back := l.knock(home, bo)
		l.Run(5 * time.Second)
		if got := back.View.Status; !back.Live() || got.Seat != seat {
			l.t.Errorf("Bo is back as %+v, want to be live in seat %d", got, seat)
		}
		l.expect("one too many", l.knock(home, bo), netcode.ErrFull)
	})
}

func TestSeatThatWasQuitGoesBackOnlyToItsAccount(t *testing.T) {
	admit := func(_ context.Context, who netcode.Applicant) (string, error) { return who.Credential, nil }
	openLounge(t, netcode.ServerConfig{MaxPlayers: 1, Admit: admit, Password: "sesame"}, func(l *lounge) {
		bo := netcode.ClientConfig{Name: "Bo", Credential: "bo", Password: "sesame"}
		stranger := netcode.ClientConfig{Name: "Bo", Credential: "eve", Password: "sesame"}
		l.knock("192.168.1.2", bo).Quit()
		l.expect("another account", l.knock("192.168.1.2", stranger), netcode.ErrFull)
		l.expect("the same account from elsewhere", l.knock("192.168.1.3", bo), nil)
	})
}

func TestLoneSpectatorWhoJoinsFindsTheSameMatch(t *testing.T) {
	openLounge(t, netcode.ServerConfig{MaxSpectators: 1}, func(l *lounge) {
		l.knock("192.168.1.2", netcode.ClientConfig{Name: "Bo", Spectate: true}).Quit()
		l.Run(2 * time.Second)
		l.knock("192.168.1.2", netcode.ClientConfig{Name: "Bo"}).Quit()
		if l.opened != 1 {
			l.t.Errorf("%d rooms have opened, want 1", l.opened)
		}
		l.knock("192.168.1.2", netcode.ClientConfig{Spectate: true}).Quit()
		l.Run(4 * time.Second)
		if rooms := l.Server.Status(time.Now()).Rooms; len(rooms) != 0 {
			l.t.Errorf("after everyone has left, the rooms are %+v, want none", rooms)
		}
	})
}

func TestRoomThatHasEndedTakesNobodyWhileItsSpectatorsCatchUp(t *testing.T) {
	config := netcode.ServerConfig{MaxSpectators: 1, SpectatorDelay: 8 * time.Second, MaxRooms: 2}
	openLounge(t, config, func(l *lounge) {
		l.knock("192.168.1.2", netcode.ClientConfig{Spectate: true})
		l.Run(time.Second)
		l.room.End()
		l.Run(time.Second)
		l.expect("a newcomer", l.knock("192.168.1.3", netcode.ClientConfig{}), nil)
		if l.opened != 2 {
			l.t.Errorf("%d rooms have opened, want a second for the newcomer", l.opened)
		}
	})
}

func TestOnlyTheIdleMakeWayAndOnlyForANewcomer(t *testing.T) {
	openLounge(t, netcode.ServerConfig{MaxPlayers: 5, MaxIdle: 10 * time.Second}, func(l *lounge) {
		const guest = "198.51.100.2"
		host := l.knock("127.0.0.1", netcode.ClientConfig{})
		walker := l.knock(guest, netcode.ClientConfig{})
		talker := l.knock(guest, netcode.ClientConfig{})
		drifter := l.knock(guest, netcode.ClientConfig{})
		sleeper := l.knock(guest, netcode.ClientConfig{})
		l.expect("a newcomer, while nobody is idle", l.knock(guest, netcode.ClientConfig{}), netcode.ErrFull)
		for i := range int32(6) {
			walker.Input[0] = i % 2
			drifter.Input[1] = i // as an aim does when the body is pushed
			if _, err := talker.Client.Request(netcode.Request{Kind: 1}); err != nil {
				l.t.Fatal(err)
			}
			l.Run(3 * time.Second)
		}
		l.expect("an idle player, while nobody waits", drifter, nil)

		for _, idler := range []*nettest.Player{drifter, sleeper} {
			l.expect("a newcomer", l.knock(guest, netcode.ClientConfig{}), nil)
			err := idler.View.Status.Err
			if !errors.Is(err, netcode.ErrRemoved) || !strings.Contains(err.Error(), "idle") {
				l.t.Errorf("the player who was idle for longest is told %v, want that they were removed as idle", err)
			}
		}
		l.expect("a third newcomer", l.knock(guest, netcode.ClientConfig{}), netcode.ErrFull)
		l.expect("the idle host", host, nil)
		l.expect("a player who presses keys", walker, nil)
		l.expect("a player who sends requests", talker, nil)
	})
}

func TestIdlePlayerStaysIfASeatIsFreeOrTheyWakeUp(t *testing.T) {
	openLounge(t, netcode.ServerConfig{MaxPlayers: 1, MaxRooms: 2, MaxIdle: 5 * time.Second}, func(l *lounge) {
		const guest = "198.51.100.2"
		sleeper := l.knock(guest, netcode.ClientConfig{Room: "a"})
		l.Run(6 * time.Second)
		l.expect("a newcomer to any room", l.knock(guest, netcode.ClientConfig{}), nil)
		l.expect("a newcomer to the other room", l.knock(guest, netcode.ClientConfig{Room: "1"}), netcode.ErrFull)
		if got := l.Server.Status(time.Now()).Rooms[0].Players[0]; !got.Idle {
			l.t.Errorf("the sleeper's status is %+v, want idle", got)
		}
		sleeper.Input[0] = 1
		l.Run(time.Second)
		l.expect("a newcomer after the key press", l.knock(guest, netcode.ClientConfig{}), netcode.ErrFull)
		l.expect("the sleeper", sleeper, nil)
	})
}

func TestIdlePlayerIsNotRemovedForANewcomerWhoWouldStillNotFit(t *testing.T) {
	config := netcode.ServerConfig{MaxPlayers: 2, MaxIdle: 5 * time.Second, Checkpoints: t.TempDir(), Key: netcode.NewKey()}
	openLounge(t, config, func(l *lounge) {
		const guest = "198.51.100.2"
		sleepers := []*nettest.Player{l.knock(guest, netcode.ClientConfig{}), l.knock(guest, netcode.ClientConfig{})}
		l.Run(time.Second)
		smaller := l.Config()
		smaller.MaxPlayers = 1
		l.Restart(smaller)
		l.Run(10 * time.Second)
		l.expect("a newcomer", l.knock(guest, netcode.ClientConfig{}), netcode.ErrFull)
		l.expect("a second newcomer", l.knock(guest, netcode.ClientConfig{}), netcode.ErrFull)
		l.Run(time.Second)
		for _, p := range sleepers {
			l.expect("an idle player", p, nil)
		}
	})
}
