package host

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host/internal/portmap"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/invite"
)

var (
	everywhere = netip.MustParseAddrPort("[::]:7420")
	registered = RelayStatus{Address: "relay.example.org:7400", HostID: "id", Registered: true}
)

func routerThat(outcome portmap.Outcome, outer string) portmap.State {
	state := portmap.State{Outcome: outcome, Router: netip.MustParseAddr("192.168.1.1"), Protocol: "UPnP", Code: 606}
	state.Local = netip.MustParseAddrPort("192.168.1.20:7420")
	state.Outer, _ = netip.ParseAddrPort(outer)
	return state
}

func TestHostIsToldOnlyWhatIsKnownWithWhatToDo(t *testing.T) {
	forwarded := routerThat(portmap.Forwarded, "203.0.113.7:7420")
	silent := routerThat(portmap.Silent, "")
	refusing := RelayStatus{Address: "r", Err: errors.New("it is full")}
	elsewhere := registered
	elsewhere.Seen = netip.MustParseAddr("198.51.100.9")
	for _, c := range []struct {
		router        portmap.State
		relay         RelayStatus
		guest         string
		summary, says string
	}{
		{summary: "Asking the router"},
		{router: forwarded, summary: "Forwarded, but not yet tried", says: "forwards 203.0.113.7:7420"},
		{router: forwarded, guest: "203.0.113.7", summary: "Forwarded, but not yet tried", says: "No guest has come"},
		{router: forwarded, guest: "2001:db8::5", summary: "Forwarded, but not yet tried", says: "No guest has come"},
		{router: forwarded, guest: "198.51.100.2", summary: "Reached by a guest", says: "straight from the internet"},
		{router: silent, summary: "Not reachable", says: "Turn on UPnP in its settings, or forward UDP port 7420 to 192.168.1.20"},
		{router: silent, guest: "198.51.100.2", summary: "Reached by a guest", says: "open all the same"},
		{router: routerThat(portmap.Refused, ""), summary: "Not reachable", says: "UPnP error 606"},
		{router: routerThat(portmap.SecondNAT, "10.0.0.2:0"), summary: "Not reachable", says: "a second router"},
		{router: routerThat(portmap.CarrierNAT, "100.64.0.2:0"), summary: "Not reachable", says: "a carrier's NAT"},
		{router: routerThat(portmap.NoRouter, ""), summary: "Not reachable", says: "no IPv4 route"},
		{router: silent, relay: registered, summary: "Reachable through the relay", says: "The relay works without that"},
		{router: forwarded, relay: elsewhere, summary: "Reachable through the relay", says: "sees this computer at 198.51.100.9"},
		{router: silent, relay: refusing, summary: "Not reachable", says: "It is full."},
		{router: silent, relay: refusing, summary: "Not reachable", says: "The relay would work without that"},
		{router: forwarded, relay: refusing, summary: "Forwarded, but not yet tried", says: "No guest has come that way yet"},
		{router: forwarded, relay: registered, summary: "Reachable through the relay", says: "without the relay's help"},
	} {
		f := facts{listening: everywhere, mapPort: true, hasRelay: c.relay.Address != ""}
		f.learn(c.router, c.relay, ownAddresses{})
		if c.guest != "" {
			f.noteGuest(netip.MustParseAddr(c.guest), nil)
		}
		if got := f.reach(); got.Summary != c.summary || !strings.Contains(fmt.Sprint(got.Ways), c.says) {
			t.Errorf("got %+v, want %q with %q", got, c.summary, c.says)
		}
	}
}

func TestNeighbourWithIPv6ProvesNothingAndANewAddressIsUntried(t *testing.T) {
	f := facts{listening: everywhere, mapPort: true}
	computer := hosts.Computer{netip.MustParsePrefix("2001:db8:1::2/64")}
	f.learn(routerThat(portmap.Silent, ""), RelayStatus{}, ownAddresses{v6: netip.MustParseAddrPort("[2001:db8:1::2]:7420")})
	f.noteGuest(netip.MustParseAddr("2001:db8:1::3"), computer)
	expect.Equal(t, "after a neighbour", f.reach().Standing, Untried)
	f.noteGuest(netip.MustParseAddr("2001:db8:2::3"), computer)
	expect.Equal(t, "after a stranger", f.reach().Standing, Reachable)
	f.learn(f.router, f.relay, ownAddresses{v6: netip.MustParseAddrPort("[2001:db8:9::2]:7420")})
	expect.Equal(t, "at a new address", f.reach().Standing, Untried)
}

func TestInviteHasOnlyWaysThatHaveWorkedAndKeepsThemThroughAnOutage(t *testing.T) {
	f := facts{listening: everywhere, mapPort: true, hasRelay: true}
	down := registered
	down.Registered = false
	now := time.Now()
	line := func(router portmap.State, relay RelayStatus) string {
		f.learn(router, relay, ownAddresses{})
		return f.invite(core.PublicKey{1}, now).String()
	}
	expect.Equal(t, "the invite at first", line(routerThat(portmap.SecondNAT, "10.0.0.2:0"), down), "")
	working := line(routerThat(portmap.Forwarded, "203.0.113.7:7420"), registered)
	in, err := invite.Parse(working)
	expect.Equal(t, "its ways", fmt.Sprintf("%v %s %v", in.Direct, in.Relay, err), "[203.0.113.7:7420] relay.example.org:7400 <nil>")
	expect.Equal(t, "the invite in an outage", line(routerThat(portmap.Silent, ""), down), working)
}

func TestInviteNamesAnAddressOnceAndIsNotWrittenForARelayThatRefuses(t *testing.T) {
	f := facts{listening: everywhere, hasRelay: true}
	f.learn(portmap.State{}, RelayStatus{Err: errors.New("no")}, ownAddresses{v6: netip.MustParseAddrPort("[2001:db8::2]:7420")})
	expect.Equal(t, "whether an untried IPv6 address is worth writing", f.isWorthWriting(), false)
	f.learn(routerThat(portmap.Forwarded, "203.0.113.7:7420"), f.relay, ownAddresses{v4: netip.MustParseAddrPort("203.0.113.7:7420")})
	expect.Equal(t, "whether a public one is", f.isWorthWriting(), true)
	expect.Equal(t, "the addresses", fmt.Sprint(f.invite(core.PublicKey{1}, time.Now()).Direct), "[203.0.113.7:7420]")
}

func TestInviteFileStaysValidForADayOverAMonth(t *testing.T) {
	path := filepath.Join(t.TempDir(), "invite")
	log := slog.New(slog.DiscardHandler)
	w := &watcher{key: core.PublicKey{1}, log: log, server: &Server{}, file: inviteFile{path: path, log: log}}
	w.facts.listening = netip.MustParseAddrPort("127.0.0.1:7420")
	start := time.Now()
	for now := start; now.Sub(start) < 30*24*time.Hour; now = now.Add(37 * time.Hour) {
		w.update(now)
		text, _ := os.ReadFile(path)
		in, err := invite.Parse(string(text))
		if err := errors.Join(err, in.Check(now.Add(24*time.Hour))); err != nil || strings.Count(string(text), "\n") != 1 {
			t.Fatalf("after %v the file holds %q: %v", now.Sub(start), text, err)
		}
	}
}

func TestInviteIsNotWrittenOverAnotherFileOrIntoAMissingFolder(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes")
	if err := os.WriteFile(notes, []byte("my notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		notes: "holds something else", dir: "is a folder", filepath.Join(dir, "none", "invite"): "folder is missing",
	} {
		if err := (&inviteFile{path: path}).check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error with %q", path, err, want)
		}
	}
}
