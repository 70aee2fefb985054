package web_test

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pion/webrtc/v4"

	"github.com/hindsight/hindsight/internal/web/webtest"
)

const forwardedFor = "X-Forwarded-For"

var everyRoute = []string{
	"GET ", "GET link.js", "GET site.json", "GET hindsight.wasm", "GET rounds", "GET rounds/0123abcd",
	"POST rtc?id=0123456789abcdef", "GET socket?id=0123456789abcdef",
}

// behindProxy lets a test speak for a guest at any address.
func behindProxy(s *webtest.Setup) {
	s.Web.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
}

// newLog returns a log, and a function that counts the times that some words are in it.
func newLog(t *testing.T) (*slog.Logger, func(words string) int) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return slog.New(slog.NewTextHandler(file, nil)), func(words string) int {
		text, err := os.ReadFile(file.Name())
		must(t, err)
		return strings.Count(string(text), words)
	}
}

func wantEveryRouteRefused(t *testing.T, s *webtest.Server, says string, headers ...string) {
	t.Helper()
	for _, route := range everyRoute {
		if got := ask(t, s, route, "", headers...); got.status != 403 || !strings.Contains(got.body, says) {
			t.Errorf("%s %q: %d %.100q, want 403 with %q", route, headers, got.status, got.body, says)
		}
	}
}

func wantServed(t *testing.T, s *webtest.Server, headers ...string) {
	t.Helper()
	if got := ask(t, s, "GET rounds", "", headers...); got.status != 200 {
		t.Errorf("%q: %d %.100q, want 200", headers, got.status, got.body)
	}
}

func TestABanCoversEveryRouteAndTheGuestReadsWhy(t *testing.T) {
	t.Parallel()
	bans := filepath.Join(t.TempDir(), "bans.txt")
	must(t, os.WriteFile(bans, []byte("192.0.2.1\n2001:db8::/64\n"), 0o600))
	s := webtest.Serve(t, func(s *webtest.Setup) {
		behindProxy(s)
		s.Match.BanFile = bans
	})
	for _, chain := range []string{"192.0.2.1", "192.0.2.2, 192.0.2.1", "192.0.2.1:50000", "::ffff:192.0.2.1", "[2001:db8::7]:50000", "[2001:db8::7]"} {
		wantEveryRouteRefused(t, s, "banned", forwardedFor, chain)
	}
	wantServed(t, s, forwardedFor, "192.0.2.1, 192.0.2.2")
	wantServed(t, s)
}

func TestARequestThroughAnUnnamedProxyIsRefusedAndTheFlagIsNamed(t *testing.T) {
	t.Parallel()
	for _, proxies := range [][]netip.Prefix{nil, {netip.MustParsePrefix("10.0.0.1/32")}} {
		log, count := newLog(t)
		s := webtest.Serve(t, func(s *webtest.Setup) {
			s.Web.Proxies = proxies
			s.Server.Log = log
		})
		wantEveryRouteRefused(t, s, "-web-proxy", forwardedFor, "192.0.2.1")
		wantEveryRouteRefused(t, s, "-web-proxy", "Forwarded", "for=192.0.2.1")
		wantEveryRouteRefused(t, s, "-web-proxy", "X-Real-IP", "192.0.2.1")
		wantServed(t, s)
		if got := count(`-web-proxy" proxy=127.0.0.1`); got != 1 {
			t.Errorf("with the proxies %v, the log names the flag and the proxy %d times, want once", proxies, got)
		}
	}
}

func TestANamedProxyMustSayWhoseRequestItIs(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, behindProxy)
	wantEveryRouteRefused(t, s, forwardedFor, "X-Real-IP", "192.0.2.1")
	wantEveryRouteRefused(t, s, forwardedFor, forwardedFor, "192.0.2.1, unknown")
	wantServed(t, s, forwardedFor, "unknown, 192.0.2.1")
}

func TestAStrangersNameReachesNothingThroughALocalBrowser(t *testing.T) {
	t.Parallel()
	log, count := newLog(t)
	s := webtest.Serve(t, func(s *webtest.Setup) {
		behindProxy(s)
		s.Server.Log = log
	})
	wantEveryRouteRefused(t, s, "-web-url", "Host", "rebound.example:8080")
	wantEveryRouteRefused(t, s, "-web-url", "Host", "rebound.example:8080", forwardedFor, "192.168.1.9")
	if got := count("-web-url"); got != 1 {
		t.Errorf("the log names the flag %d times, want once", got)
	}
	for _, host := range []string{"localhost:8080", "192.168.1.20:8080", "[fd00::1]:8080", "cellar:8080", "Cellar.local.:8080"} {
		wantServed(t, s, "Host", host)
	}
	wantServed(t, s, "Host", "dynamic.example:8080", forwardedFor, "203.0.113.7")
}

func TestOnlyGuestsOnPrivateNetworksAreToldPrivateAddresses(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, behindProxy)
	for _, c := range []struct {
		guest, host string
		told        bool
	}{
		{"192.168.1.9", "192.168.1.20", true},
		{"100.64.0.9", "cellar", true},
		{"203.0.113.7", "play.example.org", false},
		{"2001:db8::7", "play.example.org", false},
		{"172.17.0.1", "198.51.100.1:8080", false}, // a router has put its own address in place of the guest's
	} {
		_, _, offer := newOffer(t)
		got := ask(t, s, "POST rtc?id="+rand.Text(), offer, forwardedFor, c.guest, "Host", c.host)
		if got.status != 200 || strings.Contains(got.body, "127.0.0.1") != c.told {
			t.Errorf("%s at %s: %d %s\nwant 200, and the server's address: %t", c.guest, c.host, got.status, got.body, c.told)
		}
	}
}

func TestAGuestWhoIsToldNoAddressGetsWebRTCAtTheOneThatTheyKnow(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, behindProxy)
	peer, channel, offer := newOffer(t)
	got := ask(t, s, "POST rtc?id="+rand.Text(), offer, forwardedFor, "203.0.113.7")
	port := got.header.Get("Game-Port")
	if want := strconv.Itoa(int(s.Addr().Port())); port != want {
		t.Fatalf("the game's port is given as %q, want %s", port, want)
	}
	must(t, peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: got.body}))
	must(t, peer.AddICECandidate(webrtc.ICECandidateInit{Candidate: "candidate:0 1 udp 2130706431 127.0.0.1 " + port + " typ host"}))
	eventually(t, "the channel to open", func() bool { return channel.ReadyState() == webrtc.DataChannelStateOpen })
}

func TestTheInternetIsNotToldTheComputersName(t *testing.T) {
	t.Parallel()
	computer, err := os.Hostname()
	must(t, err)
	computer, _, _ = strings.Cut(computer, ".")
	for _, c := range []struct{ name, guest, want string }{
		{computer, "192.168.1.9", computer},
		{computer, "203.0.113.7", ""},
		{"Ada's cellar", "203.0.113.7", "Ada's cellar"},
	} {
		s := webtest.Serve(t, func(s *webtest.Setup) {
			behindProxy(s)
			s.Server.Name = c.name
		})
		if got := ask(t, s, "GET site.json", "", forwardedFor, c.guest).body; !strings.Contains(got, fmt.Sprintf(`"name":%q`, c.want)) {
			t.Errorf("%s is told %s, want the name %q", c.guest, got, c.want)
		}
	}
}
