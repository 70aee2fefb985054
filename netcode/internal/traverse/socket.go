//go:build !js

package traverse

import (
	"bytes"
	"context"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/link"
)

const (
	// bufferSize is more than any sound packet, so that an oversize one is seen to be.
	bufferSize = 2048
	// farewell is how long Close gives the last packets to pass the relay.
	farewell = 100 * time.Millisecond
)

// arrival is what one read has given.
type arrival struct {
	link.Packet
	err error
}

// relayedPeer is where the packets for an address go that stands for someone beyond the relay.
type relayedPeer struct {
	leg  *leg
	addr netip.AddrPort // of their allocation
}

// mux is a link.Socket over a UDP socket and any number of legs to the relay. It keeps its own STUN from the reader.
type mux struct {
	udp link.Socket
	// standsIn reports whether an address is of the kind that relayed peers are given. No UDP comes from one or goes to one.
	standsIn func(netip.AddrPort) bool
	ctx      context.Context // done once it is closed
	stop     context.CancelFunc
	workers  sync.WaitGroup

	// The UDP socket is read only when the reader asks for more, since it chooses a reply's source by the packet in hand.
	more    chan struct{}
	asked   bool
	direct  chan arrival
	relayed chan link.Packet

	stun stunRouter

	mu    sync.RWMutex
	peers map[netip.AddrPort]relayedPeer
}

func newMux(udp link.Socket, standsIn func(netip.AddrPort) bool) *mux {
	m := &mux{
		udp:      udp,
		standsIn: standsIn,
		more:     make(chan struct{}, 1),
		direct:   make(chan arrival, 1),
		relayed:  make(chan link.Packet, 1024),
		peers:    map[netip.AddrPort]relayedPeer{},
	}
	m.stun.init()
	m.ctx, m.stop = context.WithCancel(context.Background())
	m.workers.Go(func() {
		buf := make([]byte, bufferSize)
		for {
			select {
			case <-m.more:
				m.direct <- m.readUDP(buf)
			case <-m.ctx.Done():
				return
			}
		}
	})
	return m
}

// readUDP returns the next packet or error that is for the reader.
func (m *mux) readUDP(buf []byte) arrival {
	for {
		n, from, err := m.udp.ReadFromUDPAddrPort(buf)
		if err != nil {
			return arrival{err: err}
		}
		from = plain(from)
		if !m.standsIn(from) && !m.stun.take(from, buf[:n]) {
			return arrival{Packet: link.Packet{Addr: from, Data: buf[:n]}}
		}
	}
}

func plain(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}

// ReadFromUDPAddrPort implements link.Socket.
func (m *mux) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	if !m.asked {
		m.asked = true
		m.more <- struct{}{}
	}
	select {
	case next := <-m.direct:
		m.asked = false
		return copy(b, next.Data), next.Addr, next.err
	case next := <-m.relayed:
		return copy(b, next.Data), next.Addr, nil
	case <-m.ctx.Done():
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

// WriteToUDPAddrPort implements link.Socket.
func (m *mux) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if !m.standsIn(to) {
		return m.udp.WriteToUDPAddrPort(b, to)
	}
	m.mu.RLock()
	peer, ok := m.peers[to]
	m.mu.RUnlock()
	if ok {
		peer.leg.send(peer.addr, b)
	}
	return len(b), nil
}

// attach has an address stand for a relayed peer until ctx is done. It reports false if the address is taken.
func (m *mux) attach(ctx context.Context, addr netip.AddrPort, peer relayedPeer) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, taken := m.peers[addr]
	if taken {
		return false
	}
	m.peers[addr] = peer
	context.AfterFunc(ctx, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.peers, addr)
	})
	return true
}

// deliver gives the reader a packet that has come through the relay. It does not keep the slice.
func (m *mux) deliver(from netip.AddrPort, packet []byte) {
	offer(m.relayed, link.Packet{Addr: from, Data: bytes.Clone(packet)})
}

// LocalAddr returns that of the UDP socket.
func (m *mux) LocalAddr() net.Addr { return m.udp.(interface{ LocalAddr() net.Addr }).LocalAddr() }

// ownAddrs returns a few addresses at which the UDP socket is reached without passing a NAT, the private ones only if asked.
func (m *mux) ownAddrs(private bool) (addrs []netip.AddrPort) {
	const most4, most6 = 4, 2
	bound := packets.AddrPort(m.LocalAddr())
	count4, count6 := 0, 0
	for _, own := range hosts.ThisComputer() {
		addr := own.Addr()
		listens := addr == bound.Addr() || bound.Addr().IsUnspecified() && (addr.Is4() || bound.Addr().Is6())
		switch {
		case !listens || !addr.IsGlobalUnicast() || !private && !hosts.IsPublic(addr):
			continue
		case addr.Is4() && count4 < most4:
			count4++
		case addr.Is6() && count6 < most6:
			count6++
		default:
			continue
		}
		addrs = append(addrs, netip.AddrPortFrom(addr, bound.Port()))
	}
	return addrs
}

// Close implements link.Socket.
func (m *mux) Close() error {
	m.mu.RLock()
	relaying := len(m.peers) > 0
	m.mu.RUnlock()
	if relaying {
		time.Sleep(farewell)
	}
	m.stop()
	defer m.workers.Wait()
	return m.udp.Close()
}

// sleep waits for a time, and reports false if ctx is done first.
func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
