package walktest

import (
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// Socket is one end of a wire in memory, on which the real drivers can run in virtual time.
type Socket struct {
	In, Out chan []byte
	Peer    netip.AddrPort
	Closed  chan struct{}
}

// ReadFromUDPAddrPort implements link.Socket.
func (s *Socket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case packet := <-s.In:
		return copy(b, packet), s.Peer, nil
	case <-s.Closed:
		return 0, s.Peer, net.ErrClosed
	}
}

// WriteToUDPAddrPort implements link.Socket.
func (s *Socket) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) {
	select {
	case s.Out <- slices.Clone(b):
	default:
	}
	return len(b), nil
}

// Close implements link.Socket.
func (s *Socket) Close() error {
	close(s.Closed)
	return nil
}

// Addr is where each end of a wire appears to be.
var Addr = netip.MustParseAddrPort("127.0.0.1:7420")

// Wire returns two sockets that reach each other.
func Wire() (server, client *Socket) {
	toServer, toClient := make(chan []byte, 256), make(chan []byte, 256)
	server = &Socket{In: toServer, Out: toClient, Peer: Addr, Closed: make(chan struct{})}
	client = &Socket{In: toClient, Out: toServer, Peer: Addr, Closed: make(chan struct{})}
	return server, client
}

// ListenAndDial is Listen and Dial without the network, until the test ends.
func ListenAndDial(
	t *testing.T, server netcode.ServerConfig, client netcode.ClientConfig, over *link.Link,
) (*netcode.Listener, *netcode.Client) {
	t.Helper()
	serverEnd, clientEnd := Wire()
	if over != nil {
		return ServeAndDial(t, serverEnd, over.Wrap(clientEnd), server, client)
	}
	return ServeAndDial(t, serverEnd, clientEnd, server, client)
}

// ServeAndDial is ListenAndDial on the ends of a wire.
func ServeAndDial(
	t *testing.T, serverEnd, clientEnd netcode.Socket, server netcode.ServerConfig, client netcode.ClientConfig,
) (*netcode.Listener, *netcode.Client) {
	t.Helper()
	l, err := netcode.Serve(serverEnd, server)
	if err != nil {
		t.Fatal(err)
	}
	d, err := netcode.DialSocket(clientEnd, []netip.AddrPort{Addr}, client)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = d.Close(), l.Close() })
	return l, d
}

// BrokenSocket fails every read with one error, even after it is closed.
type BrokenSocket struct {
	Err   error
	Reads atomic.Int64
}

// ReadFromUDPAddrPort implements link.Socket.
func (s *BrokenSocket) ReadFromUDPAddrPort([]byte) (int, netip.AddrPort, error) {
	s.Reads.Add(1)
	return 0, Addr, s.Err
}

// WriteToUDPAddrPort implements link.Socket.
func (s *BrokenSocket) WriteToUDPAddrPort([]byte, netip.AddrPort) (int, error) { return 0, s.Err }

// Close implements link.Socket.
func (s *BrokenSocket) Close() error {
	return nil
}
