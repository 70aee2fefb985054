package driver

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strconv"
	"syscall"

	"github.com/hindsight/hindsight/netcode/link"
)

// ErrPortInUse marks a failure to bind that another port might not have.
var ErrPortInUse = errors.New("the port is in use")

// explained is an error in plain words that keeps its causes.
type explained struct {
	words  string
	causes []error
}

func (e *explained) Error() string { return e.words }

func (e *explained) Unwrap() []error { return e.causes }

func explain(words string, causes ...error) error { return &explained{words, causes} }

// udpConn is what a server uses of a [net.UDPConn].
type udpConn interface {
	link.Socket
	ReadMsgUDPAddrPort(b, control []byte) (n, controlLen, flags int, from netip.AddrPort, err error)
	WriteMsgUDPAddrPort(b, control []byte, to netip.AddrPort) (n, controlLen int, err error)
	LocalAddr() net.Addr
}

// Windows has its own numbers.
const (
	wsaAccess       syscall.Errno = 10013
	wsaAddrInUse    syscall.Errno = 10048
	wsaAddrNotAvail syscall.Errno = 10049
)

// Bind opens a server's socket, which has a LocalAddr method. It warns in log if the system caps the receive buffer.
func Bind(host string, port uint16, log *slog.Logger) (link.Socket, error) {
	ip, _ := netip.ParseAddr(host) // a name has no zone
	if err := checkZone(ip); err != nil {
		return nil, err
	}
	addr, err := net.ResolveUDPAddr("udp", net.JoinHostPort(host, strconv.Itoa(int(port))))
	if err != nil {
		return nil, explain(fmt.Sprintf("cannot listen at %q, because no computer has that name", host), err)
	}
	network := "udp"
	if addr.IP.To4() != nil {
		network = "udp4" // or 0.0.0.0 would open IPv6 too
	}
	socket, err := net.ListenUDP(network, addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, wsaAddrInUse):
		words := fmt.Sprintf("UDP port %d is already in use, perhaps by another server: stop that, or listen on another port", port)
		return nil, explain(words, ErrPortInUse, err)
	case errors.Is(err, wsaAccess):
		words := fmt.Sprintf("UDP port %d is reserved by Windows or another program: listen on another port", port)
		return nil, explain(words, ErrPortInUse, err)
	case errors.Is(err, syscall.EADDRNOTAVAIL) || errors.Is(err, wsaAddrNotAvail):
		return nil, explain(fmt.Sprintf("cannot listen at %s, because that is not an address of this computer", host), err)
	case errors.Is(err, os.ErrPermission):
		return nil, explain(fmt.Sprintf("this user may not listen on UDP port %d: choose one above 1023", port), err)
	case err != nil:
		return nil, err
	}
	growBuffer(socket, serverBuffer)
	warnOfCap(socket, serverBuffer, log)
	if addr.IP == nil || addr.IP.IsUnspecified() {
		return newWildcardSocket(socket), nil
	}
	return quiet(socket), nil
}

// Open opens a client's socket, for a server at one of addrs.
func Open(addrs []netip.AddrPort) (*net.UDPConn, error) {
	// A socket that is not bound to one address follows the machine from network to network. One for this machine
	// alone stays on loopback, and so wakes no firewall.
	var local *net.UDPAddr
	if len(addrs) == 1 && addrs[0].Addr().IsLoopback() {
		local = &net.UDPAddr{IP: net.IPv6loopback}
		if addrs[0].Addr().Is4() {
			local.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP socket: %w", err)
	}
	growBuffer(socket, clientBuffer)
	return socket, nil
}
