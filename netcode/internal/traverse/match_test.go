package traverse_test

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/stun/v4"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/relaytest"
	"github.com/hindsight/hindsight/netcode/internal/traverse"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/relay"
	"github.com/hindsight/hindsight/netcode/server"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "32") // they mostly wait
	m.Run()
}

// firewall is a game's port that takes nothing while it is shut.
type firewall struct {
	*net.UDPConn
	shut     atomic.Bool
	diverted atomic.Pointer[func(packet []byte, from netip.AddrPort)]
}

// divert has another server answer at the port, as if the address had been given to somebody else. It serves one guest.
func (f *firewall) divert(t *testing.T, to netip.AddrPort) {
	inner := relaytest.Socket(t)
	var guest atomic.Value
	pass := func(packet []byte, from netip.AddrPort) {
		if !stun.IsMessage(packet) {
			guest.Store(from)
			_, _ = inner.WriteToUDPAddrPort(packet, to)
		}
	}
	f.diverted.Store(&pass)
	f.shut.Store(true)
	go func() {
		for buf := make([]byte, 2048); ; {
			n, err := inner.Read(buf)
			if err != nil {
				return
			}
			_, _ = f.WriteToUDPAddrPort(buf[:n], guest.Load().(netip.AddrPort))
		}
	}()
}

func (f *firewall) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	for {
		n, from, err := f.UDPConn.ReadFromUDPAddrPort(b)
		if err != nil || !f.shut.Load() {
			return n, from, err
		}
		if pass := f.diverted.Load(); pass != nil {
			(*pass)(b[:n], from)
		}
	}
}

// host is a server with a relay.
type host struct {
	*traverse.Host
	t        *testing.T
	listener *server.Listener
	firewall *firewall
	config   server.Config
	guest    atomic.Value // the address of the latest
}

type setup struct {
	relay    string
	password string        // the default is the right one
	server   server.Config // the default is the least game, with a new key
	shut     bool
	banned   func(netip.Addr) bool
	idleTime time.Duration
}

func startHost(t *testing.T, s setup) *host {
	t.Helper()
	if s.server.Game == nil {
		s.server = walktest.Server()
		s.server.Key = server.NewKey()
	}
	address, err := traverse.ParseRelay(s.relay)
	relaytest.Must(t, err)
	h := &host{t: t, firewall: &firewall{UDPConn: relaytest.Socket(t)}, config: s.server}
	h.firewall.shut.Store(s.shut)
	h.Host = traverse.NewHost(h.firewall, traverse.HostConfig{
		Relay: address, Password: cmp.Or(s.password, relaytest.Password), Key: s.server.Key, Banned: s.banned, IdleTime: s.idleTime,
	})
	s.server.Bar = func(who server.Applicant) string {
		h.guest.Store(who.Addr)
		return ""
	}
	h.listener, err = server.Serve(h.Host, s.server)
	relaytest.Must(t, err)
	t.Cleanup(func() { _ = h.listener.Close() })
	h.Start()
	return h
}

// invite waits until the host is registered.
func (h *host) invite() invite.Invite {
	h.t.Helper()
	relaytest.Eventually(h.t, "the host to register", func() bool { return h.Status().Registered })
	status := h.Status()
	return invite.Invite{Key: h.config.Key.Public(), Relay: status.Address, HostID: status.HostID, Expires: time.Now().Add(time.Hour)}
}

func (h *host) awaitError(want string) {
	h.t.Helper()
	relaytest.Eventually(h.t, "the host to say "+want, func() bool {
		err := h.Status().Err
		return err != nil && strings.Contains(err.Error(), want)
	})
}

