package link

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/socket"
)

// Socket carries packets, and is all that the netcode asks of a network. A *net.UDPConn is one; so can be a WebRTC
// channel, a relay, or a pair of queues in memory.
//
// It may lose, repeat, delay and reorder packets, but never joins or splits them. None is longer than 1,200 bytes.
// It need not be private or authentic, since the netcode seals what it sends.
//
// An address names one peer for as long as that is connected, and need not be a real one. The limits for each host go by
// its IP address, so give a guest's real one where that is known.
type Socket interface {
	// ReadFromUDPAddrPort waits for the next packet, and copies it into b. One goroutine calls it. A timeout is passed
	// over, as are the system's errors about one packet, such as syscall.ECONNREFUSED, unless they go on for seconds.
	// Any other error, such as io.EOF, ends the socket: it is not read again.
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
	// WriteToUDPAddrPort sends a packet. Many goroutines may call it at once, during a tick, so it must drop the packet
	// rather than wait, and must not keep b. An error counts as one lost packet.
	WriteToUDPAddrPort(b []byte, addr netip.AddrPort) (int, error)
	// Close makes a read that is waiting, and every later one, fail with an error that ends the socket. It is called
	// once, also after the socket has ended by itself.
	Close() error
}

// maxDrain is how long Close waits for packets that are still on their way out, such as a goodbye.
const maxDrain = 500 * time.Millisecond

type wrapped struct {
	link   *Link
	socket Socket
	wake   [2]chan struct{} // by direction
	closed chan struct{}
	close  func() error
	ended  chan struct{} // closed when socket has
	err    error         // why; set before ended is closed
}

// Wrap returns a socket whose packets cross the link, in real time. Closing it closes s.
func (l *Link) Wrap(s Socket) Socket {
	w := &wrapped{link: l, socket: s, closed: make(chan struct{}), ended: make(chan struct{})}
	w.wake = [2]chan struct{}{make(chan struct{}, 1), make(chan struct{}, 1)}
	var sending, receiving sync.WaitGroup
	sending.Go(w.pumpUp)
	receiving.Go(w.pumpDown)
	w.close = sync.OnceValue(func() error {
		for start := time.Now(); time.Since(start) < maxDrain; {
			if _, waiting := l.nextArrival(Up); !waiting {
				break
			}
			time.Sleep(time.Millisecond)
		}
		close(w.closed)
		sending.Wait() // the last packet may have left the link, and not yet the socket
		defer receiving.Wait()
		return s.Close()
	})
	return w
}

func (w *wrapped) Close() error { return w.close() }

func (w *wrapped) WriteToUDPAddrPort(b []byte, addr netip.AddrPort) (int, error) {
	w.put(Up, Packet{addr, b})
	return len(b), nil
}

func (w *wrapped) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	p, ok := w.take(Down, w.ended)
	if !ok {
		return 0, netip.AddrPort{}, w.err
	}
	return copy(b, p.Data), p.Addr, nil
}

func (w *wrapped) pumpUp() {
	for p, ok := w.take(Up, w.closed); ok; p, ok = w.take(Up, w.closed) {
		_, _ = w.socket.WriteToUDPAddrPort(p.Data, p.Addr) // a failed send is one more lost packet
	}
}

func (w *wrapped) pumpDown() {
	defer close(w.ended)
	w.err = socket.Pump(w.socket, w.closed, func(from netip.AddrPort, packet []byte) { w.put(Down, Packet{from, packet}) })
}

func (w *wrapped) put(dir Direction, p Packet) {
	w.link.Send(time.Now(), dir, p)
	select {
	case w.wake[dir] <- struct{}{}:
	default:
	}
}

// take waits for the next packet to arrive, or for end.
func (w *wrapped) take(dir Direction, end <-chan struct{}) (Packet, bool) {
	for {
		if p, ok := w.link.Receive(time.Now(), dir); ok {
			return p, true
		}
		var due <-chan time.Time
		if at, ok := w.link.nextArrival(dir); ok {
			due = time.After(time.Until(at))
		}
		select {
		case <-due:
		case <-w.wake[dir]:
		case <-end:
			return w.link.Receive(time.Now(), dir)
		}
	}
}
