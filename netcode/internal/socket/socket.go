// Package socket holds the one loop that reads a socket, and with it the rule on which errors end one.
package socket

import (
	"errors"
	"net/netip"
	"os"
	"slices"
	"syscall"
	"time"
)

// Reader is the reading half of link.Socket.
type Reader interface {
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
}

const (
	// bufferSize is more than any sound packet, so that an oversize one is seen to be.
	bufferSize = 2048
	// After this many failed reads in a row, each further one is followed by a pause, so that nothing can spin.
	patience = 64
	pause    = time.Millisecond
	// hopeless is how many failures in a row, timeouts aside, show that they are not about single packets after all.
	hopeless = 2000
)

// Windows has its own numbers.
const (
	wsaMsgSize   syscall.Errno = 10040
	wsaNetReset  syscall.Errno = 10052
	wsaConnReset syscall.Errno = 10054
	wsaNoBufs    syscall.Errno = 10055
)

// passing are the errors by which a system tells the fate of one packet. A stranger can cause some of them, so they
// must not end a socket.
var passing = []syscall.Errno{
	syscall.ECONNREFUSED, syscall.ECONNRESET, syscall.EHOSTUNREACH, syscall.ENETUNREACH,
	syscall.ENETDOWN, syscall.ENOBUFS, syscall.ENOMEM,
	wsaNetReset, wsaConnReset, wsaNoBufs,
}

// Pump passes on each packet until the socket ends, and returns the error that ended it. Once closing is closed, any
// error does. deliver must not keep the slice.
func Pump(r Reader, closing <-chan struct{}, deliver func(from netip.AddrPort, packet []byte)) error {
	buf := make([]byte, bufferSize)
	for {
		n, from, err := Next(r, closing, buf)
		if err != nil {
			return err
		}
		deliver(from, buf[:n])
	}
}

// Next waits for one packet. It passes over the errors that [Pump] does.
func Next(r Reader, closing <-chan struct{}, buf []byte) (int, netip.AddrPort, error) {
	for failures := 0; ; {
		n, from, err := r.ReadFromUDPAddrPort(buf)
		if err == nil {
			return n, netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), nil
		}
		select {
		case <-closing:
			return 0, from, err
		default:
		}
		errno, _ := errors.AsType[syscall.Errno](err)
		switch {
		case errno == syscall.EMSGSIZE || errno == wsaMsgSize: // it has used up a packet, so it cannot spin
		case slices.Contains(passing, errno) && failures < hopeless || errors.Is(err, os.ErrDeadlineExceeded):
			failures++
			if failures > patience {
				time.Sleep(pause)
			}
		default:
			return 0, from, err
		}
	}
}