func dial(t *testing.T, in invite.Invite) *client.Client {
	t.Helper()
	c, err := client.Dial(t.Context(), in.String(), client.Config{Game: walktest.Server().Game}, nil)
	relaytest.Must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// playsOn waits until a client gets snapshots over a path.
func playsOn(t *testing.T, c *client.Client, path core.Path) {
	t.Helper()
	from := c.Stats().Snapshots
	relaytest.Eventually(t, "play that is "+path.String(), func() bool {
		status := c.Status()
		relaytest.Must(t, status.Err)
		if status.Phase != core.Live || status.Path != path {
			from = c.Stats().Snapshots
		}
		return c.Stats().Snapshots > from+10
	})
}

func failure(t *testing.T, c *client.Client) error {
	t.Helper()
	relaytest.Eventually(t, "the client to give up", func() bool { return c.Status().Phase == core.Closed })
	return c.Status().Err
}

func expectFailure(t *testing.T, c *client.Client, reason core.Reason, words string) {
	t.Helper()
	err := failure(t, c)
	if !errors.Is(err, reason) || !strings.Contains(err.Error(), words) {
		t.Errorf("the client ended with %q, want %s with %q", err, reason.Name(), words)
	}
}

func TestDirectMatchLeavesTheRelayAndOutlivesIt(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := startHost(t, setup{relay: r.Addr().String()})
	c := dial(t, h.invite())
	playsOn(t, c, core.Direct)
	relaytest.Eventually(t, "the guest to leave the relay", func() bool { return r.Stats().Guests == 0 && r.Stats().Allocations == 0 })
	resumes := c.Stats().Resumes
	relaytest.Must(t, r.Close())
	h.awaitError("does not answer")
	playsOn(t, c, core.Direct)
	expect.Equal(t, "the resumes", c.Stats().Resumes, resumes)
}

func TestSeatMovesToTheRelayAndBackAgain(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := startHost(t, setup{relay: r.Addr().String()})
	c := dial(t, h.invite())
	playsOn(t, c, core.Direct)
	seat := c.Status().Seat
	h.firewall.shut.Store(true)
	playsOn(t, c, core.Relayed)
	if testlength.Long() { // the next search is seconds away
		time.Sleep(2 * time.Second) // until the first has sent its last probe
		h.firewall.shut.Store(false)
		playsOn(t, c, core.Direct)
		relaytest.Eventually(t, "the guest to leave the relay", func() bool { return r.Stats().Guests == 0 })
	}
	expect.Equal(t, "the seat", c.Status().Seat, seat)
}

func TestRelayedSeatSurvivesARestartedRelay(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := startHost(t, setup{relay: r.Addr().String(), shut: true})
	c := dial(t, h.invite())
	playsOn(t, c, core.Relayed)
	relaytest.Must(t, r.Close())
	relaytest.Eventually(t, "the guest to notice", func() bool { return c.Status().Phase == core.Reconnecting })
	relaytest.Listen(t, r.Addr().String(), relay.Config{})
	playsOn(t, c, core.Relayed)
	expect.Equal(t, "the resumes", c.Stats().Resumes, 1)

	relaytest.Must(t, h.listener.Close())
	expect.Equal(t, "what the guest hears when the host stops", failure(t, c), error(core.ErrShutdown))
}

func TestInviteOutlivesItsHostButTwoHostsDoNotTakeTurns(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	first := startHost(t, setup{relay: r.Addr().String()})
	in := first.invite()
	second := startHost(t, setup{relay: r.Addr().String(), server: first.config})
	expect.Equal(t, "the id of a host with the same key", second.invite().HostID, in.HostID)
	first.awaitError("same key")
	relaytest.Eventually(t, "the first to try again", func() bool { return r.Stats().Refusals["replaced"] == 2 })
	playsOn(t, dial(t, in), core.Direct)
	expect.Equal(t, "the registrations", r.Stats().Registrations, 2)
	expect.Equal(t, "the rooms of the second", len(second.listener.Status().Rooms), 1)

	elsewhere := startHost(t, setup{relay: relaytest.Listen(t, "", relay.Config{}).Addr().String(), server: first.config})
	expect.Differs(t, "its id at another relay", elsewhere.invite().HostID, in.HostID)
}

// behindProxy returns the URL of a relay whose UDP cannot be reached. Its proxy says that every request is from one address.
func behindProxy(t *testing.T, from string) string {
	t.Helper()
	proxies := []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	r := relaytest.Listen(t, "", relay.Config{Proxies: proxies, TURNPort: relaytest.NewBystander(t).Addr.Port()})
	proxy := httptest.NewServer(http.StripPrefix("/games", &httputil.ReverseProxy{Rewrite: func(request *httputil.ProxyRequest) {
		request.SetURL(&url.URL{Scheme: "http", Host: r.Addr().String()})
		request.Out.Header.Set("X-Forwarded-For", from)
	}}))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/games"
}

func TestGuestWithNothingButHTTPPlaysUnderTheirRealAddress(t *testing.T) {
	t.Parallel()
	h := startHost(t, setup{relay: behindProxy(t, "127.0.0.77"), shut: true})
	playsOn(t, dial(t, h.invite()), core.RelayedTCP)
	addr := h.guest.Load().(netip.AddrPort)
	expect.Equal(t, "the guest's address", addr.Addr().String(), "127.0.0.77")
	expect.Equal(t, "whether that counts as the relay's word", hosts.Introduced(addr), true)
}

func TestRelayedGuestsFromLoopbackGetOnlyAStrangersShare(t *testing.T) {
	t.Parallel()
	config := walktest.Server()
	config.Key = server.NewKey()
	config.MaxPlayers = 10
	config.MaxRooms = 1
	h := startHost(t, setup{relay: relaytest.Listen(t, "", relay.Config{}).Addr().String(), server: config, shut: true})
	var clients []*client.Client
	for range 9 {
		clients = append(clients, dial(t, h.invite()))
	}
	refused := 0
	for _, c := range clients {
		relaytest.Eventually(t, "an answer", func() bool { return c.Status().Phase != core.Connecting })
		if errors.Is(c.Status().Err, core.ErrHostFull) {
			refused++
		}
	}
	expect.Equal(t, "the guests refused", refused, 1)
}

func TestOrderGoesThroughTheRelayAndThenLeavesIt(t *testing.T) {
	t.Parallel()
	config := walktest.Server()
	config.Key = server.NewKey()
	config.AdminPassword = "the admin's"
	config.Obey = func([]string, func(func(server.Rules))) (string, error) { return "done", nil }
	r := relaytest.Listen(t, "", relay.Config{})
	h := startHost(t, setup{relay: r.Addr().String(), server: config, shut: true})
	answer, err := client.Order(t.Context(), h.invite().String(), client.Config{Game: config.Game, Password: config.AdminPassword}, "status")
	relaytest.Must(t, err)
	expect.Equal(t, "the answer", answer, "done")
	relaytest.Eventually(t, "the admin to leave the relay", func() bool { return r.Stats().Guests == 0 })
}

func TestStrangerAtAnInvitesAddressIsPassedOver(t *testing.T) {
	t.Parallel()
	stranger, err := server.Listen("127.0.0.1:0", walktest.Server())
	relaytest.Must(t, err)
	defer stranger.Close()
	h := startHost(t, setup{relay: relaytest.Listen(t, "", relay.Config{}).Addr().String(), shut: true})
	in := h.invite()
	in.Direct = []netip.AddrPort{stranger.Addr()}
	playsOn(t, dial(t, in), core.Relayed)
	expect.Equal(t, "the stranger's rooms", len(stranger.Status().Rooms), 0)

	in.Relay, in.HostID = "", ""
	expectFailure(t, dial(t, in), core.ErrWrongKey, "ask for a new invite")
	in.Direct = append(in.Direct, stranger.Addr())
	expectFailure(t, dial(t, in), core.ErrWrongKey, "not the one that you meant")
}

func TestSeatSurvivesAStrangerAtTheAddressThatWasFound(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := startHost(t, setup{relay: r.Addr().String()})
	c := dial(t, h.invite())
	playsOn(t, c, core.Direct)
	stranger, err := server.Listen("127.0.0.1:0", walktest.Server())
	relaytest.Must(t, err)
	defer stranger.Close()
	h.firewall.divert(t, stranger.Addr())
	playsOn(t, c, core.Relayed)
}

func TestAddressThatAnswersAndNeverFinishesIsPassedOver(t *testing.T) {
	testlength.SkipUnlessLong(t) // the first attempt takes seconds to run out
	t.Parallel()
	stranger, err := server.Listen("127.0.0.1:0", walktest.Server())
	relaytest.Must(t, err)
	defer stranger.Close()
	staller := relaytest.Socket(t)
	go func() { // it passes on only the stranger's first kind of answer
		var guest netip.AddrPort
		cookieSize := 0
		for buf := make([]byte, 2048); ; {
			n, from, err := staller.ReadFromUDPAddrPort(buf)
			switch {
			case err != nil:
				return
			case from != stranger.Addr():
				guest = from
				_, _ = staller.WriteToUDPAddrPort(buf[:n], stranger.Addr())
			case cookieSize == 0 || n == cookieSize:
				cookieSize = n
				_, _ = staller.WriteToUDPAddrPort(buf[:n], guest)
			}
		}
	}()
	in := startHost(t, setup{relay: relaytest.Listen(t, "", relay.Config{}).Addr().String(), shut: true}).invite()
	in.Direct = []netip.AddrPort{packets.AddrPort(staller.LocalAddr())}
	playsOn(t, dial(t, in), core.Relayed)
}

func TestRelayCannotAnswerForTheHost(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	impostor := startHost(t, setup{relay: r.Addr().String(), shut: true})
	in := impostor.invite()
	in.Key = server.NewKey().Public()
	expectFailure(t, dial(t, in), core.ErrWrongKey, "not the one that you meant")
	expect.Equal(t, "the guest that the impostor has met", impostor.guest.Load(), nil)
	relaytest.Eventually(t, "the guest to leave the relay", func() bool { return r.Stats().Guests == 0 })
}

func TestFailedJoinSaysWhy(t *testing.T) {
	t.Parallel()
	sound := invite.Invite{Key: core.PublicKey{1}, HostID: "nobody", Expires: time.Now().Add(time.Hour)}
	expired := sound
	expired.Relay = "127.0.0.1:9"
	expired.Expires = time.Now().Add(-time.Hour)
	_, err := client.Dial(t.Context(), expired.String(), client.Config{Game: walktest.Server().Game}, nil)
	expect.Equal(t, "whether an old invite has expired", errors.Is(err, invite.ErrExpired), true)

	testlength.SkipUnlessLong(t) // a client tries for five seconds
	mute, err := net.Listen("tcp", "127.0.0.1:0")
	relaytest.Must(t, err)
	defer mute.Close()
	web := httptest.NewServer(http.NotFoundHandler())
	defer web.Close()
	clients := map[string]*client.Client{}
	for words, address := range map[string]string{
		"the host is not at the relay": relaytest.Listen(t, "", relay.Config{}).Addr().String(),
		"does not answer":              packets.AddrPort(mute.Addr()).String(),
		"is not a relay":               web.URL,
	} {
		in := sound
		in.Relay = address
		clients[words] = dial(t, in)
	}
	for words, c := range clients {
		expectFailure(t, c, core.ErrUnreachable, words)
	}
}

func TestHostSaysWhyItIsNotRegistered(t *testing.T) {
	t.Parallel()
	address := relaytest.Listen(t, "", relay.Config{}).Addr().String()
	startHost(t, setup{relay: address, password: "a guess"}).awaitError("wants a different password, so ask whoever runs it")
	startHost(t, setup{relay: "https://" + address}).awaitError("has no TLS")
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	startHost(t, setup{relay: untrusted.URL}).awaitError("not trusted")
	moved := httptest.NewServer(http.RedirectHandler("http://"+address+"/relay/host", http.StatusFound))
	defer moved.Close()
	startHost(t, setup{relay: moved.URL}).awaitError("is not a relay")
}
