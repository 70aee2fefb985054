package binaries_test

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
)

// machine is a network namespace. The test's goroutine is in one at a time, and a socket stays in the one that it was opened in.
type machine struct{ namespace *os.File }

func newMachine(t *testing.T) machine {
	t.Helper()
	isolate(t)
	if !strings.Contains(ip(t, "address show lo"), "::1/128") {
		t.Skip("this system has no IPv6")
	}
	namespace, err := os.Open("/proc/thread-self/ns/net")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = namespace.Close() })
	return machine{namespace}
}

func (m machine) enter(t *testing.T) {
	t.Helper()
	if err := unix.Setns(int(m.namespace.Fd()), unix.CLONE_NEWNET); err != nil {
		t.Fatal(err)
	}
}

// plugIn enters the machine, and gives its end of the cable these addresses and no others.
func (m machine) plugIn(t *testing.T, addresses ...string) {
	t.Helper()
	m.enter(t)
	ip(t, "link set cable addrgenmode none")
	ip(t, "link set cable up")
	for _, address := range addresses {
		if strings.Contains(address, ":") {
			address += " nodad" // usable at once
		}
		ip(t, "address add dev cable "+address)
	}
}

// serveAcrossACable starts a server on a machine with two addresses of each kind, of which the system would reply from
// only one. It returns that machine and the addresses in the invitation, and leaves the test on the player's machine.
func serveAcrossACable(t *testing.T, listen string) (host machine, invited []netip.AddrPort) {
	t.Helper()
	player, host := newMachine(t), newMachine(t)
	ip(t, fmt.Sprintf("link add cable index 50 type veth peer name cable index 51 netns /proc/%d/fd/%d", os.Getpid(), player.namespace.Fd()))
	player.plugIn(t, "198.18.0.9/24", "2001:db8::9/64", "fe80::9/64")
	host.plugIn(t, "198.18.0.1/24", "198.18.0.2/24", "2001:db8::1/64", "2001:db8::2/64", "fe80::1/64", "fe80::2/64")
	for _, m := range []machine{player, host} {
		m.enter(t)
		eventually(t, "the cable to be noticed", func() bool { return strings.Contains(ip(t, "link show cable"), "state UP") })
	}
	r, w := pipe(t)
	cmd := command(t, "server", "-listen", listen, "-record", "off", "-bots", "0", "-data", t.TempDir())
	cmd.Stdout = w
	start(t, cmd)
	for lines := bufio.NewScanner(r); len(invited) == 0 || !invited[len(invited)-1].Addr().IsLoopback(); {
		if !lines.Scan() {
			t.Fatalf("the invitation ends after %v: %v", invited, lines.Err())
		}
		_, address, _ := strings.Cut(lines.Text(), "-connect ")
		invited = append(invited, netip.MustParseAddrPort(address))
	}
	player.enter(t)
	return host, invited
}

// firewalled is a connected socket, so it takes packets only from the address that it writes to, as a NAT does.
type firewalled struct{ *net.UDPConn }

func (f firewalled) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) { return f.Write(b) }

// behindFirewall opens a socket to a server, from a local address unless that is nil.
func behindFirewall(t *testing.T, local *net.UDPAddr, server netip.AddrPort) firewalled {
	t.Helper()
	conn, err := net.DialUDP("udp", local, net.UDPAddrFromAddrPort(server))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return firewalled{conn}
}

// playThrough joins over a socket, and waits until the player is live.
func playThrough(t *testing.T, socket netcode.Socket, servers ...netip.AddrPort) *netcode.Client {
	t.Helper()
	client, err := netcode.DialSocket(socket, servers, netcode.ClientConfig{Game: game.New()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	eventually(t, "the join to end", func() bool {
		phase := client.Status().Phase
		return phase == netcode.Live || phase == netcode.Closed
	})
	if status := client.Status(); status.Phase != netcode.Live {
		t.Errorf("cannot play at %v: %v", servers, status.Err)
	}
	return client
}

type timedSocket interface {
	netcode.Socket
	SetReadDeadline(time.Time) error
}

// query sends a discovery query, and returns where the answer came from.
func query(socket timedSocket, to netip.AddrPort) (netip.AddrPort, error) {
	if err := sendQuery(socket, to); err != nil {
		return netip.AddrPort{}, err
	}
	return awaitAnswer(socket, patience)
}

func sendQuery(socket timedSocket, to netip.AddrPort) error {
	packet := make([]byte, 320)
	copy(packet, "\x07HNDS")
	_, err := socket.WriteToUDPAddrPort(packet, to)
	return err
}

func awaitAnswer(socket timedSocket, limit time.Duration) (from netip.AddrPort, err error) {
	if err := socket.SetReadDeadline(time.Now().Add(limit)); err != nil {
		return from, err
	}
	_, from, err = socket.ReadFromUDPAddrPort(make([]byte, 320))
	return from, err
}

func at(host string) netip.AddrPort { return netip.AddrPortFrom(netip.MustParseAddr(host), 7420) }

func TestPlayerBehindAFirewallCanUseEveryAddressOfAServer(t *testing.T) {
	t.Parallel()
	serveAcrossACable(t, ":7420")
	// A zone is given by its number, because Go remembers the names of interfaces across namespaces.
	for _, c := range []struct{ from, to string }{
		{"", "198.18.0.1"}, {"", "198.18.0.2"}, {"", "2001:db8::1"}, {"", "2001:db8::2"}, {"", "fe80::1%51"}, {"", "fe80::2%51"},
		{"2001:db8::9", "fe80::1%51"},
	} {
		local, server := &net.UDPAddr{IP: net.ParseIP(c.from)}, at(c.to)
		playThrough(t, behindFirewall(t, local, server), server)
		asker := behindFirewall(t, local, server)
		if _, err := query(asker, server); err != nil {
			t.Errorf("a query to %v got no answer: %v", server, err)
		}
	}
}

func TestBroadcastQueryIsAnsweredFromTheInterfacesAddress(t *testing.T) {
	t.Parallel()
	for _, listen := range []string{":7420", "0.0.0.0:7420"} {
		serveAcrossACable(t, listen)
		conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(198, 18, 0, 9)})
		if err != nil {
			t.Fatal(err)
		}
		for _, all := range []string{"198.18.0.255", "255.255.255.255"} {
			if from, err := query(conn, at(all)); err != nil || from != at("198.18.0.1") {
				t.Errorf("-listen %s answers a query to %s from %v (%v), want 198.18.0.1", listen, all, from, err)
			}
		}
		_ = conn.Close()
	}
}

