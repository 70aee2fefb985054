package driver

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os"
	"strconv"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// quietConn reads and sends without telling the scheduler, which is safe because the socket never blocks. Each call that
// package net makes wakes the runtime's monitor thread, and for a server of one room that is a sixth of all its time.
type quietConn struct {
	*net.UDPConn
	raw syscall.RawConn
	is4 bool // otherwise it takes both IP families

	read, send *call
}

func quiet(conn *net.UDPConn) udpConn {
	raw, err := conn.SyscallConn()
	if err != nil {
		return conn
	}
	return &quietConn{
		UDPConn: conn,
		raw:     raw,
		is4:     conn.LocalAddr().(*net.UDPAddr).IP.To4() != nil,
		read:    newCall(unix.SYS_RECVMSG),
		send:    newCall(unix.SYS_SENDMSG),
	}
}

// call is recvmsg or sendmsg, with room for its arguments. The poller lets only one of each through at a time anyway.
type call struct {
	sync.Mutex
	header unix.Msghdr
	data   unix.Iovec
	peer   unix.RawSockaddrInet6 // or an IPv4 one, whose family and port are in the same places
	n      uintptr
	errno  syscall.Errno
	try    func(fd uintptr) (done bool)
}

func newCall(trap uintptr) *call {
	c := new(call)
	c.try = func(fd uintptr) bool {
		c.n, _, c.errno = unix.RawSyscall(trap, fd, uintptr(unsafe.Pointer(&c.header)), 0)
		return c.errno != unix.EAGAIN
	}
	return c
}

// run makes the call through the poller's Read or Write, which waits until the socket is ready.
func (c *call) run(name string, wait func(func(uintptr) bool) error, b, control []byte) (int, error) {
	c.data.Base = unsafe.SliceData(b)
	c.data.SetLen(len(b))
	c.header = unix.Msghdr{
		Name:    (*byte)(unsafe.Pointer(&c.peer)),
		Namelen: unix.SizeofSockaddrInet6,
		Iov:     &c.data,
		Iovlen:  1,
		Control: unsafe.SliceData(control),
	}
	c.header.SetControllen(len(control))
	if err := wait(c.try); err != nil {
		return 0, err
	}
	if c.errno != 0 {
		return 0, os.NewSyscallError(name, c.errno)
	}
	return int(c.n), nil
}

func (c *call) port() []byte { return (*[2]byte)(unsafe.Pointer(&c.peer.Port))[:] }

func (c *call) ip4() *[4]byte { return &(*unix.RawSockaddrInet4)(unsafe.Pointer(&c.peer)).Addr }

// ReadMsgUDPAddrPort names the zone of a link-local address by its number.
func (q *quietConn) ReadMsgUDPAddrPort(b, control []byte) (n, controlLen, flags int, from netip.AddrPort, err error) {
	c := q.read
	c.Lock()
	defer c.Unlock()
	n, err = c.run("recvmsg", q.raw.Read, b, control)
	if err != nil {
		return 0, 0, 0, from, err
	}
	addr := netip.AddrFrom16(c.peer.Addr)
	if q.is4 {
		addr = netip.AddrFrom4(*c.ip4())
	} else if c.peer.Scope_id != 0 {
		addr = addr.WithZone(strconv.Itoa(int(c.peer.Scope_id)))
	}
	from = netip.AddrPortFrom(addr, binary.BigEndian.Uint16(c.port()))
	return n, int(c.header.Controllen), int(c.header.Flags), from, nil
}

func (q *quietConn) WriteMsgUDPAddrPort(b, control []byte, to netip.AddrPort) (n, controlLen int, err error) {
	addr := to.Addr()
	scope := 0
	if zone := addr.Zone(); zone != "" {
		scope, err = strconv.Atoi(zone)
	}
	if err != nil || !addr.IsValid() || q.is4 && !addr.Unmap().Is4() {
		return q.UDPConn.WriteMsgUDPAddrPort(b, control, to) // it knows zones by name, and the words for the rest
	}
	c := q.send
	c.Lock()
	defer c.Unlock()
	c.peer = unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: addr.As16(), Scope_id: uint32(scope)}
	if q.is4 {
		c.peer = unix.RawSockaddrInet6{Family: unix.AF_INET}
		*c.ip4() = addr.As4()
	}
	binary.BigEndian.PutUint16(c.port(), to.Port())
	n, err = c.run("sendmsg", q.raw.Write, b, control)
	return n, len(control), err
}

func (q *quietConn) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	n, _, _, from, err := q.ReadMsgUDPAddrPort(b, nil)
	return n, from, err
}

func (q *quietConn) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	n, _, err := q.WriteMsgUDPAddrPort(b, nil, to)
	return n, err
}
