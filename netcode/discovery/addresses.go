package discovery

import (
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
)

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// Addresses returns where players can reach a server that listens at an address. If it listens on every interface,
// those are this machine's IPv4 addresses, the likeliest to serve friends first, and then loopback. The likeliest of
// all is the default route's, since adapters for virtual machines and containers look like any other. It sends nothing.
func Addresses(listening netip.AddrPort) []netip.AddrPort {
	if host := listening.Addr().Unmap(); !host.IsUnspecified() {
		return []netip.AddrPort{netip.AddrPortFrom(host, listening.Port())}
	}
	var addrs []netip.AddrPort
	first := defaultRouteSource()
	for _, n := range networks() {
		if addr := netip.AddrPortFrom(n.Addr(), listening.Port()); n.Addr() == first {
			addrs = slices.Insert(addrs, 0, addr)
		} else {
			addrs = append(addrs, addr)
		}
	}
	return append(addrs, netip.AddrPortFrom(loopback, listening.Port()))
}

// defaultRouteSource returns the address from which this machine would reach the internet, or the zero value.
func defaultRouteSource() netip.Addr {
	// Connecting a UDP socket only looks up the route. This address is set aside for documentation, so the default
	// route is the one that covers it.
	conn, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: net.IPv4(203, 0, 113, 1), Port: 9})
	if err != nil {
		return netip.Addr{}
	}
	defer conn.Close()
	return conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}

// network is one of this machine's addresses, with the length of its subnet.
type network struct {
	netip.Prefix
	broadcasts bool
}

// networks returns the IPv4 networks that this machine is connected to, loopback aside. Tunnels come after the
// rest, and last the addresses that a machine gives itself when no router does.
func networks() (found []network) {
	interfaces, _ := net.Interfaces() // loopback is left in any case
	for _, i := range interfaces {
		if i.Flags&(net.FlagUp|net.FlagRunning|net.FlagLoopback) != net.FlagUp|net.FlagRunning {
			continue
		}
		addrs, _ := i.Addrs() // it may have gone since
		for _, a := range addrs {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() {
				found = append(found, network{prefix, i.Flags&net.FlagBroadcast != 0 && prefix.Bits() <= 30})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b network) int { return a.rank() - b.rank() })
	return found
}

func (n network) rank() int {
	switch {
	case n.Addr().IsLinkLocalUnicast():
		return 2
	case !n.broadcasts:
		return 1
	}
	return 0
}

// targets returns where to send a query: to this machine, and to everyone on each of its networks. Those are named
// one by one because 255.255.255.255 leaves by a single interface.
func targets(networks []network) []netip.Addr {
	addrs := []netip.Addr{loopback}
	for _, n := range networks {
		b := n.Addr().As4()
		hostBits := ^uint32(0) >> n.Bits()
		binary.BigEndian.PutUint32(b[:], binary.BigEndian.Uint32(b[:])|hostBits)
		if all := netip.AddrFrom4(b); n.broadcasts && !slices.Contains(addrs, all) {
			addrs = append(addrs, all)
		}
	}
	return addrs
}
