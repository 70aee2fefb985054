package server

import (
	"cmp"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/link"
)

// Listener is a Server on a socket, running in real time with a goroutine for each room.
type Listener struct {
	server *Server
	addr   netip.AddrPort
	driver *driver.Driver
}

// Listen starts a server at a UDP address: a host name or IP address, with a port unless that is the default. An empty
// host or [::] means every interface, 0.0.0.0 the same on IPv4 alone, and port 0 any port. On Linux, macOS and Windows,
// replies leave from the address that was written to. An error wraps its cause; see also [ErrPortInUse].
func Listen(address string, config Config) (*Listener, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	socket, err := Bind(address, config.Log)
	if err != nil {
		return nil, err
	}
	return Serve(socket, config)
}

// Bind opens the socket that Listen would, for a program that wraps it before [Serve]. It has a LocalAddr method. log
// may be nil.
func Bind(address string, log *slog.Logger) (link.Socket, error) {
	host, port, err := driver.SplitAddress(address)
	if err != nil {
		return nil, err
	}
	return driver.Bind(host, port, cmp.Or(log, slog.New(slog.DiscardHandler)))
}

// ErrPortInUse is what [errors.Is] finds in an error from Listen if another port might do.
var ErrPortInUse = driver.ErrPortInUse

// Serve starts a server on a socket of the caller's own. It closes the socket when it is closed, or cannot start.
func Serve(socket link.Socket, config Config) (*Listener, error) {
	d := driver.New(socket, config.Clock)
	l := &Listener{driver: d}
	if bound, ok := socket.(interface{ LocalAddr() net.Addr }); ok {
		l.addr, _ = netip.ParseAddrPort(bound.LocalAddr().String()) // any other kind of address stays zero
	}
	s, err := newAt(l.addr, config, d.Now(), d.Send)
	l.server = s
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	s.now = d.Now
	s.drive = func(r *Room) { d.Repeat(r.advance) }
	for _, restored := range s.directory.list() {
		s.drive(restored)
	}
	handshakes := d.Queue(s.answerStranger)
	receive := func(now time.Time, from netip.AddrPort, packet []byte) {
		if !s.deliver(now, from, packet) {
			handshakes(now, from, packet)
		}
	}
	d.Read(receive, func(now time.Time, err error) {
		s.config.Log.Error("the server has stopped", "error", err.Error())
		s.Suspend(now) // the next server may have a socket that works
	})
	d.Repeat(func(now time.Time) (time.Time, bool) { return s.Advance(now), true })
	return l, nil
}

// Addr returns the address that the server listens at. It is zero for a socket without a LocalAddr method.
func (l *Listener) Addr() netip.AddrPort { return l.addr }

// Status returns a reading of the server and its rooms. It is quick enough to call every frame.
func (l *Listener) Status() Status { return l.server.Status(l.driver.Now()) }

// Visit is [Server.Visit].
func (l *Listener) Visit(f func(Rules)) { l.server.Visit(f) }

// Obey is [Server.Obey].
func (l *Listener) Obey(order ...string) (answer string, err error) { return l.server.Obey(order...) }

// Done is closed once the server has stopped: after Close, or because its socket has failed. Close then says why.
func (l *Listener) Done() <-chan struct{} { return l.driver.Ended() }

// Close tells the players that the server is stopping, and waits until it has.
func (l *Listener) Close() error { return l.driver.Close(l.server.Close) }

// Suspend is Close, by way of [Server.Suspend].
func (l *Listener) Suspend() error { return l.driver.Close(l.server.Suspend) }

// Drain is [Server.Drain].
func (l *Listener) Drain() { l.server.Drain() }
