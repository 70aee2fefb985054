package host_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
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

// freePort returns a port of the loopback address that was free for UDP a moment ago.
func freePort(t *testing.T) uint16 {
	t.Helper()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	defer socket.Close()
	return socket.LocalAddr().(*net.UDPAddr).AddrPort().Port()
}

// startWithPage serves a page that cannot be built, which spares the test the build.
func startWithPage(t *testing.T, options host.Options) *host.Server {
	t.Helper()
	t.Setenv("PATH", "")
	return start(t, options)
}

func TestLANGameAndItsPageTakeThePortsThatAreNamed(t *testing.T) {
	port := freePort(t)
	address := fmt.Sprint("127.0.0.1:", port)
	asTyped := "udp://" + address + "/"
	server := startWithPage(t, host.Options{Venue: host.LAN, Listen: asTyped, Page: &host.Page{Host: "127.0.0.1", Port: port}})
	if server.Addr().String() != address || server.Links()[0] != "http://"+address+"/" {
		t.Errorf("the game is at %v and its page at %q, want both at %s", server.Addr(), server.Links(), address)
	}
}

func TestPageSaysWhyItServesNoRecordings(t *testing.T) {
	server := startWithPage(t, host.Options{Listen: "127.0.0.1:0", Page: &host.Page{Host: "127.0.0.1"}, Data: t.TempDir()})
	for _, path := range []string{"rounds", "rounds/any"} {
		response, err := http.Get(server.Links()[0] + path)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		check(t, errors.Join(err, response.Body.Close()))
		if response.StatusCode != http.StatusForbidden || !strings.Contains(string(body), "only to those who played") {
			t.Errorf("/%s answers %s: %s; want a refusal with its reason", path, response.Status, body)
		}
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
