package match_test

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
)

// wantSentence checks that an error is one line that names the cause, without the words of a system call.
func wantSentence(t *testing.T, err error, cause string) {
	t.Helper()
	t.Log(err)
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "bind:") {
		t.Errorf("want one plain sentence with %q", cause)
	}
}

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
			setup := field()
			setup.Server.MaxPlayers = 1
			play(t, setup, func(t *testing.T, a *arena) {
				a.Enter("first", "")
				p := a.Start(netcode.ClientConfig{Game: c.game}, c.over)
				a.Await("the refusal", 6*time.Second, func() bool { return p.View.Status.Phase == netcode.Closed })
				wantSentence(t, p.View.Status.Err, c.cause)
				if !errors.Is(p.View.Status.Err, c.reason) {
					t.Errorf("want the reason %s", c.reason.Name())
				}
			})
		})
	}
}

func listen(t *testing.T, address string) (*netcode.Listener, error) {
	t.Helper()
	config, err := match.Host(netcode.ServerConfig{}, match.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	server, err := netcode.Listen(address, config)
	if err == nil {
		t.Cleanup(func() { server.Close() })
	}
	return server, err
}

func TestPortInUseIsExplainedInOneSentence(t *testing.T) {
	first, err := listen(t, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, err = listen(t, first.Addr().String())
	wantSentence(t, err, fmt.Sprintf("port %d is already in use", first.Addr().Port()))
}

func needIPv6(t *testing.T) {
	t.Helper()
	socket, err := net.ListenPacket("udp", "[::1]:0")
	if err != nil {
		t.Skip("this machine has no IPv6 loopback:", err)
	}
	socket.Close()
}

func join(t *testing.T, address string) {
	t.Helper()
	client, err := netcode.Dial(t.Context(), address, netcode.ClientConfig{Game: game.New()}, nil)
	if err != nil {
		t.Fatalf("%q: %v", address, err)
	}
	defer client.Close()
	// A client gives up by itself, so this ends.
	for s := client.Status(); s.Phase != netcode.Live; s = client.Status() {
		time.Sleep(5 * ms)
		if s.Phase == netcode.Closed {
			t.Fatalf("%q: %v", address, s.Err)
		}
	}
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
			server, err := listen(t, host+":0")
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
				join(t, " "+net.JoinHostPort(name, fmt.Sprint(server.Addr().Port()))+" ")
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
		wantSentence(t, err, cause)
	}
}

func TestHostExplainsOptionsThatCannotBePlayed(t *testing.T) {
	for cause, spoil := range map[string]func(*netcode.ServerConfig, *match.Options){
		"1 to 16 players":   func(c *netcode.ServerConfig, _ *match.Options) { c.MaxPlayers = 17 },
		"at most 16":        func(_ *netcode.ServerConfig, o *match.Options) { o.Bots = 17 },
		"a round must last": func(_ *netcode.ServerConfig, o *match.Options) { o.Round = time.Second },
		"rotation is empty": func(_ *netcode.ServerConfig, o *match.Options) { o.Rotation = nil },
	} {
		config, options := netcode.ServerConfig{}, match.Defaults()
		spoil(&config, &options)
		_, err := match.Host(config, options)
		wantSentence(t, err, cause)
	}
}
