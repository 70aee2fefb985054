//go:build linux || darwin

package driver

import (
	"net"
	"net/netip"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The control messages are coded here because those of golang.org/x/net allocate for each packet, and leave out the
// address that Linux suggests for the answer to a broadcast.

// askForPacketInfo has the system say where each packet was sent. It fails only if neither IP family will.
func askForPacketInfo(conn *net.UDPConn) error {
	return withHandle(conn, func(handle uintptr) error {
		err := unix.SetsockoptInt(int(handle), unix.IPPROTO_IP, unix.IP_PKTINFO, 1)
		if unix.SetsockoptInt(int(handle), unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO, 1) == nil {
			return nil
		}
		return err
	})
}

// decode returns the source for replies to a packet, from its control messages.
func (d *controlDecoder) decode(control []byte, _ int) source {
	var found source
	for len(control) >= unix.CmsgLen(0) {
		header, data, rest, err := unix.ParseOneSocketControlMessage(control)
		if err != nil {
			break
		}
		switch {
		case header.Level == unix.IPPROTO_IP && header.Type == unix.IP_PKTINFO && len(data) >= unix.SizeofInet4Pktinfo:
			return d.source4((*unix.Inet4Pktinfo)(unsafe.Pointer(&data[0])))
		case header.Level == unix.IPPROTO_IPV6 && header.Type == unix.IPV6_PKTINFO && len(data) >= unix.SizeofInet6Pktinfo:
			info := (*unix.Inet6Pktinfo)(unsafe.Pointer(&data[0]))
			if to := netip.AddrFrom16(info.Addr); to.Is4In6() {
				found = d.source4(&unix.Inet4Pktinfo{Addr: to.As4()})
			} else {
				found = newSource(to, info.Ifindex)
			}
		}
		control = rest
	}
	return found
}

// encodeControl returns the message that sends a packet from a source. An IPv4 source takes the IPv4 message even on
// a socket for both families, since macOS reads no other.
func encodeControl(buffer *controlBuffer, from source) []byte {
	header := (*unix.Cmsghdr)(unsafe.Pointer(&buffer.bytes))
	data := unsafe.Pointer(&buffer.bytes[unix.CmsgLen(0)])
	size := unix.SizeofInet6Pktinfo
	if addr := from.addr(); addr.Is4() {
		header.Level = unix.IPPROTO_IP
		header.Type = unix.IP_PKTINFO
		size = unix.SizeofInet4Pktinfo
		*(*unix.Inet4Pktinfo)(data) = unix.Inet4Pktinfo{Spec_dst: addr.As4()}
	} else {
		header.Level = unix.IPPROTO_IPV6
		header.Type = unix.IPV6_PKTINFO
		*(*unix.Inet6Pktinfo)(data) = unix.Inet6Pktinfo{Addr: from.ip, Ifindex: from.index}
	}
	header.SetLen(unix.CmsgLen(size))
	return buffer.bytes[:unix.CmsgSpace(size)]
}

// bufferSize returns the size of the receive buffer, in the bytes that a request for one counts.
func bufferSize(conn *net.UDPConn) (size int, err error) {
	err = withHandle(conn, func(handle uintptr) (err error) {
		size, err = unix.GetsockoptInt(int(handle), unix.SOL_SOCKET, unix.SO_RCVBUF)
		return err
	})
	if runtime.GOOS == "linux" {
		size /= 2 // it doubles what it grants, for its bookkeeping
	}
	return size, err
}
