package relay

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// crowdedPerAddress is how many connections an address may have once three quarters of all are taken.
const crowdedPerAddress = 8

// tcpPort bounds the relay's TCP connections, and gives each to HTTP or to TURN by its first byte.
type tcpPort struct {
	listener          net.Listener
	proxies           httpd.Proxies
	http              *handover
	turn              *streams
	limit, perAddress int

	mu   sync.Mutex
	open map[*tcpConn]bool
	held map[netip.Prefix]int
}

func newTCPPort(listener net.Listener, config *Config, turn *streams) *tcpPort {
	const forStrangers = 512
	return &tcpPort{
		listener: listener,
		proxies:  config.Proxies,
		http:     newHandover(listener.Addr()),
		turn:     turn,
		// A call takes the guest's line, and may take a stream at each end.
		limit:      config.MaxHosts + 3*config.MaxGuests + forStrangers,
		perAddress: 2*(config.MaxPerAddress+config.MaxPerHost) + crowdedPerAddress,
		open:       map[*tcpConn]bool{},
		held:       map[netip.Prefix]int{},
	}
}

// accept takes connections until the listener is closed.
func (p *tcpPort) accept(ctx context.Context) {
	for {
		accepted, err := p.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // such as too many open files, which passes
			time.Sleep(50 * time.Millisecond)
			continue
		}
		conn := &tcpConn{Conn: accepted, port: p, from: packets.AddrPort(accepted.RemoteAddr()).Addr()}
		if p.enter(conn) {
			go p.sort(ctx, conn)
		} else {
			_ = accepted.Close() // its client can try again
		}
	}
}

func (p *tcpPort) enter(conn *tcpConn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	held := p.held[hosts.Of(conn.from)]
	hasItsShare := held >= p.perAddress || held >= crowdedPerAddress && len(p.open) >= p.limit*3/4
	if len(p.open) >= p.limit || hasItsShare && !p.proxies.Has(conn.from) {
		return false
	}
	p.open[conn] = true
	p.held[hosts.Of(conn.from)]++
	return true
}

func (p *tcpPort) leave(conn *tcpConn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.open[conn] {
		return
	}
	delete(p.open, conn)
	from := hosts.Of(conn.from)
	p.held[from]--
	if p.held[from] == 0 {
		delete(p.held, from)
	}
}

// sort waits for a connection's first byte. That of STUN is 0 or 1, and that of HTTP a letter.
func (p *tcpPort) sort(ctx context.Context, conn *tcpConn) {
	conn.reader = bufio.NewReader(conn.Conn)
	_ = conn.SetReadDeadline(time.Now().Add(strangerTime)) // it fails only if the read will
	first, err := conn.reader.Peek(1)
	_ = conn.SetReadDeadline(time.Time{})
	switch {
	case err != nil:
		_ = conn.Close()
	case first[0] <= 1:
		packets.KeepShort(conn.Conn)
		p.turn.serve(ctx, conn, conn.RemoteAddr().(*net.TCPAddr))
	default:
		if conn.startsWith("GET /" + signalling.TURNRoute) {
			packets.KeepShort(conn.Conn)
		}
		p.http.give(conn)
	}
}

func (p *tcpPort) closeAll() {
	p.mu.Lock()
	open := slices.Collect(maps.Keys(p.open))
	p.mu.Unlock()
	for _, conn := range open {
		_ = conn.Close() // its peer will connect to the next relay
	}
}

// tcpConn is a connection that counts toward the limits until it is closed.
type tcpConn struct {
	net.Conn
	port   *tcpPort
	from   netip.Addr
	reader *bufio.Reader
}

func (c *tcpConn) Read(b []byte) (int, error) { return c.reader.Read(b) }

// startsWith reports whether what has come so far starts with a text.
func (c *tcpConn) startsWith(text string) bool {
	start, _ := c.reader.Peek(c.reader.Buffered()) // that much is there
	return bytes.HasPrefix(start, []byte(text))
}

func (c *tcpConn) Close() error {
	c.port.leave(c)
	return c.Conn.Close()
}

// handover is a net.Listener for connections that have been accepted elsewhere.
type handover struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func newHandover(addr net.Addr) *handover {
	return &handover{addr: addr, conns: make(chan net.Conn), closed: make(chan struct{})}
}

func (h *handover) give(conn net.Conn) {
	select {
	case h.conns <- conn:
	case <-h.closed:
		_ = conn.Close() // nothing has been sent over it
	}
}

func (h *handover) Accept() (net.Conn, error) {
	select {
	case conn := <-h.conns:
		return conn, nil
	case <-h.closed:
		return nil, net.ErrClosed
	}
}

func (h *handover) Addr() net.Addr { return h.addr }

func (h *handover) Close() error {
	h.once.Do(func() { close(h.closed) })
	return nil
}
