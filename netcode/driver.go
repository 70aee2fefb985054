package netcode

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// driver feeds a core from a socket and a clock.
type driver struct {
	clock   *Clock
	socket  link.Socket
	stop    chan struct{}
	workers sync.WaitGroup
	once    sync.Once
}

func (d *driver) send(to netip.AddrPort, packet []byte) {
	_, _ = d.socket.WriteToUDPAddrPort(packet, to) // "network unreachable" is one more lost packet
}

// read passes on packets until the socket closes.
func (d *driver) read(receive func(now time.Time, from netip.AddrPort, packet []byte)) {
	d.workers.Go(func() {
		buf := make([]byte, 2048) // more than any sound packet, so that an oversize one is seen to be
		for {
			n, from, err := d.socket.ReadFromUDPAddrPort(buf)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err == nil { // Windows reports here that an earlier packet met a closed port
				receive(d.clock.Now(), netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), buf[:n])
			}
		}
	})
}

// repeat calls advance whenever it asks to be, until it has had enough or the driver stops.
func (d *driver) repeat(advance func(now time.Time) (next time.Time, again bool)) {
	d.workers.Go(func() {
		timer := time.NewTimer(0)
		defer timer.Stop()
		for {
			select {
			case <-d.stop:
				return
			case <-timer.C:
			}
			now, running := d.awaitClock()
			if !running {
				return
			}
			next, again := advance(now)
			if !again {
				return
			}
			timer.Reset(next.Sub(d.clock.Now()))
		}
	})
}

// awaitClock sleeps through a pause and returns the time. It reports false if the driver stops first.
func (d *driver) awaitClock() (time.Time, bool) {
	for {
		now, resumed := d.clock.read()
		if resumed == nil {
			return now, true
		}
		select {
		case <-d.stop:
			return now, false
		case <-resumed:
		}
	}
}

func (d *driver) close(goodbye func(now time.Time)) (err error) {
	d.once.Do(func() {
		goodbye(d.clock.Now())
		close(d.stop)
		err = d.socket.Close()
		d.workers.Wait()
	})
	return err
}

// Listener is a Server on a UDP socket, running in real time with a goroutine for each room.
type Listener struct {
	server *Server
	addr   netip.AddrPort
	driver driver
}

// Listen starts a server at an address (see [SplitAddress]). An empty host means every interface, and port 0 any port.
func Listen(address string, config ServerConfig) (*Listener, error) {
	host, port, err := SplitAddress(address)
	if err != nil {
		return nil, err
	}
	l, err := newListener(config)
	if err != nil {
		return nil, err
	}
	socket, err := bind(host, port)
	if err != nil {
		return nil, err
	}
	_ = socket.SetReadBuffer(4 << 20) // room for a stall; the system may grant less
	l.addr = socket.LocalAddr().(*net.UDPAddr).AddrPort()
	l.run(socket)
	return l, nil
}

func newListener(config ServerConfig) (l *Listener, err error) {
	l = &Listener{driver: driver{clock: config.Clock, stop: make(chan struct{})}}
	l.server, err = NewServer(config, config.Clock.Now(), l.driver.send)
	return l, err
}

func (l *Listener) run(socket link.Socket) {
	l.driver.socket = socket
	l.server.drive = func(r *Room) { l.driver.repeat(r.advance) }
	l.driver.read(l.server.Receive)
	l.driver.repeat(func(now time.Time) (time.Time, bool) { return l.server.Advance(now), true })
}

func bind(host string, port uint16) (*net.UDPConn, error) {
	const wsaAddrInUse, wsaAddrNotAvail = syscall.Errno(10048), syscall.Errno(10049) // Windows has its own numbers
	addr, err := net.ResolveUDPAddr("udp", net.JoinHostPort(host, strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("cannot listen at %q, because no computer has that name", host)
	}
	socket, err := net.ListenUDP("udp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, wsaAddrInUse):
		return nil, fmt.Errorf("UDP port %d is already in use, perhaps by another server: stop that, or listen on another port", port)
	case errors.Is(err, syscall.EADDRNOTAVAIL) || errors.Is(err, wsaAddrNotAvail):
		return nil, fmt.Errorf("cannot listen at %s, because that is not an address of this computer", host)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on UDP port %d: choose one above 1023", port)
	}
	return socket, err
}

// Addr returns the address that the server listens at.
func (l *Listener) Addr() netip.AddrPort { return l.addr }

// Status returns a reading of the server and its rooms. It is quick enough to call every frame.
func (l *Listener) Status() ServerStatus { return l.server.Status(l.driver.clock.Now()) }

// Visit calls f with the rules of each open room in turn, between that room's ticks. So f may do what they may.
func (l *Listener) Visit(f func(Rules)) {
	l.server.mu.Lock()
	rooms := slices.Clone(l.server.rooms)
	l.server.mu.Unlock()
	for _, r := range rooms {
		r.visit(f)
	}
}

func (r *Room) visit(f func(Rules)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && r.rules != nil {
		f(r.rules)
	}
}

// Close tells the players that the server is stopping, and waits until it has.
func (l *Listener) Close() error { return l.driver.close(l.server.Close) }

// Dialed is a Client on a UDP socket. It receives, sends and resumes by itself, in real time. So it has the methods of
// [Client] that a frame loop needs, such as SetInput, Render and Status, and none of those that drive one.
type Dialed struct {
	playable
	// Client is for code that takes any client. Leave its Receive, Advance and Close to the Dialed.
	Client *Client
	driver driver
}

// playable is a Client without the methods that belong to its driver.
type playable interface {
	SetInput(now time.Time, input schema.Input)
	Render(now time.Time) *View
	Capture() *Frame
	Request(kind uint8, target int32) (id uint64, err error)
	Collect(kind uint8) (p Parcel, size int)
	Configure(s Settings)
	Status() Status
	Stats() Stats
	Profile() Profile
	Model() Model
	Setup() []byte
}

// Dial starts a client that joins the server at an address (see [SplitAddress]), over a simulated link unless that
// is nil. It returns once the address is resolved; the client's Status tells how the joining goes.
func Dial(ctx context.Context, address string, config ClientConfig, over *link.Link) (*Dialed, error) {
	addrs, err := Resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	d, err := newDialed(config, addrs)
	if err != nil {
		return nil, err
	}
	// A socket that is not bound to one address follows the machine from network to network. One for this machine
	// alone stays on loopback, and so wakes no firewall.
	var local *net.UDPAddr
	if len(addrs) == 1 && addrs[0].Addr().IsLoopback() {
		local = (&net.UDPAddr{IP: net.IPv6loopback})
		if addrs[0].Addr().Is4() {
			local.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP socket: %w", err)
	}
	d.run(socket, over)
	return d, nil
}

func newDialed(config ClientConfig, addrs []netip.AddrPort) (d *Dialed, err error) {
	d = &Dialed{driver: driver{clock: config.Clock, stop: make(chan struct{})}}
	d.Client, err = NewClient(config, addrs, config.Clock.Now(), d.driver.send)
	d.playable = d.Client
	return d, err
}

func (d *Dialed) run(socket link.Socket, over *link.Link) {
	d.driver.socket = socket
	if over != nil {
		d.driver.socket = over.Wrap(socket)
	}
	d.driver.read(func(now time.Time, _ netip.AddrPort, packet []byte) { d.Client.Receive(now, packet) })
	d.driver.repeat(func(now time.Time) (time.Time, bool) { return d.Client.Advance(now), d.Status().Phase != Closed })
}

// Close quits the game, and waits until the server has been told.
func (d *Dialed) Close() error { return d.driver.close(d.Client.Close) }
