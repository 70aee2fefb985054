package gateway

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/link"
)

// isWebRTC tells STUN and DTLS from the game's packets. STUN's first byte may be one of the game's, so it is known by
// its cookie and its length together, which a sealed packet has once in 2^48.
func isWebRTC(packet []byte) bool {
	const stunHeader, cookie = 20, 0x2112A442
	if len(packet) > 0 && packet[0] >= 20 && packet[0] <= 63 {
		return true
	}
	return len(packet) >= stunHeader && packet[0] <= 1 && binary.BigEndian.Uint32(packet[4:]) == cookie &&
		int(binary.BigEndian.Uint16(packet[2:])) == len(packet)-stunHeader
}

// sharedPort is WebRTC's share of the game's UDP port, as a net.PacketConn.
type sharedPort struct {
	udp    link.Socket
	local  net.Addr
	in     chan packet
	closed chan struct{}
	once   sync.Once
	// Pion queues without a bound, so each host has a rate. Hosts that share a hash share one.
	seed  maphash.Seed
	rates [1024]*rate.Limiter
}

func newSharedPort(udp link.Socket, local net.Addr) *sharedPort {
	return &sharedPort{udp: udp, local: local, in: make(chan packet, 1024), closed: make(chan struct{}), seed: maphash.MakeSeed()}
}

// put is called by one goroutine.
func (p *sharedPort) put(data []byte, from netip.AddrPort) {
	const hostRate = 5000 // a second: some forty pages behind one router
	limit := &p.rates[maphash.Comparable(p.seed, hosts.Of(from.Addr()))%uint64(len(p.rates))]
	if *limit == nil {
		*limit = rate.NewLimiter(hostRate, hostRate/10)
	}
	if !(*limit).Allow() {
		return
	}
	select {
	case p.in <- packet{data: bytes.Clone(data), from: from}:
	default:
	}
}

func (p *sharedPort) ReadFrom(b []byte) (int, net.Addr, error) {
	select {
	case next := <-p.in:
		return copy(b, next.data), net.UDPAddrFromAddrPort(next.from), nil
	case <-p.closed:
		return 0, nil, net.ErrClosed
	}
}

func (p *sharedPort) WriteTo(b []byte, to net.Addr) (int, error) {
	udp, ok := to.(*net.UDPAddr)
	if ok {
		addr := udp.AddrPort()
		_, _ = p.udp.WriteToUDPAddrPort(b, netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())) // a failure is one lost packet
	}
	return len(b), nil
}

func (p *sharedPort) Close() error {
	p.once.Do(func() { close(p.closed) })
	return nil
}

func (p *sharedPort) LocalAddr() net.Addr { return p.local }

// A write never waits, and Close ends a read, so there is no use for deadlines.
func (*sharedPort) SetDeadline(time.Time) error      { return nil }
func (*sharedPort) SetReadDeadline(time.Time) error  { return nil }
func (*sharedPort) SetWriteDeadline(time.Time) error { return nil }
