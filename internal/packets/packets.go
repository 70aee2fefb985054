// Package packets has what every net.PacketConn needs that stands between Pion and the project's own sockets.
package packets

import (
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/pion/logging"
)

// Silent is Pion's log. What that has to say, any stranger can cause.
var Silent logging.LoggerFactory = &logging.DefaultLoggerFactory{Writer: io.Discard}

// AddrPort returns a UDP or TCP address, as IPv4 if it is that in IPv6 form. Any other kind gives zero.
func AddrPort(addr net.Addr) netip.AddrPort {
	known, ok := addr.(interface{ AddrPort() netip.AddrPort })
	if !ok {
		return netip.AddrPort{}
	}
	full := known.AddrPort()
	return netip.AddrPortFrom(full.Addr().Unmap(), full.Port())
}

// KeepShort has the system queue little for a TCP connection that carries packets. What waited there would arrive stale,
// whereas the queue in front of it drops.
func KeepShort(conn net.Conn) {
	const size = 32 << 10
	tcp, ok := conn.(*net.TCPConn)
	if ok {
		_ = tcp.SetWriteBuffer(size) // else the system's own size holds
	}
}

// NoDeadlines completes a net.PacketConn whose writes never wait, and whose reads are ended by Close.
type NoDeadlines struct{}

// SetDeadline does nothing.
func (NoDeadlines) SetDeadline(time.Time) error { return nil }

// SetReadDeadline does nothing.
func (NoDeadlines) SetReadDeadline(time.Time) error { return nil }

// SetWriteDeadline does nothing.
func (NoDeadlines) SetWriteDeadline(time.Time) error { return nil }
