package traverse_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/relaytest"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/netcode/relay"
)

// claimBystanders has a peer claim the addresses of many sockets again and again, and checks how often they are probed.
func claimBystanders(t *testing.T, liar *relaytest.Peer, call uint64) {
	t.Helper()
	var bystanders []*relaytest.Bystander
	var addrs []netip.AddrPort
	for range 40 {
		b := relaytest.NewBystander(t)
		bystanders = append(bystanders, b)
		addrs = append(addrs, b.Addr)
	}
	for range 20 {
		liar.Signal(call, map[string]any{"search": 1, "user": "liar", "password": strings.Repeat("p", 24), "candidates": addrs})
		time.Sleep(125 * time.Millisecond)
	}
	relaytest.Eventually(t, "a probe", func() bool { return bystanders[0].Packets.Load() > 0 })
	probed := 0
	for _, b := range bystanders {
		expect.Below(t, "the probes at one bystander", b.Packets.Load(), 13)
		if b.Packets.Load() > 0 {
			probed++
		}
	}
	expect.Below(t, "the bystanders probed", probed, 9)
}

func TestGuestsClaimsMakeAHostSendOnlyAFewProbes(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	liar, _ := relaytest.Call(t, r.Addr(), startHost(t, setup{relay: r.Addr().String()}).invite().HostID, nil)
	claimBystanders(t, liar, 0)
}

func TestHostsClaimsMakeAGuestSendOnlyAFewProbes(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	claim := relaytest.NewClaim()
	liar, _ := relaytest.Register(t, r.Addr(), claim)
	dial(t, invite.Invite{Key: core.PublicKey{1}, Relay: r.Addr().String(), HostID: claim.ID(), Expires: time.Now().Add(time.Hour)})
	claimBystanders(t, liar, liar.Await(signalling.Ring).Call)
}

// falseRelay returns the URL of one that runs a script for each line.
func falseRelay(t *testing.T, script func(*signalling.Line)) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err == nil {
			script(signalling.NewLine(t.Context(), conn, 8, relaytest.Patience))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestFalseRelayLearnsNoPasswordAndIsFoundOut(t *testing.T) {
	t.Parallel()
	checker, err := passwords.NewChecker("a guess")
	relaytest.Must(t, err)
	heard := make(chan signalling.Message, 16)
	h := startHost(t, setup{relay: falseRelay(t, func(line *signalling.Line) {
		line.Send(signalling.Message{Type: signalling.Hello, Version: signalling.Version})
		request, _ := line.Receive() // an empty one fails below
		heard <- request
		exchange, err := checker.Begin(time.Now(), netip.IPv6Loopback(), string(request.Proof))
		if err != nil {
			return
		}
		challenge, _ := exchange.Challenge()
		line.Send(signalling.Message{Type: signalling.Challenge, Proof: []byte(challenge)})
		response, _ := line.Receive()
		heard <- response
		line.Send(signalling.Message{Type: signalling.Registered, Proof: response.Proof})
	})})
	h.awaitError("does not know the relay's password")
	time.Sleep(time.Second)
	expect.Equal(t, "the messages that it has heard, two for each guess", len(heard), 2)
	for range 2 {
		m := <-heard
		text, err := signalling.Marshal(m)
		relaytest.Must(t, err)
		expect.Equal(t, "whether a message holds the password", strings.Contains(string(text)+string(m.Proof), relaytest.Password), false)
	}
}

func TestRelaysWordsStayOneLineOfText(t *testing.T) {
	t.Parallel()
	h := startHost(t, setup{relay: falseRelay(t, func(line *signalling.Line) {
		line.Refuse("new", "go\x1b[2J\naway\u202e"+strings.Repeat("!", 5000))
	})})
	h.awaitError("go[2J away!")
	expect.Below(t, "the length of the error", len(h.Status().Err.Error()), 300)
}

func TestIdleCallIsEndedAndARelayedMatchIsNot(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	in := startHost(t, setup{relay: r.Addr().String(), shut: true, idleTime: 3 * time.Second}).invite()
	c := dial(t, in)
	playsOn(t, c, core.Relayed)
	for range 2 {
		idler, _ := relaytest.Call(t, r.Addr(), in.HostID, nil)
		expect.Equal(t, "what an idle guest is told", idler.Await(signalling.Refused).Code, signalling.HungUp)
	}
	playsOn(t, c, core.Relayed)
	expect.Equal(t, "the calls that were ended", r.Stats().Refusals["hung_up"], 2)
}

func TestBannedAddressGetsTwoCallsAndNoDirectPath(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := startHost(t, setup{relay: r.Addr().String(), banned: func(netip.Addr) bool { return true }})
	in := h.invite()
	playsOn(t, dial(t, in), core.Relayed) // this server has no ban of its own to tell of
	expect.Equal(t, "whether the host has sent a probe", h.HasProbed(r.Addr().Addr()), false)
	second, _ := relaytest.Call(t, r.Addr(), in.HostID, nil)
	second.Await(signalling.Signal)
	third, _ := relaytest.Call(t, r.Addr(), in.HostID, nil)
	expect.Equal(t, "what a third call is told", third.Next().Code, signalling.HungUp)
}
