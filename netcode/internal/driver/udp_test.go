package driver

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/link"
)

// onLoopback returns a socket that is open until the test ends, and its address.
func onLoopback(t testing.TB) (*net.UDPConn, netip.AddrPort) {
	t.Helper()
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute)) // it only ends a test that has failed
	return conn, conn.LocalAddr().(*net.UDPAddr).AddrPort()
}

// withPacketInfo returns a wildcardSocket that listens on loopback alone, and its address.
func withPacketInfo(t *testing.T) (*wildcardSocket, netip.AddrPort) {
	t.Helper()
	conn, addr := onLoopback(t)
	socket, ok := newWildcardSocket(conn).(*wildcardSocket)
	if !ok {
		t.Skip("this system has no packet info")
	}
	return socket, addr
}

// pass sends a packet from one socket, and reads it at another.
func pass(t testing.TB, packet []byte, from, to link.Socket, at netip.AddrPort) {
	if _, err := from.WriteToUDPAddrPort(packet, at); err != nil {
		t.Fatal(err)
	}
	if _, _, err := to.ReadFromUDPAddrPort(packet); err != nil {
		t.Fatal(err)
	}
}

func TestWildcardSocketAllocatesNothingForAPacket(t *testing.T) {
	server, serverAddr := withPacketInfo(t)
	client, clientAddr := onLoopback(t)
	packet := make([]byte, 200)
	expect.NeedsExactPools(t)
	allocations := func(server link.Socket) float64 {
		return testing.AllocsPerRun(200, func() {
			pass(t, packet, client, server, serverAddr)
			pass(t, packet, server, client, clientAddr)
		})
	}
	if got, plain := allocations(server), allocations(server.conn); got > plain {
		t.Errorf("a packet each way takes %v allocations, and %v on a plain socket", got, plain)
	}
	wantSource(t, "a reply", server.sources.choose(0, clientAddr), newSource(serverAddr.Addr(), 0))
}

func TestReplyStillLeavesWhenItsSourceHasGone(t *testing.T) {
	server, _ := withPacketInfo(t)
	client, clientAddr := onLoopback(t)
	server.sources.heard(0, clientAddr, first)
	pass(t, make([]byte, 200), server, client, clientAddr)
}

// BenchmarkSocket times the server's side alone, in bursts that fit any receive buffer.
func BenchmarkSocket(b *testing.B) {
	const burst = 32
	for _, kind := range []string{"plain", "wildcard"} {
		b.Run(kind, func(b *testing.B) {
			conn, serverAddr := onLoopback(b)
			client, clientAddr := onLoopback(b)
			var server link.Socket = conn
			if kind == "wildcard" {
				server = newWildcardSocket(conn)
			}
			packet := make([]byte, 200)
			timed := func(f func() error) time.Duration {
				start := time.Now()
				for range burst {
					if err := f(); err != nil {
						b.Fatal(err)
					}
				}
				return time.Since(start)
			}
			var reading, sending time.Duration
			b.ReportAllocs()
			for b.Loop() {
				timed(func() error {
					_, err := client.WriteToUDPAddrPort(packet, serverAddr)
					return err
				})
				reading += timed(func() error {
					_, _, err := server.ReadFromUDPAddrPort(packet)
					return err
				})
				sending += timed(func() error {
					_, err := server.WriteToUDPAddrPort(packet, clientAddr)
					return err
				})
				timed(func() error {
					_, _, err := client.ReadFromUDPAddrPort(packet)
					return err
				})
			}
			b.ReportMetric(float64(reading)/float64(b.N*burst), "ns/read")
			b.ReportMetric(float64(sending)/float64(b.N*burst), "ns/send")
		})
	}
}
