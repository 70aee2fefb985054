package rig

import (
	"fmt"
	"net/netip"
)

// NAT is what stands between a home and the internet.
type NAT string

// The kinds of NAT.
const (
	Plain     NAT = "plain"     // keeps a socket's port for every peer, and lets in only replies
	Symmetric NAT = "symmetric" // takes a random port for each peer
	NoUDP     NAT = "no-udp"    // is Plain, and drops all UDP
	Double    NAT = "double"    // is two Plain routers in a row
	Carrier   NAT = "carrier"   // is a Plain router behind a provider's Symmetric one, with an address in 100.64.0.0/10
)

// Setup describes a home.
type Setup struct {
	NAT NAT // the default is Plain
	// UPnP and NATPMP have the router nearest to the computers run miniupnpd. OldUPnP has it offer only version 1.
	UPnP, OldUPnP, NATPMP bool
	// IPv6 gives the computers of a home with one router public addresses. The router lets in only replies, unless Open6 is set.
	IPv6, Open6 bool
}

// Home is a local network behind a router or two.
type Home struct {
	*Router         // the one nearest to the computers
	Outer   *Router // the one on the internet, which is the same unless there are two
}

// Router is a NAT with a switch behind it.
type Router struct {
	*Machine
	LAN netip.Addr // its address on the switch

	setup   Setup
	wan     socket
	lan6    netip.Addr
	hub     *Machine // has the switch, which outlives a restart
	sockets byte     // of the switch, that are in use
	daemon  *Process
	leases  string // miniupnpd's file
}

// Home returns a new home with no computers in it.
func (in *Internet) Home(setup Setup) *Home {
	in.t.Helper()
	n := in.number()
	first := newMachine(in.t)
	wan := in.cable(first, n, setup.IPv6)
	lan := netip.AddrFrom4([4]byte{192, 168, n, 1})
	var outer *Router
	switch setup.NAT {
	case Double:
		outer = newRouter(first, Setup{NAT: Plain}, wan, netip.AddrFrom4([4]byte{10, 0, n, 1}))
	case Carrier:
		outer = newRouter(first, Setup{NAT: Symmetric}, wan, netip.AddrFrom4([4]byte{100, 64, n, 1}))
	default:
		only := newRouter(first, setup, wan, lan)
		return &Home{Router: only, Outer: only}
	}
	second := newMachine(in.t)
	return &Home{Router: newRouter(second, setup, outer.cable(second), lan), Outer: outer}
}

// PublicAddr returns the IPv4 address by which the internet knows the home.
func (h *Home) PublicAddr() netip.Addr { return h.Outer.Addr }

func newRouter(m *Machine, setup Setup, wan socket, lan netip.Addr) *Router {
	m.t.Helper()
	r := &Router{Machine: m, LAN: lan, setup: setup, wan: wan, hub: newMachine(m.t)}
	if wan.addr6.IsValid() {
		r.lan6 = documentation(lan.As4()[2], 1, 1)
	}
	r.hub.IP("link add switch up type bridge mcast_snooping 0\nlink add uplink up master switch type veth peer name lan netns %s", m.Path())
	r.boot()
	return r
}

// cable runs one from the switch to a machine.
func (r *Router) cable(m *Machine) socket {
	r.t.Helper()
	r.sockets++
	r.hub.IP("link add port%d up master switch type veth peer name wan netns %s", r.sockets, m.Path())
	m.IP("link set wan up")
	r.hub.awaitCable(fmt.Sprint("port", r.sockets))
	addr := r.LAN.As4()
	addr[3] += r.sockets
	s := socket{addr: netip.AddrFrom4(addr), gateway: r.LAN}
	if r.lan6.IsValid() {
		s.addr6 = documentation(addr[2], 1, addr[3])
		s.gateway6 = r.lan6
	}
	return s
}

// Computer returns a new computer behind the router.
func (r *Router) Computer() *Machine {
	r.t.Helper()
	m := newMachine(r.t)
	m.plug(r.cable(m))
	return m
}

// firewall is that of a common home router, with the chains that miniupnpd fills. Its gaps are for more rules to forward by,
// and for the flags of the NAT.
const firewall = `table inet filter {
	chain miniupnpd {
	}
	chain prerouting_miniupnpd {
	}
	chain postrouting_miniupnpd {
	}
	chain input {
		type filter hook input priority 0
		iifname "wan" meta l4proto { tcp, udp } ct state new drop
	}
	chain forward {
		type filter hook forward priority 0; policy drop
		%s
		iifname "lan" accept
		ct state established,related accept
		jump miniupnpd
	}
	chain prerouting {
		type nat hook prerouting priority -100
		jump prerouting_miniupnpd
	}
	chain postrouting {
		type nat hook postrouting priority 100
		jump postrouting_miniupnpd
		meta nfproto ipv4 oifname "wan" masquerade %s
	}
}`

func (r *Router) boot() {
	r.t.Helper()
	rule, flags := "", ""
	switch {
	case r.setup.NAT == NoUDP:
		rule = "meta l4proto udp drop"
	case r.setup.Open6:
		rule = "meta nfproto ipv6 accept"
	}
	if r.setup.NAT == Symmetric {
		flags = "fully-random"
	}
	r.Nft(firewall, rule, flags)
	r.forward()
	r.plug(r.wan)
	r.IP("address add %v/24 dev lan\nlink set lan up", r.LAN)
	if r.lan6.IsValid() {
		r.IP("address add %v/64 dev lan", r.lan6)
	}
	r.hub.awaitCable("uplink")
	if r.setup.UPnP || r.setup.NATPMP {
		r.startDaemon()
	}
}

// Restart switches the router off, calls meanwhile unless that is nil, and switches it on again. It has then forgotten every
// connection and mapping.
func (r *Router) Restart(meanwhile func()) {
	r.t.Helper()
	if r.daemon != nil {
		r.daemon.Kill()
	}
	fresh := newMachine(r.t)
	r.IP("link set wan netns %[1]s\nlink set lan netns %[1]s", fresh.Path())
	r.Machine = fresh
	if meanwhile != nil {
		meanwhile()
	}
	r.boot()
}

// Renumber restarts the router with another address on its outer side, as a provider may give it.
func (r *Router) Renumber() {
	r.t.Helper()
	addr := r.wan.addr.As4()
	addr[3] += 100
	r.wan.addr = netip.AddrFrom4(addr)
	r.Restart(nil)
}

// TurnOn starts miniupnpd with UPnP, on a router that had none.
func (r *Router) TurnOn() {
	r.t.Helper()
	r.setup.UPnP = true
	r.startDaemon()
}