func TestAQueryFromBeyondARouterGetsNoAnswerThoughItsSenderCanPlay(t *testing.T) {
	t.Parallel()
	host, _ := serveAcrossACable(t, ":7420")
	ip(t, "address add 198.19.0.9/24 dev cable")
	server := at("198.18.0.1")
	far := &net.UDPAddr{IP: net.IPv4(198, 19, 0, 9)}
	player, asker, neighbour := behindFirewall(t, far, server), behindFirewall(t, far, server), behindFirewall(t, nil, server)
	host.enter(t)
	ip(t, "route add 198.19.0.0/24 via 198.18.0.9")

	playThrough(t, player, server)
	// The server takes queries in turn, so it has dealt with the first by the time that it answers the second.
	check(t, sendQuery(asker, server))
	if _, err := query(neighbour, server); err != nil {
		t.Errorf("a neighbour's query gives %v, want an answer", err)
	}
	if _, err := awaitAnswer(asker, 500*time.Millisecond); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a query from another subnet gives %v, want no answer", err)
	}
}

func TestPlayerMovesToAnotherAddressWhenTheirsGoesAway(t *testing.T) {
	t.Parallel()
	host, _ := serveAcrossACable(t, ":7420")
	conn, err := net.ListenUDP("udp", nil)
	if err != nil {
		t.Fatal(err)
	}
	servers := []netip.AddrPort{at("198.18.0.2"), at("2001:db8::3")}
	client := playThrough(t, filtered{conn, servers}, servers...)
	before := client.Status()

	host.enter(t)
	ip(t, "address delete 198.18.0.2/24 dev cable")
	ip(t, "address add 2001:db8::3/64 dev cable nodad preferred_lft 0") // the system never chooses a deprecated address
	eventually(t, "the player to resume", func() bool { return client.Stats().Resumes > 0 && client.Status().Phase == netcode.Live })
	if after := client.Status(); after.Seat != before.Seat {
		t.Errorf("the player went from seat %d to %d", before.Seat, after.Seat)
	}
}

// filtered takes packets only from some addresses.
type filtered struct {
	*net.UDPConn
	allowed []netip.AddrPort
}

func (s filtered) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	for {
		n, from, err := s.UDPConn.ReadFromUDPAddrPort(b)
		if err != nil || slices.Contains(s.allowed, netip.AddrPortFrom(from.Addr().Unmap(), from.Port())) {
			return n, from, err
		}
	}
}

func TestListenOpensOnlyTheFamiliesAskedForAndInvitesToAddressesThatWork(t *testing.T) {
	t.Parallel()
	for listen, want := range map[string]error{"0.0.0.0:7420": syscall.ECONNREFUSED, "[::]:7420": nil, ":7420": nil} {
		host, invited := serveAcrossACable(t, listen)
		if got, want := fmt.Sprint(invited), "[198.18.0.1:7420 198.18.0.2:7420 127.0.0.1:7420]"; got != want {
			t.Fatalf("-listen %s invites to %s, want %s", listen, got, want)
		}
		asker := behindFirewall(t, nil, at("2001:db8::1"))
		if _, err := query(asker, at("2001:db8::1")); !errors.Is(err, want) {
			t.Errorf("-listen %s: a query over IPv6 gives %v, want %v", listen, err, want)
		}
		for _, server := range invited {
			if server.Addr().IsLoopback() {
				host.enter(t)
			}
			playThrough(t, behindFirewall(t, nil, server), server)
		}
	}
}
