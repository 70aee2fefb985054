// Package gateway lets browsers reach a server. It is one link.Socket over the game's UDP port, WebRTC channels on that
// same port, and WebSockets, so the server treats every client alike.
package gateway

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"github.com/hindsight/hindsight/netcode/link"
)

const (
	// maxPacket is more than any sound packet, so that the server sees an oversize one to be so.
	maxPacket = 1500
	// farewell is how long Close gives the server's last packets to reach the guests.
	farewell = 100 * time.Millisecond
)

type packet struct {
	data []byte
	from netip.AddrPort
	err  error
}

// Gateway is a link.Socket.
type Gateway struct {
	udp   link.Socket
	local net.Addr
	ctx   context.Context // done once it is closed
	stop  context.CancelFunc

	fromUDP, fromGuests chan packet
	// The UDP socket chooses the source of a reply by the packet in hand, so it is not read again until that is done with.
	handled chan struct{}
	inHand  bool

	port   *sharedPort
	mux    *ice.UDPMuxDefault
	engine webrtc.SettingEngine
	guests guests
	busy   sync.WaitGroup
}

// New takes over a socket from netcode.Bind.
func New(udp link.Socket) *Gateway {
	g := &Gateway{udp: udp, fromUDP: make(chan packet), fromGuests: make(chan packet, 1024), handled: make(chan struct{}, 1)}
	g.local = udp.(interface{ LocalAddr() net.Addr }).LocalAddr()
	g.ctx, g.stop = context.WithCancel(context.Background())
	g.startRTC()
	g.busy.Go(g.pump)
	return g
}

// pump sorts what comes to the UDP port. It passes errors on, for the server to judge.
func (g *Gateway) pump() {
	buf := make([]byte, maxPacket)
	for {
		n, from, err := g.udp.ReadFromUDPAddrPort(buf)
		if err == nil {
			from = netip.AddrPortFrom(from.Addr().Unmap(), from.Port())
			if isWebRTC(buf[:n]) {
				g.port.put(buf[:n], from)
				continue
			}
			if g.guests.at(from) != nil {
				continue
			}
		}
		select {
		case g.fromUDP <- packet{buf[:max(n, 0)], from, err}:
		case <-g.ctx.Done():
			return
		}
		select {
		case <-g.handled:
		case <-g.ctx.Done():
			return
		}
	}
}

// ReadFromUDPAddrPort implements link.Socket.
func (g *Gateway) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	if g.inHand {
		g.inHand = false
		g.handled <- struct{}{}
	}
	var p packet
	select {
	case p = <-g.fromUDP:
		g.inHand = true
	case p = <-g.fromGuests:
	case <-g.ctx.Done():
		p.err = net.ErrClosed
	}
	return copy(b, p.data), p.from, p.err
}

// WriteToUDPAddrPort implements link.Socket.
func (g *Gateway) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	guest := g.guests.at(to)
	if guest != nil {
		guest.send(b)
		return len(b), nil
	}
	return g.udp.WriteToUDPAddrPort(b, to)
}

// LocalAddr returns that of the UDP port.
func (g *Gateway) LocalAddr() net.Addr { return g.local }

// Port returns the number of the UDP port.
func (g *Gateway) Port() int { return g.local.(*net.UDPAddr).Port }

// Close implements link.Socket.
func (g *Gateway) Close() error {
	if g.guests.close() > 0 {
		time.Sleep(farewell)
	}
	g.stop()
	g.guests.carriers.Wait()
	_ = g.mux.Close() // it holds nothing of the system's
	defer g.busy.Wait()
	return g.udp.Close()
}
