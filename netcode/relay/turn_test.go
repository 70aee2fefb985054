package relay_test

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/internal/relaytest"
	"github.com/hindsight/hindsight/netcode/relay"
)

// pipe is the two allocations of a call.
type pipe struct {
	call
	guestEnd, hostEnd net.PacketConn
}

// openPipe takes a call whose guest comes over a carrier. The host comes over UDP.
func (h host) openPipe(over relaytest.Carrier) pipe {
	h.t.Helper()
	c := h.takeCall(nil)
	return pipe{c, c.guest.Allocate(c.guest.Dial(over), c.ticket), h.Allocate(h.Dial(relaytest.UDP), c.ring.Ticket)}
}

func send(t testing.TB, from, to net.PacketConn, packet []byte) {
	t.Helper()
	_, err := from.WriteTo(packet, to.LocalAddr())
	relaytest.Must(t, err)
}

func receive(t testing.TB, conn net.PacketConn) string {
	t.Helper()
	buf := make([]byte, 1500)
	relaytest.Must(t, conn.SetReadDeadline(time.Now().Add(relaytest.Patience)))
	n, _, err := conn.ReadFrom(buf)
	relaytest.Must(t, err)
	return string(buf[:n])
}

// expectClosed checks that the relay closes a connection sooner than it would an idle one.
func expectClosed(t *testing.T, conn net.Conn) {
	t.Helper()
	relaytest.Must(t, conn.SetReadDeadline(time.Now().Add(5*time.Second)))
	_, err := conn.Read(make([]byte, 1))
	if err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a read gave %v, want the connection closed", err)
	}
}

func TestOnePortCarriesPacketsOverEveryCarrierUntilTheCallEnds(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := register(t, r.Addr())
	for _, over := range []relaytest.Carrier{relaytest.UDP, relaytest.TCP, relaytest.WebSocket} {
		p := h.openPipe(over)
		for _, size := range []int{1200, 19, 22, 1200} {
			packet := string(make([]byte, size))
			send(t, p.guestEnd, p.hostEnd, []byte(packet))
			expect.Equal(t, "the bytes that came up over "+string(over), len(receive(t, p.hostEnd)), size)
			send(t, p.hostEnd, p.guestEnd, []byte(packet))
			expect.Equal(t, "the bytes that came down over "+string(over), len(receive(t, p.guestEnd)), size)
		}
		p.guest.Close()
		relaytest.Eventually(t, "the allocations to go", func() bool { return r.Stats().Allocations == 0 && r.Stats().Guests == 0 })
		_, err := h.TURN(h.Dial(over), p.ticket).Allocate()
		expect.Differs(t, "the error of a ticket whose call has ended", err, nil)
	}
	expect.Equal(t, "the packets counted", r.Stats().Packets, 24)
}

// sendAnyway asks the relay to pass a packet on, with or without a permission.
func sendAnyway(t *testing.T, client *turn.Client, to netip.AddrPort) {
	t.Helper()
	m := stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodSend, stun.ClassIndication))
	relaytest.Must(t, stun.XORMappedAddress{IP: to.Addr().AsSlice(), Port: int(to.Port())}.AddToAs(m, stun.AttrXORPeerAddress))
	m.Add(stun.AttrData, []byte("stray"))
	_, err := client.WriteTo(m.Raw, client.TURNServerAddr())
	relaytest.Must(t, err)
}

func TestRelayForwardsToNobodyButTheOtherEndOfTheCall(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{})
	h := register(t, r.Addr())
	bystander := relaytest.NewBystander(t)
	neighbours := h.openPipe(relaytest.UDP)
	for _, asHost := range []bool{false, true} {
		c := h.takeCall(nil)
		ticket := c.ticket
		if asHost {
			ticket = c.ring.Ticket
		}
		sibling := h.Allocate(h.Dial(relaytest.UDP), ticket)
		client := h.TURN(h.Dial(relaytest.UDP), ticket)
		own, err := client.Allocate()
		relaytest.Must(t, err)
		t.Cleanup(func() { _ = own.Close() })
		relaytest.Must(t, client.CreatePermission(own.LocalAddr()))

		for _, outside := range []netip.AddrPort{bystander.Addr, r.Addr()} {
			err := client.CreatePermission(net.UDPAddrFromAddrPort(outside))
			expect.Differs(t, "the error of a permission for "+outside.String(), err, nil)
			sendAnyway(t, client, outside)
		}
		before := r.Stats().DroppedForPeer
		// The neighbours' allocations have these very addresses, in their own call.
		sendAnyway(t, client, packets.AddrPort(sibling.LocalAddr()))
		sendAnyway(t, client, packets.AddrPort(neighbours.hostEnd.LocalAddr()))
		sendAnyway(t, client, netip.AddrPortFrom(signalling.RelayedIP, bystander.Addr.Port()))
		relaytest.Eventually(t, "three packets to be dropped", func() bool { return r.Stats().DroppedForPeer == before+3 })

		_, err = h.TURN(h.Dial(relaytest.TCP), ticket).AllocateTCP()
		expect.Differs(t, "the error of an allocation that would open TCP connections", err, nil)
	}
	send(t, neighbours.guestEnd, neighbours.hostEnd, []byte("their own"))
	expect.Equal(t, "the first packet of the neighbours", receive(t, neighbours.hostEnd), "their own")
	expect.Equal(t, "the packets carried", r.Stats().Packets, 1)
	expect.Equal(t, "the packets at the bystander", bystander.Packets.Load(), 0)
}

