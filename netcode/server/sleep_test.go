package server_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestSeatOutlastsALockedScreenOnlyOnADeviceThatSleeps(t *testing.T) {
	for name, c := range map[string]struct {
		sleeps bool
		grace  time.Duration
		locked time.Duration
		want   error
	}{
		"a phone for two minutes":             {true, 0, 2 * time.Minute, nil},
		"a phone for too long":                {true, 0, 3*time.Minute + 5*time.Second, netcode.ErrSeatExpired},
		"a computer for 35 seconds":           {false, 0, 35 * time.Second, netcode.ErrSeatExpired},
		"a phone beyond the host's own limit": {true, 5 * time.Second, 10 * time.Second, netcode.ErrSeatExpired},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				config := walktest.Server()
				config.Grace = c.grace
				w := nettest.New(t, 1, config)
				p := w.Join(netcode.ClientConfig{Sleeps: c.sleeps}, link.Config{RTT: 60 * time.Millisecond})
				w.Await("a seat", time.Second, p.Live)
				seat := p.View.Status.Seat

				// The phone wakes on another network, which takes a few seconds to come up.
				p.Link.SetUnplugged(true)
				p.Freeze(c.locked)
				p.ChangeAddress()
				w.Run(c.locked + 6*time.Second)
				p.Link.SetUnplugged(false)
				w.Await("a resume or an end", 3*time.Second, func() bool { return p.Live() || p.View.Status.Err != nil })
				if got := p.View.Status; !errors.Is(got.Err, c.want) || got.Seat != seat {
					t.Errorf("got seat %d and %v, want seat %d and %v", got.Seat, got.Err, seat, c.want)
				}
			})
		})
	}
}

func TestSleepingPhoneMakesWayOnceTheUsualGraceIsOver(t *testing.T) {
	openLounge(t, netcode.ServerConfig{MaxPlayers: 1, Grace: 5 * time.Second, SleepGrace: time.Minute}, func(l *lounge) {
		const guest = "198.51.100.2"
		l.knock(guest, netcode.ClientConfig{Sleeps: true}).Freeze(time.Minute)
		l.Run(2 * time.Second)
		l.expect("a newcomer within the grace period", l.knock(guest, netcode.ClientConfig{}), netcode.ErrFull)
		l.Run(4 * time.Second)
		if players := l.Server.Status(time.Now()).Rooms[0].Players; len(players) != 1 {
			l.t.Fatalf("the room has %+v, want the phone still", players)
		}
		l.expect("a newcomer after it", l.knock(guest, netcode.ClientConfig{}), nil)
	})
}
