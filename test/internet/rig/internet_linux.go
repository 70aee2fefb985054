package rig

import (
	"errors"
	"fmt"
	"net/netip"
	"os/exec"
	"testing"
)

// Internet is the backbone that joins public computers and homes. It belongs to its test's goroutine.
type Internet struct {
	t        testing.TB
	backbone *Machine
	count    byte // of the networks that have been numbered
}

// New returns an internet with nothing on it.
func New(t testing.TB) *Internet {
	t.Helper()
	_, noIP := exec.LookPath("ip")
	_, noNft := exec.LookPath("nft")
	need(t, "iproute2 and nftables", errors.Join(noIP, noNft))
	in := &Internet{t: t, backbone: newMachine(t)}
	in.backbone.forward()
	return in
}

func (m *Machine) forward() {
	m.set("ipv4/ip_forward", "1")
	m.set("ipv6/conf/all/forwarding", "1")
}

func (in *Internet) number() byte {
	in.count++
	return in.count
}

// socket is what a machine's cable is plugged into.
type socket struct {
	addr, gateway   netip.Addr
	addr6, gateway6 netip.Addr // zero without IPv6
}

// plug gives the machine's cable its addresses and routes.
func (m *Machine) plug(s socket) {
	m.t.Helper()
	m.Addr = s.addr
	m.Addr6 = s.addr6
	m.IP("address add %v/24 dev wan\nlink set wan up\nroute add default via %v", s.addr, s.gateway)
	if s.addr6.IsValid() {
		m.IP("address add %v/64 dev wan\nroute add ::/0 via %v", s.addr6, s.gateway6)
	}
	m.awaitCable("wan")
}

// documentation returns an address from IPv6's range for examples.
func documentation(network, subnet, host byte) netip.Addr {
	return netip.MustParseAddr(fmt.Sprintf("2001:db8:%x:%x::%x", network, subnet, host))
}

// cable runs one from the backbone to a machine. Its IPv4 address is not from a range for examples, which miniupnpd refuses.
func (in *Internet) cable(m *Machine, n byte, ipv6 bool) socket {
	in.t.Helper()
	s := socket{addr: netip.AddrFrom4([4]byte{11, 0, n, 2}), gateway: netip.AddrFrom4([4]byte{11, 0, n, 1})}
	in.backbone.IP("link add to%[1]d up type veth peer name wan netns %[2]s\naddress add %[3]v/24 dev to%[1]d", n, m.Path(), s.gateway)
	if ipv6 {
		s.addr6 = documentation(n, 0, 2)
		s.gateway6 = documentation(n, 0, 1)
		in.backbone.IP("address add %v/64 dev to%d", s.gateway6, n)
		in.backbone.IP("route add %v/64 via %v", documentation(n, 1, 0), s.addr6)
	}
	return s
}

// Public returns a new computer with a public IPv4 address and no firewall, as for a relay.
func (in *Internet) Public() *Machine {
	in.t.Helper()
	m := newMachine(in.t)
	m.plug(in.cable(m, in.number(), false))
	return m
}

// Sever drops every packet between two public addresses, until mend is called.
func (in *Internet) Sever(a, b netip.Addr) (mend func()) {
	in.t.Helper()
	table := fmt.Sprint("cut", in.number())
	in.backbone.Nft(`table ip %s {
		chain forward {
			type filter hook forward priority 0
			ip saddr { %[2]v, %[3]v } ip daddr { %[2]v, %[3]v } drop
		}
	}`, table, a, b)
	return func() { in.backbone.Nft("delete table ip %s", table) }
}
