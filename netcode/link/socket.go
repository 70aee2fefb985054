package link

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"
)

// Socket is the part of *net.UDPConn that carries packets.
type Socket interface {
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(b []byte, addr netip.AddrPort) (int, error)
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
}

// Wrap returns a socket whose packets cross the link, in real time. Closing it closes socket.
func (l *Link) Wrap(socket Socket) Socket {
	w := &wrapped{link: l, socket: socket, closed: make(chan struct{})}
	w.wake = [2]chan struct{}{make(chan struct{}, 1), make(chan struct{}, 1)}
	var sending, receiving sync.WaitGroup
	sending.Go(w.pumpUp)
	receiving.Go(w.pumpDown)
	w.close = sync.OnceValue(func() error {
		for start := time.Now(); time.Since(start) < maxDrain; time.Sleep(time.Millisecond) {
			if _, waiting := l.nextArrival(Up); !waiting {
				break
			}
		}
		close(w.closed)
		sending.Wait() // the last packet may have left the link, and not yet the socket
		defer receiving.Wait()
		return socket.Close()
	})
	return w
}

func (w *wrapped) Close() error { return w.close() }

func (w *wrapped) WriteToUDPAddrPort(b []byte, addr netip.AddrPort) (int, error) {
	w.put(Up, Packet{addr, b})
	return len(b), nil
}

func (w *wrapped) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	p, ok := w.take(Down)
	if !ok {
		return 0, netip.AddrPort{}, net.ErrClosed
	}
	return copy(b, p.Data), p.Addr, nil
}

func (w *wrapped) pumpUp() {
	for p, ok := w.take(Up); ok; p, ok = w.take(Up) {
		_, _ = w.socket.WriteToUDPAddrPort(p.Data, p.Addr) // a failed send is one more lost packet
	}
}

func (w *wrapped) pumpDown() {
	buf := make([]byte, 2048)
	for {
		n, from, err := w.socket.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			w.put(Down, Packet{from, buf[:n]})
		}
	}
}

func (w *wrapped) put(dir Direction, p Packet) {
	w.link.Send(time.Now(), dir, p)
	select {
	case w.wake[dir] <- struct{}{}:
	default:
	}
}

// take waits for the next packet to arrive, or for Close.
func (w *wrapped) take(dir Direction) (Packet, bool) {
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
		case <-w.closed:
			return w.link.Receive(time.Now(), dir)
		}
	}
}
