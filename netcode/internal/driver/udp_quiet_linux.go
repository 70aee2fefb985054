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

	reading sync.Mutex
	read    *call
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
		read:    newCall(),
	}
}

// call is room for the arguments and the result of one system call. Its functions are made once, since each would be
// allocated anew on its way to the poller.
type call struct {
	header unix.Msghdr
	data   unix.Iovec
	peer   unix.RawSockaddrInet6 // or an IPv4 one, whose family and port are in the same places
	n      uintptr
	errno  syscall.Errno

	receive, send func(fd uintptr) (done bool)
	sendOnce      func(fd uintptr)
}

// sendCalls lets rooms send at once without a lock or an allocation.
var sendCalls = sync.Pool{New: func() any { return newCall() }}

func newCall() *call {
	c := new(call)
	c.receive = c.recvmsg
	c.send = c.sendmsg
	c.sendOnce = func(fd uintptr) { c.sendmsg(fd) }
	return c
}

func (c *call) recvmsg(fd uintptr) (done bool) {
	c.n, _, c.errno = unix.RawSyscall(unix.SYS_RECVMSG, fd, uintptr(unsafe.Pointer(&c.header)), 0)
	return c.errno != unix.EAGAIN
}

// sendmsg calls sendto unless there is a control message, since the kernel then has less to copy and check.
func (c *call) sendmsg(fd uintptr) (done bool) {
	if c.header.Controllen == 0 {
		c.n, _, c.errno = unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(c.data.Base)), uintptr(c.data.Len), 0,
			uintptr(unsafe.Pointer(&c.peer)), unix.SizeofSockaddrInet6)
	} else {
		c.n, _, c.errno = unix.RawSyscall(unix.SYS_SENDMSG, fd, uintptr(unsafe.Pointer(&c.header)), 0)
	}
	return c.errno != unix.EAGAIN
}

func (c *call) prepare(b, control []byte) {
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
}

// result returns that of the call with a name, given the poller's error.
func (c *call) result(name string, err error) (int, error) {
	if err != nil {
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
	q.reading.Lock()
	defer q.reading.Unlock()
	c := q.read
	c.prepare(b, control)
	n, err = c.result("recvmsg", q.raw.Read(c.receive))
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
	c := sendCalls.Get().(*call)
	defer sendCalls.Put(c)
	c.peer = unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: addr.As16(), Scope_id: uint32(scope)}
	if q.is4 {
		c.peer = unix.RawSockaddrInet6{Family: unix.AF_INET}
		*c.ip4() = addr.As4()
	}
	binary.BigEndian.PutUint16(c.port(), to.Port())
	c.prepare(b, control)
	// The poller's Write lets one caller through at a time, so it is only for waiting until a full socket has room.
	err = q.raw.Control(c.sendOnce)
	if err == nil && c.errno == unix.EAGAIN {
		err = q.raw.Write(c.send)
	}
	n, err = c.result("sendmsg", err)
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
