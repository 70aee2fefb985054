package relay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/internal/relaytest"
	"github.com/hindsight/hindsight/netcode/relay"
)

// host is one that has registered.
type host struct {
	*relaytest.Peer
	t     testing.TB
	relay netip.AddrPort
	id    string
}

func register(t testing.TB, at netip.AddrPort) host {
	t.Helper()
	return registerAs(t, at, relaytest.NewClaim())
}

// proxiedClaim is for a relay that takes loopback for its proxy.
func proxiedClaim() relaytest.Claim {
	claim := relaytest.NewClaim()
	claim.Header = forwardedFor("127.0.0.1")
	return claim
}

func registerAs(t testing.TB, at netip.AddrPort, claim relaytest.Claim) host {
	t.Helper()
	p, answer := relaytest.Register(t, at, claim)
	if answer.Type != signalling.Registered {
		t.Fatalf("the host was told %+v", answer)
	}
	return host{p, t, at, claim.ID()}
}

// call is a guest who has been put through.
type call struct {
	guest  *relaytest.Peer
	ticket signalling.Ticket  // the guest's
	ring   signalling.Message // to the host
}

func (h host) takeCall(header http.Header) call {
	h.t.Helper()
	guest, answer := relaytest.Call(h.t, h.relay, h.id, header)
	if answer.Type != signalling.Admit {
		h.t.Fatalf("the guest was told %+v", answer)
	}
	return call{guest, answer.Ticket, h.Await(signalling.Ring)}
}

func forwardedFor(addr string) http.Header { return http.Header{"X-Forwarded-For": {addr}} }

var loopbackProxy = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestSignalsPassOnlyWithinTheirCall(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	ada, bo := register(t, r.Addr()), register(t, r.Addr())
	adas, bos := ada.takeCall(nil), bo.takeCall(nil)

	bo.Signal(adas.ring.Call, "from the wrong host")
	bo.Send(signalling.Message{Type: signalling.HangUp, Call: adas.ring.Call})
	bo.Signal(bos.ring.Call, "from Bo")
	expect.Equal(t, "what Bo's guest heard", string(bos.guest.Next().Data), `"from Bo"`)
	ada.Signal(adas.ring.Call, "from Ada")
	expect.Equal(t, "what Ada's guest heard", string(adas.guest.Next().Data), `"from Ada"`)

	adas.guest.Signal(bos.ring.Call, "hello")
	expect.Equal(t, "the call of a guest who names another", ada.Await(signalling.Signal).Call, adas.ring.Call)
	adas.guest.Close()
	expect.Equal(t, "the call that ended", ada.Await(signalling.HangUp).Call, adas.ring.Call)
}

func TestHostWithoutThePasswordIsRefusedAndItsGuessesAreBounded(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	claim := relaytest.NewClaim()
	claim.Password = "a guess"
	relaytest.Eventually(t, "the relay to stop judging guesses", func() bool {
		_, answer := relaytest.Register(t, r.Addr(), claim)
		expect.Equal(t, "the code", answer.Code, signalling.WrongPassword)
		return strings.Contains(answer.Text, "too many")
	})
	_, answer := relaytest.Call(t, r.Addr(), claim.ID(), nil)
	expect.Equal(t, "what its guest is told", answer.Code, signalling.UnknownHost)
}

func TestHostWithThePasswordCannotTakeAnothersID(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	owner, thief := relaytest.NewClaim(), relaytest.NewClaim()
	thief.Key = owner.Key
	_, answer := relaytest.Register(t, r.Addr(), thief)
	expect.Equal(t, "what the thief is told", answer.Code, signalling.Malformed)

	first, _ := relaytest.Register(t, r.Addr(), owner)
	guest, _ := relaytest.Call(t, r.Addr(), owner.ID(), nil)
	second, answer := relaytest.Register(t, r.Addr(), owner)
	expect.Equal(t, "what the owner is told on a second line", answer.Type, signalling.Registered)
	expect.Equal(t, "what its first line is told", first.Await(signalling.Refused).Code, signalling.Replaced)
	expect.Equal(t, "what that line's guest is told", guest.Next().Code, signalling.UnknownHost)
	host{second, t, r.Addr(), owner.ID()}.takeCall(nil)
}

