package netcode

import (
	"net"
	"net/netip"
	"slices"
	"testing"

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

// ListenAndDial is Listen and Dial without the network, until the test ends.
func ListenAndDial(t *testing.T, server ServerConfig, client ClientConfig, over *link.Link) (*Listener, *Dialed) {
	t.Helper()
	addr, toServer, toClient := netip.MustParseAddrPort("127.0.0.1:7420"), make(chan []byte, 256), make(chan []byte, 256)
	l, err := newListener(server)
	if err != nil {
		t.Fatal(err)
	}
	d, err := newDialed(client, []netip.AddrPort{addr})
	if err != nil {
		t.Fatal(err)
	}
	l.run(&memorySocket{toServer, toClient, addr, make(chan struct{})})
	d.run(&memorySocket{toClient, toServer, addr, make(chan struct{})}, over)
	t.Cleanup(func() { _, _ = d.Close(), l.Close() })
	return l, d
}