func TestTicketIsGoodOverUDPOnlyFromItsHoldersAddress(t *testing.T) {
	t.Parallel()
	h := registerAs(t, relaytest.Listen(t, "", relay.Config{Proxies: loopbackProxy}).Addr(), proxiedClaim())
	c := h.takeCall(forwardedFor("198.51.100.7"))
	_, err := h.TURN(h.Dial(relaytest.UDP), c.ticket).Allocate()
	expect.Differs(t, "the error over UDP", err, nil)
	h.Allocate(h.Dial(relaytest.TCP), c.ticket)

	c.ticket.Password = c.ring.Ticket.Password
	_, err = h.TURN(h.Dial(relaytest.TCP), c.ticket).Allocate()
	expect.Differs(t, "the error with another password", err, nil)
}

func TestAllocationsAreBoundedForEachEndAndInAll(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{MaxAllocations: 10})
	h := register(t, r.Addr())
	c := h.takeCall(nil)
	count := func(ticket signalling.Ticket) (made int) {
		for range 12 {
			conn, err := h.TURN(h.Dial(relaytest.UDP), ticket).Allocate()
			if err == nil {
				made++
				t.Cleanup(func() { _ = conn.Close() })
			}
		}
		return made
	}
	expect.Equal(t, "the guest's allocations", count(c.ticket), 8)
	expect.Equal(t, "the host's allocations", count(c.ring.Ticket), 2)
}

func TestGuestGetsNoMoreThanTheRate(t *testing.T) {
	t.Parallel()
	const bytesASecond, count = 10_000, 60
	r := relaytest.Listen(t, "", relay.Config{MaxRate: 8 * bytesASecond})
	p := register(t, r.Addr()).openPipe(relaytest.TCP)
	start := time.Now()
	for range count {
		send(t, p.guestEnd, p.hostEnd, make([]byte, 1000))
	}
	relaytest.Eventually(t, "every packet to be judged", func() bool {
		s := r.Stats()
		return s.Packets+s.DroppedForRate+s.DroppedForQueue == count
	})
	const burst = 0.5 // seconds
	expect.Below(t, "the bytes carried", float64(r.Stats().Bytes), bytesASecond*(burst+time.Since(start).Seconds()))
	expect.Above(t, "the packets over the rate", r.Stats().DroppedForRate, 0)
}

// stallingConn stops reading while its lock is held.
type stallingConn struct {
	net.Conn
	stall *sync.Mutex
}

func (c stallingConn) Read(b []byte) (int, error) {
	c.stall.Lock()
	c.stall.Unlock() //nolint:staticcheck // it only waits
	return c.Conn.Read(b)
}

func TestGuestWhoseTCPIsBlockedLosesPacketsAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	r := relaytest.Listen(t, "", relay.Config{MaxRate: 1e9})
	h := register(t, r.Addr())
	other := h.openPipe(relaytest.TCP)
	c := h.takeCall(nil)
	conn, err := net.Dial("tcp", r.Addr().String())
	relaytest.Must(t, err)
	defer conn.Close()
	var stall sync.Mutex
	guestEnd := h.Allocate(turn.NewSTUNConn(stallingConn{conn, &stall}), c.ticket)
	hostEnd := h.Allocate(h.Dial(relaytest.UDP), c.ring.Ticket)

	stall.Lock()
	defer stall.Unlock()
	relaytest.Eventually(t, "the queue to drop", func() bool {
		for range 20 {
			send(t, hostEnd, guestEnd, make([]byte, 1200))
		}
		return r.Stats().DroppedForQueue > 200
	})
	expect.Below(t, "the bytes that wait in the system", r.Stats().Bytes, 1<<20)
	send(t, other.hostEnd, other.guestEnd, []byte("for the other guest"))
	expect.Equal(t, "what the other guest got", receive(t, other.guestEnd), "for the other guest")
}

func TestOversizeFrameEndsAStream(t *testing.T) {
	t.Parallel()
	conn, err := net.Dial("tcp", relaytest.Listen(t, "", relay.Config{}).Addr().String())
	relaytest.Must(t, err)
	defer conn.Close()
	_, err = conn.Write([]byte{0, 1, 0xff, 0xfc})
	relaytest.Must(t, err)
	expectClosed(t, conn)
}

// FuzzPort sends any bytes to the relay's port, over UDP and TCP. It must go on answering.
func FuzzPort(f *testing.F) {
	f.Add(stun.MustBuild(stun.TransactionID, stun.BindingRequest).Raw)
	f.Add(stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodAllocate, stun.ClassRequest), stun.NewUsername("x")).Raw)
	f.Add([]byte("\x40\x00\x00\x05hello\x00\x00\x00"))
	f.Add([]byte("GET /relay/guest?host=zz HTTP/1.1\r\nHost: x\r\n\r\n"))
	r := relaytest.Listen(f, "", relay.Config{Proxies: loopbackProxy})
	udp := relaytest.Socket(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = udp.WriteToUDPAddrPort(data, r.Addr()) // it may be too long for a packet
		conn, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(r.Addr()))
		relaytest.Must(t, err)
		defer conn.Close()
		relaytest.Must(t, conn.SetLinger(0))
		_, _ = conn.Write(data) // the relay may have hung up
		expect.Equal(t, "the allocations", r.Stats().Allocations, 0)
		select {
		case <-r.Done():
			t.Fatal("the relay has stopped")
		default:
		}
	})
}
