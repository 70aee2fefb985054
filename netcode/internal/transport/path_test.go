package transport

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

const (
	ms         = time.Millisecond
	maxMessage = 300 << 10
)

var (
	serverAddr = netip.MustParseAddrPort("127.0.0.1:7420")
	clientAddr = netip.MustParseAddrPort("127.0.0.2:50000")
)

// path is a dialer and a listener with a link between them, in virtual time.
type path struct {
	t              *testing.T
	link           *link.Link
	listener       *Listener
	dialer         *Dialer
	client, server *Conn
	// tap, if set, sees each packet as it is sent, and drops it by returning false.
	tap func(dir link.Direction, packet []byte) bool
	// datagram is what both ends send at each flush.
	datagram []byte
	steps    int
}

func newPath(t *testing.T, config link.Config) *path {
	p := &path{t: t, link: link.New(config, 1, time.Now())}
	send := func(dir link.Direction) Send {
		return func(_ netip.AddrPort, packet []byte) {
			if len(packet) > MaxPacket {
				t.Errorf("a packet of %d bytes", len(packet))
			}
			if p.tap == nil || p.tap(dir, packet) {
				p.link.Send(time.Now(), dir, link.Packet{Data: packet})
			}
		}
	}
	p.listener = NewListener(NewKey(), maxMessage, send(link.Down))
	p.dialer = NewDialer([]netip.AddrPort{serverAddr}, maxMessage, send(link.Up))
	return p
}

// over runs a story on a connection.
func over(t *testing.T, config link.Config, story func(t *testing.T, p *path)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := newPath(t, config)
		p.connect()
		story(t, p)
	})
}

func (p *path) connect() {
	p.await("the handshake", 10*time.Second, func() bool { return p.server != nil })
}

func (p *path) step() {
	time.Sleep(ms)
	now := time.Now()
	for packet, ok := p.link.Receive(now, link.Up); ok; packet, ok = p.link.Receive(now, link.Up) {
		if c := p.listener.Receive(now, clientAddr, packet.Data); c != nil {
			p.server = c
			p.listener.Admit(c)
		}
	}
	for packet, ok := p.link.Receive(now, link.Down); ok; packet, ok = p.link.Receive(now, link.Down) {
		if p.client != nil {
			p.client.Receive(now, packet.Data)
		} else {
			p.client, _ = p.dialer.Receive(now, packet.Data)
		}
	}
	if p.client == nil {
		p.dialer.Advance(now)
	}
	p.steps++
	for _, c := range [2]*Conn{p.client, p.server} {
		if c != nil && p.steps%16 == 0 {
			c.Flush(now, p.datagram)
		}
	}
}

func (p *path) run(d time.Duration) {
	for range d / ms {
		p.step()
	}
}

func (p *path) await(what string, limit time.Duration, done func() bool) {
	p.t.Helper()
	start := time.Now()
	for ; !done(); p.step() {
		if time.Since(start) > limit {
			p.t.Fatalf("waited %v in vain for %s", limit, what)
		}
	}
}

// hold returns the packets that the client sends during a call, which the link never sees.
func (p *path) hold(send func()) (packets [][]byte) {
	p.tap = func(_ link.Direction, packet []byte) bool {
		packets = append(packets, append([]byte(nil), packet...))
		return false
	}
	send()
	p.tap = nil
	return packets
}

// next waits for a connection's next message.
func (p *path) next(c *Conn, limit time.Duration) (m Message) {
	p.t.Helper()
	p.await("a message", limit, func() (ok bool) {
		m, ok = c.Read()
		return ok
	})
	return m
}
