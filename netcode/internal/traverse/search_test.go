package traverse

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5/vnet"
	"github.com/pion/turn/v5"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/internal/relaytest"
	"github.com/hindsight/hindsight/netcode/internal/socket"
)

// virtualSocket is one of Pion's network in memory.
type virtualSocket struct{ net.PacketConn }

func (s virtualSocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	n, from, err := s.ReadFrom(b)
	return n, packets.AddrPort(from), err
}

func (s virtualSocket) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	return s.WriteTo(b, net.UDPAddrFromAddrPort(to))
}

var stunServer = netip.MustParseAddrPort("203.0.113.1:7400")

func listenOn(t *testing.T, router *vnet.Router, addr netip.AddrPort) virtualSocket {
	t.Helper()
	computer, err := vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{addr.Addr().String()}})
	relaytest.Must(t, err)
	relaytest.Must(t, router.AddNet(computer))
	conn, err := computer.ListenPacket("udp4", addr.String())
	relaytest.Must(t, err)
	return virtualSocket{conn}
}

// virtualHomes returns a socket behind each of two NATs, on an internet in memory that has a STUN server.
func virtualHomes(t *testing.T, nats [2]vnet.NATType) (sockets [2]virtualSocket) {
	t.Helper()
	internet, err := vnet.NewRouter(&vnet.RouterConfig{CIDR: "203.0.113.0/24", LoggerFactory: packets.Silent})
	relaytest.Must(t, err)
	for i := range nats {
		home, err := vnet.NewRouter(&vnet.RouterConfig{
			CIDR: "10.0.0.0/24", StaticIPs: []string{fmt.Sprint("203.0.113.", 10+i)}, NATType: &nats[i], LoggerFactory: packets.Silent,
		})
		relaytest.Must(t, err)
		sockets[i] = listenOn(t, home, netip.MustParseAddrPort("10.0.0.2:7420"))
		relaytest.Must(t, internet.AddRouter(home))
	}
	conns := []turn.PacketConnConfig{{PacketConn: listenOn(t, internet, stunServer)}}
	server, err := turn.NewServer(turn.ServerConfig{PacketConnConfigs: conns, LoggerFactory: packets.Silent})
	relaytest.Must(t, err)
	relaytest.Must(t, internet.Start())
	t.Cleanup(func() { _, _ = server.Close(), internet.Stop() })
	return sockets
}

// joinedLines returns two lines that lead to each other, as a relay's would.
func joinedLines(t *testing.T) (lines [2]*signalling.Line) {
	t.Helper()
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _ := websocket.Accept(w, r, nil) // the dial then fails
		accepted <- conn
	}))
	t.Cleanup(server.Close)
	conn, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // it does
	relaytest.Must(t, err)
	for i, end := range []*websocket.Conn{conn, <-accepted} {
		lines[i] = signalling.NewLine(t.Context(), end, 64, relaytest.Patience)
	}
	return lines
}

// searchFrom takes part in a search, and returns the socket with a count of the game's packets that have come to it.
func searchFrom(t *testing.T, udp virtualSocket, line *signalling.Line, found func(netip.AddrPort)) (*mux, *atomic.Int64) {
	t.Helper()
	m := newMux(udp, isRelayedHost)
	t.Cleanup(func() { _ = m.Close() })
	var arrived atomic.Int64
	go func() {
		_ = socket.Pump(m, nil, func(_ netip.AddrPort, packet []byte) {
			if !stun.IsMessage(packet) {
				arrived.Add(1)
			}
		})
	}()
	c := &call{mux: m, ctx: t.Context(), contact: &contact{Line: line, addr: stunServer.Addr()}}
	c.contact.lookUp.Do(func() { c.contact.servers = []netip.AddrPort{stunServer} })
	s, err := c.startSearch(searchConfig{number: 1, mayProbe: c.contact.mayName, found: found})
	relaytest.Must(t, err)
	go func() {
		for {
			message, err := line.Receive()
			if err != nil {
				return
			}
			n, _ := parseNote(message.Data)
			s.take(n)
		}
	}()
	return m, &arrived
}

func TestSearchOpensEveryPairOfNATsThatCanBeOpened(t *testing.T) {
	t.Parallel()
	nats := map[string]vnet.NATType{
		"open":       {},
		"by address": {FilteringBehavior: vnet.EndpointAddrDependent},
		"by port":    {FilteringBehavior: vnet.EndpointAddrPortDependent},
		"symmetric":  {FilteringBehavior: vnet.EndpointAddrPortDependent, MappingBehavior: vnet.EndpointAddrPortDependent},
	}
	var checks []func() // so that all pairs search at once
	for guestNAT := range nats {
		for hostNAT := range nats {
			pair := guestNAT + "/" + hostNAT
			if pair == "symmetric/symmetric" || pair == "symmetric/by port" || pair == "by port/symmetric" {
				continue // only a relay joins these
			}
			sockets, lines := virtualHomes(t, [2]vnet.NATType{nats[guestNAT], nats[hostNAT]}), joinedLines(t)
			found := make(chan netip.AddrPort, 1)
			guest, _ := searchFrom(t, sockets[0], lines[0], func(addr netip.AddrPort) { offer(found, addr) })
			_, arrived := searchFrom(t, sockets[1], lines[1], nil)
			checks = append(checks, func() {
				relaytest.Eventually(t, "a path for "+pair, func() bool { return len(found) > 0 })
				_, err := guest.WriteToUDPAddrPort([]byte("a packet of the game"), <-found)
				relaytest.Must(t, err)
				relaytest.Eventually(t, "a packet for "+pair, func() bool { return arrived.Load() == 1 })
			})
		}
	}
	for _, check := range checks {
		check()
	}
}

func TestProbesToAComputerThatNeverAnswersAreBoundedAcrossCalls(t *testing.T) {
	t.Parallel()
	m := newMux(relaytest.Socket(t), isRelayedHost)
	defer m.Close()
	probe := func(to *relaytest.Bystander) {
		p := m.newProber(t.Context(), netip.MustParseAddr("198.51.100.7"))
		for range 100 {
			p.send(to.Addr, stun.MustBuild(stun.TransactionID, stun.BindingRequest).Raw)
		}
	}
	start := time.Now()
	first, rest := relaytest.NewBystander(t), relaytest.NewBystander(t)
	probe(first)
	for range 20 {
		probe(rest)
	}
	relaytest.Eventually(t, "the probes", func() bool { return first.Packets.Load()+rest.Packets.Load() >= strangerBurst })
	time.Sleep(100 * time.Millisecond)
	expect.Equal(t, "the probes of one call", first.Packets.Load(), maxUnanswered)
	expect.Below(t, "the probes of all", float64(first.Packets.Load()+rest.Packets.Load()), strangerBurst+time.Since(start).Seconds())
}

func TestPrivateAddressIsANeighboursOnlyIfTheRelayIsNearToo(t *testing.T) {
	for _, c := range []struct {
		guest, host, relay string
		want               bool
	}{
		{"203.0.113.7", "203.0.113.7", "198.51.100.1", true},
		{"203.0.113.8", "203.0.113.7", "198.51.100.1", false},
		{"192.168.1.8", "192.168.1.7", "192.168.1.2", true},
		{"127.0.0.1", "127.0.0.1", "198.51.100.1", false},
		{"172.17.0.1", "172.17.0.1", "198.51.100.1", false},
	} {
		got := isNeighbour(netip.MustParseAddr(c.guest), netip.MustParseAddr(c.host), netip.MustParseAddr(c.relay))
		if got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
