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
		locked time.Duration
		want   error
	}{
		"a phone for two minutes":   {true, 2 * time.Minute, nil},
		"a phone for too long":      {true, 3*time.Minute + 5*time.Second, netcode.ErrSeatExpired},
		"a computer for 35 seconds": {false, 35 * time.Second, netcode.ErrSeatExpired},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := nettest.New(t, 1, walktest.Server())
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
