// Package library_test tries the netcode as another game would use it: through its front door, on the least of games.
package library_test

import (
	"net"
	"net/netip"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// memorySocket is one end of a wire in memory, on which the real drivers can run in virtual time.
type memorySocket struct {
	in, out chan []byte
	peer    netip.AddrPort
	closed  chan struct{}
}

func (s *memorySocket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case packet := <-s.in:
		return copy(b, packet), s.peer, nil
	case <-s.closed:
		return 0, s.peer, net.ErrClosed
	}
}

func (s *memorySocket) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) {
	select {
	case s.out <- slices.Clone(b):
	default:
	}
	return len(b), nil
}

func (s *memorySocket) Close() error {
	close(s.closed)
	return nil
}

var memoryAddr = netip.MustParseAddrPort("127.0.0.1:7420")

func memoryWire() (server, client *memorySocket) {
	toServer, toClient := make(chan []byte, 256), make(chan []byte, 256)
	return &memorySocket{toServer, toClient, memoryAddr, make(chan struct{})}, &memorySocket{toClient, toServer, memoryAddr, make(chan struct{})}
}

// listenAndDial is Listen and Dial without the network, until the test ends.
func listenAndDial(t *testing.T, server netcode.ServerConfig, client netcode.ClientConfig, over *link.Link) (*netcode.Listener, *netcode.Client) {
	t.Helper()
	serverEnd, clientEnd := memoryWire()
	if over != nil {
		return serveAndDial(t, serverEnd, over.Wrap(clientEnd), server, client)
	}
	return serveAndDial(t, serverEnd, clientEnd, server, client)
}

func serveAndDial(t *testing.T, serverEnd, clientEnd netcode.Socket, server netcode.ServerConfig, client netcode.ClientConfig) (*netcode.Listener, *netcode.Client) {
	t.Helper()
	l, err := netcode.Serve(serverEnd, server)
	if err != nil {
		t.Fatal(err)
	}
	d, err := netcode.DialSocket(clientEnd, []netip.AddrPort{memoryAddr}, client)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = d.Close(), l.Close() })
	return l, d
}