func TestEachLimitOnHostsAndGuestsHoldsAndFreesItsPlaces(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{MaxHosts: 2, MaxGuests: 3, MaxPerHost: 2, MaxPerAddress: 1, Proxies: loopbackProxy})
	ada, bo := registerAs(t, r.Addr(), proxiedClaim()), registerAs(t, r.Addr(), proxiedClaim())
	_, answer := relaytest.Register(t, r.Addr(), proxiedClaim())
	expect.Equal(t, "what a third host is told", answer.Text, "the relay has as many hosts as it takes")

	refusal := func(h host, from string) string {
		_, answer := relaytest.Call(t, r.Addr(), h.id, forwardedFor(from))
		return answer.Text
	}
	first := ada.takeCall(forwardedFor("2001:db8::1"))
	expect.Equal(t, "the same /64", refusal(bo, "2001:db8::2"), "the relay takes no more guests from your address")
	ada.takeCall(forwardedFor("198.51.100.2"))
	expect.Equal(t, "a third guest of one host", refusal(ada, "198.51.100.3"), "the relay takes no more guests for this host")
	bo.takeCall(forwardedFor("198.51.100.3"))
	expect.Equal(t, "a fourth guest", refusal(bo, "198.51.100.4"), "the relay has as many guests as it takes")
	expect.Equal(t, "the count of refusals", r.Stats().Refusals["full"], 4)

	first.guest.Close()
	relaytest.Eventually(t, "the place to be free", func() bool { return r.Stats().Guests == 2 })
	ada.takeCall(forwardedFor("2001:db8::2"))
	ada.Close()
	relaytest.Eventually(t, "the host and its guests to be gone", func() bool { return r.Stats().Hosts == 1 && r.Stats().Guests == 1 })
}

func TestProxyIsBelievedOnlyIfItIsNamed(t *testing.T) {
	t.Parallel()
	named := registerAs(t, relaytest.Listen(t, "", relay.Config{Proxies: loopbackProxy}).Addr(), proxiedClaim())
	ring := named.takeCall(forwardedFor("127.0.0.9, 198.51.100.7")).ring
	expect.Equal(t, "the guest's address", ring.Addr.String(), "198.51.100.7")
	_, answer := relaytest.Call(t, named.relay, named.id, http.Header{"X-Forwarded-Proto": {"https"}})
	expect.Equal(t, "what a guest of a silent proxy is told", answer.Code, signalling.Proxy)
	_, answer = relaytest.Call(t, named.relay, named.id, nil)
	expect.Equal(t, "what a guest is told whose proxy adds no header at all", answer.Code, signalling.Proxy)

	unnamed := register(t, relaytest.Listen(t, "", relay.Config{}).Addr())
	_, answer = relaytest.Call(t, unnamed.relay, unnamed.id, forwardedFor("198.51.100.7"))
	if answer.Code != signalling.Proxy || !strings.Contains(answer.Text, "-proxy") {
		t.Errorf("a guest of an unnamed proxy was told %+v, want a refusal that names the flag", answer)
	}
}

func TestUnrulyGuestIsCutOffAndItsHostIsNot(t *testing.T) {
	t.Parallel()
	h := registerAs(t, relaytest.Listen(t, "", relay.Config{Proxies: loopbackProxy}).Addr(), proxiedClaim())
	large := json.RawMessage(`"` + strings.Repeat("<", signalling.MaxData-2) + `"`)
	cases := []struct {
		data  json.RawMessage
		count int
		want  signalling.Code
	}{
		{json.RawMessage("1"), 10 * signalling.SignalBurst, signalling.Busy},
		{large, 10, signalling.Busy},
		{json.RawMessage(`"x` + string(large[1:])), 1, signalling.Malformed},
	}
	for _, c := range cases {
		guest := h.takeCall(forwardedFor("198.51.100.1")).guest
		for range c.count {
			guest.Send(signalling.Message{Type: signalling.Signal, Data: c.data})
		}
		expect.Equal(t, "what the guest is told", guest.Next().Code, c.want)
		h.Await(signalling.HangUp)
	}
	h.takeCall(forwardedFor("198.51.100.2")).guest.Send(signalling.Message{Type: signalling.Signal, Data: large})
	expect.Equal(t, "the size of the largest signal, as the host gets it", len(h.Await(signalling.Signal).Data), signalling.MaxData)
}

func TestOneAddressTakesOnlyAQuarterOfAHostsPlaces(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{MaxPerHost: 8, Proxies: loopbackProxy})
	ada, bo := registerAs(t, r.Addr(), proxiedClaim()), registerAs(t, r.Addr(), proxiedClaim())
	greedy := forwardedFor("198.51.100.1")
	ada.takeCall(greedy)
	ada.takeCall(greedy)
	_, answer := relaytest.Call(t, r.Addr(), ada.id, greedy)
	expect.Equal(t, "what its third guest is told", answer.Text, "the relay takes no more guests from your address")
	bo.takeCall(greedy)
	ada.takeCall(forwardedFor("198.51.100.2"))
}

