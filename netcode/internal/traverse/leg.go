//go:build !js

package traverse

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/turn/v5"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/internal/socket"
)

// udpHeadStart is how long TURN over UDP is tried alone. TCP takes two round trips more, so UDP wins wherever it passes.
const udpHeadStart = 400 * time.Millisecond

var errNoLeg = errors.New("the relay will not carry packets")

// leg is one end's allocation at the relay.
type leg struct {
	conn net.PacketConn
	tcp  bool
	out  chan outgoing
	used atomic.Bool // set by each send
}

type outgoing struct {
	to   netip.AddrPort
	data []byte
	at   time.Time
}

// addr returns the allocation's, to which the other end writes.
func (l *leg) addr() netip.AddrPort { return packets.AddrPort(l.conn.LocalAddr()) }

// send never waits, and does not keep the slice.
func (l *leg) send(to netip.AddrPort, packet []byte) {
	l.used.Store(true)
	offer(l.out, outgoing{to, bytes.Clone(packet), time.Now()})
}

// write sends what is queued, until ctx is done.
func (l *leg) write(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case next := <-l.out:
			if time.Since(next.at) < packets.StaleAfter {
				_, _ = l.conn.WriteTo(next.data, net.UDPAddrFromAddrPort(next.to)) // a failure is one lost packet
			}
		}
	}
}

// read passes on packets until the call ends. deliver must not keep the slice.
func (l *leg) read(deliver func(from netip.AddrPort, packet []byte)) {
	buf := make([]byte, bufferSize)
	for {
		n, from, err := l.conn.ReadFrom(buf)
		if err != nil {
			return
		}
		deliver(packets.AddrPort(from), buf[:n])
	}
}

// openLeg makes an allocation that lasts as long as the call: over UDP, or else over TCP.
func (c *call) openLeg() (*leg, error) {
	type result struct {
		leg     *leg
		endRest context.CancelFunc
	}
	udpCtx, endUDP := context.WithCancel(c.ctx)
	tcpCtx, endTCP := context.WithCancel(c.ctx)
	results := make(chan result, 2)
	udpFailed := make(chan struct{})
	go func() {
		l, err := c.legOverUDP(udpCtx)
		if err != nil {
			endUDP()
			close(udpFailed)
		}
		results <- result{l, endTCP}
	}()
	go func() {
		select {
		case <-tcpCtx.Done():
		case <-udpFailed:
		case <-time.After(udpHeadStart):
		}
		l, err := c.legOverTCP(tcpCtx)
		if err != nil {
			endTCP()
		}
		results <- result{l, endUDP}
	}()
	for range cap(results) {
		r := <-results
		if r.leg != nil {
			r.endRest()
			go r.leg.write(c.ctx)
			return r.leg, nil
		}
	}
	return nil, errNoLeg
}

// legOverUDP takes a socket of its own, since TURN knows an allocation by the address of its client.
func (c *call) legOverUDP(ctx context.Context) (*leg, error) {
	servers := c.contact.udpServers(c.ticket)
	if len(servers) == 0 {
		return nil, errNoUDP
	}
	udp, err := driver.Open(servers[:1])
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = udp.Close() }) // the relay forgets the allocation with the call
	client, err := c.newTURNClient(udp, servers[0], 0)
	if err != nil {
		return nil, err
	}
	go func() {
		_ = socket.Pump(udp, ctx.Done(), func(from netip.AddrPort, packet []byte) { // the guest notices silence
			if from == servers[0] {
				_, _ = client.HandleInbound(packet, net.UDPAddrFromAddrPort(from)) // an unsound packet is a lost one
			}
		})
	}()
	return allocate(ctx, client, false)
}

// legOverTCP goes through a WebSocket, which passes wherever the signalling does.
func (c *call) legOverTCP(ctx context.Context) (*leg, error) {
	ws, _, err := c.contact.relay.dial(ctx, signalling.TURNRoute)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = ws.CloseNow() }) // it may have failed already
	stream := turn.NewSTUNConn(websocket.NetConn(ctx, ws, websocket.MessageBinary))
	const repeatAfter = time.Second // TCP repeats a request by itself
	client, err := c.newTURNClient(stream, bases[0], repeatAfter)
	if err != nil {
		return nil, err
	}
	go func() {
		buf := make([]byte, bufferSize)
		for {
			n, from, err := stream.ReadFrom(buf)
			if err != nil {
				return
			}
			_, _ = client.HandleInbound(buf[:n], from) // an unsound packet is a lost one
		}
	}()
	return allocate(ctx, client, true)
}

// newTURNClient returns one that must be given what conn receives. Its own loop would end at the first unsound packet.
func (c *call) newTURNClient(conn net.PacketConn, server netip.AddrPort, repeatAfter time.Duration) (*turn.Client, error) {
	return turn.NewClient(&turn.ClientConfig{
		Conn:                   conn,
		TURNServerAddr:         server.String(),
		Username:               c.ticket.User,
		Password:               c.ticket.Password,
		RTO:                    repeatAfter,
		RequestedAddressFamily: turn.RequestedAddressFamilyIPv4,
		LoggerFactory:          packets.Silent,
	})
}

// allocate returns a leg that takes packets from the other end of its call, until ctx is done.
func allocate(ctx context.Context, client *turn.Client, tcp bool) (*leg, error) {
	context.AfterFunc(ctx, client.Close)
	conn, err := client.AllocateWithContext(ctx)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() }) // which stops its timers
	err = client.CreatePermission(conn.LocalAddr())     // every allocation has the same IP address
	if err != nil {
		return nil, err
	}
	return &leg{conn: conn, tcp: tcp, out: make(chan outgoing, packets.QueueLength)}, nil
}
