package host_test

import (
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/host"
)

func start(t *testing.T, options host.Options) *host.Server {
	t.Helper()
	server, err := host.Start(plainGame(), options)
	check(t, err)
	t.Cleanup(func() { check(t, server.Close()) })
	return server
}

func TestLANGamesTakeTheFreePortsAtWhichOthersLook(t *testing.T) {
	options := host.Options{Venue: host.LAN, Listen: "127.0.0.1"}
	first, second := start(t, options).Addr().Port(), start(t, options).Addr().Port()
	if first == second || min(first, second) < netcode.DefaultPort || max(first, second) > discovery.LastPort {
		t.Errorf("the ports are %d and %d, want two from %d to %d", first, second, netcode.DefaultPort, discovery.LastPort)
	}
}

func TestOnlyAHostWhoPlaysIsSparedABanOnLoopback(t *testing.T) {
	data := t.TempDir()
	check(t, os.WriteFile(filepath.Join(data, "bans.txt"), []byte("127.0.0.1\n192.0.2.7\n"), 0o600))
	for venue, want := range map[host.Venue][2]bool{host.Dedicated: {true, true}, host.LAN: {false, true}} {
		config, err := host.Config(plainGame(), host.Options{Venue: venue, Data: data})
		check(t, err)
		barred := func(addr string) bool {
			return config.Bar(netcode.Applicant{Addr: netip.MustParseAddrPort(addr)}) != ""
		}
		if got := [2]bool{barred("127.0.0.1:1"), barred("192.0.2.7:1")}; got != want {
			t.Errorf("at venue %d, loopback and a guest are barred: %v, want %v", venue, got, want)
		}
	}
}

func TestRegisterListsThePeopleOfAServerInThisProcess(t *testing.T) {
	server := start(t, host.Options{Venue: host.Solo, Bots: 3})
	ada, err := netcode.Dial(t.Context(), server.Addr().String(), netcode.ClientConfig{Game: shared, Name: "Ada"}, nil)
	check(t, err)
	defer ada.Close()
	for deadline := time.Now().Add(time.Minute); ada.Status().Phase != netcode.Live; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("Ada has not joined: %+v", ada.Status())
		}
	}
	if present := server.Register().Present; len(present) != 1 || present[0].Name != "Ada" {
		t.Errorf("the register has %+v, want Ada alone", present)
	}
}