func TestCrowdsSignalsEndNeitherAnotherCallNorTheHostsLine(t *testing.T) {
	t.Parallel()
	large := json.RawMessage(`"` + strings.Repeat("x", signalling.MaxData-2) + `"`)
	for name, flood := range map[string][]json.RawMessage{"large": {large, large}, "empty": make([]json.RawMessage, signalling.SignalBurst)} {
		t.Run(name, func(t *testing.T) {
			h := registerAs(t, relaytest.Listen(t, "", relay.Config{Proxies: loopbackProxy}).Addr(), proxiedClaim())
			friend := h.takeCall(forwardedFor("203.0.113.1"))
			var crowd []*relaytest.Peer
			for i := range 32 {
				crowd = append(crowd, h.takeCall(forwardedFor(fmt.Sprint("198.51.100.", i%2))).guest)
			}
			for _, guest := range crowd {
				for _, data := range flood {
					guest.Send(signalling.Message{Type: signalling.Signal, Data: data})
				}
				guest.Send(signalling.Message{Type: signalling.Refused}) // which ends its line, once the rest has gone
			}
			passed := 0
			for ended := 0; ended < len(crowd); {
				switch m := h.Next(); m.Type {
				case signalling.Signal:
					passed++
				case signalling.HangUp:
					ended++
				default:
					t.Fatalf("the host got %+v", m)
				}
			}
			expect.Below(t, "the crowd's signals that reached the host", passed, len(crowd)*len(flood)*3/4)
			friend.guest.Send(signalling.Message{Type: signalling.Signal, Data: large})
			expect.Equal(t, "the call of the next signal", h.Await(signalling.Signal).Call, friend.ring.Call)
		})
	}
}

// lockedBuffer is a log.
type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func TestLogHoldsNoPeersTextAndNoSecret(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	r := relaytest.Listen(t, "", relay.Config{Log: slog.New(slog.NewTextHandler(&log, nil)), Proxies: loopbackProxy})
	h := registerAs(t, r.Addr(), proxiedClaim())
	relaytest.Call(t, r.Addr(), "graffiti\n", nil)
	c := h.takeCall(forwardedFor("fe80::1%graffiti"))
	c.guest.Signal(0, "graffiti")
	c.guest.Send(signalling.Message{Type: signalling.Refused, Code: "graffiti", Text: "graffiti"})
	relaytest.Eventually(t, "the call to be logged", func() bool { return strings.Contains(log.String(), "call ended") })
	for _, text := range []string{"graffiti", relaytest.Password, c.ticket.User, c.ticket.Password} {
		if strings.Contains(log.String(), text) {
			t.Errorf("the log holds %q:\n%s", text, log.String())
		}
	}
}

func TestPortServesThePageButNoMetrics(t *testing.T) {
	t.Parallel()
	get := func(r *relay.Relay, path string) (status int, body string) {
		response, err := http.Get("http://" + r.Addr().String() + path)
		relaytest.Must(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		relaytest.Must(t, err)
		return response.StatusCode, string(text)
	}
	status, _ := get(relaytest.Listen(t, "", relay.Config{}), "/metrics")
	expect.Equal(t, "the status of /metrics", status, http.StatusNotFound)
	page := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.URL.Path) })
	_, body := get(relaytest.Listen(t, "", relay.Config{Page: page}), "/site.json")
	expect.Equal(t, "what the page was asked for", body, "/site.json")
}

func TestOneAddressCannotHoldEveryConnection(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{MaxPerHost: 1, MaxPerAddress: 1})
	var last net.Conn
	for range 20 {
		conn, err := net.Dial("tcp", r.Addr().String())
		relaytest.Must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		last = conn
	}
	expectClosed(t, last)
}

func TestUnsoundConfigIsRefused(t *testing.T) {
	t.Parallel()
	for want, config := range map[string]relay.Config{
		"password":    {Password: " "},
		"guests":      {Password: relaytest.Password, MaxGuests: -1},
		"allocations": {Password: relaytest.Password, MaxAllocations: 1},
		"64 kbit/s":   {Password: relaytest.Password, MaxRate: 1000},
	} {
		_, err := relay.Listen("127.0.0.1:0", config)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want an error about %s", config, err, want)
		}
	}
}
