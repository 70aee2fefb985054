package client_test

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

func TestFailedJoinIsExplainedInOneSentence(t *testing.T) {
	other := game.New()
	other.Name += " and a half"
	for _, c := range []struct {
		reason      netcode.Reason
		game        *netcode.Game
		over, cause string
	}{
		{netcode.ErrWrongVersion, other, "wifi", "different version"},
		{netcode.ErrFull, nil, "wifi", "the server is full"},
		{netcode.ErrUnreachable, nil, "loss=100%", "no server answered at 127.0.0.1:7420"},
	} {
		t.Run(c.reason.Name(), func(t *testing.T) {
			setup := arenatest.Field()
			setup.Server.MaxPlayers = 1
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				a.Enter("first", "")
				p := a.Start(netcode.ClientConfig{Game: c.game}, c.over)
				a.Await("the refusal", 6*time.Second, func() bool { return p.View.Status.Phase == netcode.Closed })
				arenatest.WantSentence(t, p.View.Status.Err, c.cause)
				if !errors.Is(p.View.Status.Err, c.reason) {
					t.Errorf("want the reason %s", c.reason.Name())
				}
			})
		})
	}
}

func TestPortInUseIsExplainedInOneSentence(t *testing.T) {
	first, err := arenatest.Listen(t, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, err = arenatest.Listen(t, first.Addr().String())
	arenatest.WantSentence(t, err, fmt.Sprintf("port %d is already in use", first.Addr().Port()))
}

func needIPv6(t *testing.T) {
	t.Helper()
	socket, err := net.ListenPacket("udp", "[::1]:0")
	if err != nil {
		t.Skip("this machine has no IPv6 loopback:", err)
	}
	socket.Close()
}

func TestEveryWayToWriteALoopbackAddressConnects(t *testing.T) {
	for host, forms := range map[string][]string{
		"127.0.0.1": {" 127.0.0.1 ", "localhost", "127.0.0.1:7420"},
		"[::1]":     {"::1", "[::1]", "[::1]:7420", "LocalHost"},
	} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			if host == "[::1]" {
				needIPv6(t)
			}
			// The default port may belong to a real match, so each form is joined at the port of this server instead.
			server, err := arenatest.Listen(t, host+":0")
			if err != nil {
				t.Fatal(err)
			}
			for _, form := range forms {
				name, port, err := netcode.SplitAddress(form)
				if err != nil || port != 7420 {
					t.Fatalf("%q is read as %q, port %d: %v", form, name, port, err)
				}
				addrs, err := netcode.Resolve(t.Context(), form)
				if want := netip.AddrPortFrom(server.Addr().Addr(), port); err != nil || !slices.Contains(addrs, want) {
					t.Fatalf("%q resolves to %v, %v; want %v among them", form, addrs, err, want)
				}
				arenatest.JoinOnce(t, " "+net.JoinHostPort(name, fmt.Sprint(server.Addr().Port()))+" ")
			}
		})
	}
}

func TestMistypedAddressIsExplained(t *testing.T) {
	for address, cause := range map[string]string{
		"localhost/lobby": "is not an address",
		"[::1":            "is not an address",
		"local host":      "is not an address",
		"localhost:":      "not a number",
		"localhost:70000": "not a number",
		"localhost:0":     "port 0",
	} {
		_, err := netcode.Resolve(t.Context(), address)
		arenatest.WantSentence(t, err, cause)
	}
}
