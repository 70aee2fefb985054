package client_test

import (
	"errors"
	"io"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

func TestSocketThatEndsStopsItsClientWithTheCause(t *testing.T) {
	for _, simulated := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			broken := &walktest.BrokenSocket{Err: io.EOF}
			var socket netcode.Socket = broken
			if simulated {
				socket = link.New(link.Config{}, 1, time.Now()).Wrap(socket)
			}
			client, err := netcode.DialSocket(socket, []netip.AddrPort{walktest.Addr}, netcode.ClientConfig{Game: walktest.Server().Game})
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(200 * time.Millisecond)
			s := client.Status()
			if s.Phase != netcode.Closed || !errors.Is(s.Err, io.EOF) ||
				!errors.Is(s.Err, netcode.ErrSocketFailed) || broken.Reads.Load() != 1 {
				t.Errorf("after %d reads the client is %+v", broken.Reads.Load(), s)
			}
			if err := client.Close(); !errors.Is(err, io.EOF) {
				t.Errorf("Close gave %v", err)
			}
		})
	}
}

// slowDisk is a token store that takes its time.
type slowDisk struct {
	takes time.Duration
	calls int
}

func (d *slowDisk) Token([32]byte, string) (netcode.Token, error) {
	d.calls++
	time.Sleep(d.takes)
	return netcode.Token{1}, nil
}

// If the store were called under the client's lock, this would hang: virtual time stands still for a mutex.
func TestFramesGoOnWhileTheTokenStoreIsSlow(t *testing.T) {
	for _, takes := range []time.Duration{time.Second, 4 * time.Second} { // the longer outlasts an attempt
		synctest.Test(t, func(t *testing.T) {
			config, disk, start := walktest.Server(), &slowDisk{takes: takes}, time.Now()
			_, client := walktest.ListenAndDial(t, config, netcode.ClientConfig{Game: config.Game, Tokens: disk}, nil)
			for client.Render(time.Now()).Status.Phase != netcode.Live {
				if time.Since(start) > takes+time.Second {
					t.Fatalf("after a wait of %v the client is %+v", takes, client.Status())
				}
				time.Sleep(10 * time.Millisecond)
			}
			if disk.calls != 1 {
				t.Errorf("the store was asked %d times", disk.calls)
			}
		})
	}
}
