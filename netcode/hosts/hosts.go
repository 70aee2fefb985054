// Package hosts says which addresses count as one computer, for limits and bans, and reads addresses as people write them.
package hosts

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/internal/driver"
)

var (
	// translated has the IPv4 addresses of the internet, as a NAT64 gateway shows them (RFC 6052).
	translated = netip.MustParsePrefix("64:ff9b::/96")
	// shared is for the networks of carriers and VPNs, and is not routed on the internet (RFC 6598).
	shared = netip.MustParsePrefix("100.64.0.0/10")
)

// Plain returns an address without a zone, and as IPv4 if it is that in IPv6 form. Only such an address is in a prefix.
func Plain(addr netip.Addr) netip.Addr { return addr.Unmap().WithZone("") }

// Of returns the host that an address belongs to. A computer on the IPv6 internet has a whole /64 of addresses to choose
// from, so that is its host. Any other address is a host by itself: all the computers of a LAN share fe80::/64.
func Of(addr netip.Addr) netip.Prefix {
	addr = Plain(addr)
	if addr.Is6() && IsPublic(addr) && !translated.Contains(addr) {
		return netip.PrefixFrom(addr, 64).Masked()
	}
	return netip.PrefixFrom(addr, addr.BitLen())
}

// IsPublic reports whether an address is one of the internet's, as opposed to a private, link-local or loopback one.
func IsPublic(addr netip.Addr) bool {
	addr = Plain(addr)
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !shared.Contains(addr)
}

// Computer is the addresses of a computer's interfaces, each with the length of its network.
type Computer []netip.Prefix

// ThisComputer returns the one that the program runs on. It is empty if the system does not tell.
func ThisComputer() Computer {
	var c Computer
	addrs, _ := net.InterfaceAddrs()
	for _, addr := range addrs {
		own, err := netip.ParsePrefix(addr.String())
		if err == nil {
			c = append(c, own)
		}
	}
	return c
}

// Has reports whether an address is the computer's own.
func (c Computer) Has(addr netip.Addr) bool {
	addr = Plain(addr)
	if addr == netip.AddrFrom4([4]byte{127, 0, 0, 1}) || addr == netip.IPv6Loopback() {
		return true
	}
	return slices.ContainsFunc(c, func(own netip.Prefix) bool { return own.Addr() == addr })
}

// IsLocal reports whether an address is private or loopback, or is in the same IPv6 /64 as the computer, as the addresses
// of its neighbours on a LAN are.
func (c Computer) IsLocal(addr netip.Addr) bool {
	if !IsPublic(addr) {
		return true
	}
	host := Of(addr)
	return slices.ContainsFunc(c, func(own netip.Prefix) bool { return host.Contains(own.Addr()) })
}

// HostOf is [Of], except that each of the computer's neighbours is a host by itself.
func (c Computer) HostOf(addr netip.Addr) netip.Prefix {
	addr = Plain(addr)
	if c.IsLocal(addr) {
		return netip.PrefixFrom(addr, addr.BitLen())
	}
	return Of(addr)
}

// ParseRange reads a network, or a single address in any spelling that a player may type to join a server. Every
// spelling of a range gives the same prefix.
func ParseRange(text string) (netip.Prefix, error) {
	text, length, isNetwork, err := driver.CutLength(text)
	if err != nil {
		return netip.Prefix{}, err
	}
	addr, err := readAddr(text)
	if err != nil {
		return netip.Prefix{}, err
	}
	if !isNetwork {
		addr = Plain(addr)
		return netip.PrefixFrom(addr, addr.BitLen()), nil
	}
	network, err := netip.ParsePrefix(addr.WithZone("").String() + "/" + length)
	if err != nil {
		return netip.Prefix{}, errors.New("the length after the slash must be from 0 to 32, or to 128 for IPv6")
	}
	const mappingBits = 96
	if addr.Is4In6() && network.Bits() >= mappingBits {
		network = netip.PrefixFrom(addr.Unmap(), network.Bits()-mappingBits)
	}
	return network.Masked(), nil
}

// readAddr reads an IP address that a person has written.
func readAddr(text string) (netip.Addr, error) {
	const hint = "an address such as 192.0.2.7, or a network such as 192.0.2.0/24"
	addr, err := ParseAddr(text) // most need no more, and a list may be long
	if err == nil {
		return addr, nil
	}
	host, _, err := driver.SplitAddress(text)
	if err != nil && strings.ContainsAny(text, "0123456789") && !strings.ContainsAny(text, " *") {
		return netip.Addr{}, err
	}
	addr, err = netip.ParseAddr(host)
	if err != nil {
		return netip.Addr{}, fmt.Errorf("%.50q is not an IP address: write %s", text, hint)
	}
	return addr, nil
}

// ParseAddr reads a single address that a program has written, with or without brackets, a zone or a port.
func ParseAddr(text string) (netip.Addr, error) {
	withPort, err := netip.ParseAddrPort(text)
	if err == nil {
		return withPort.Addr(), nil
	}
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	return netip.ParseAddr(text)
}
