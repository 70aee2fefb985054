package hosts

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// carrierGrade is the range behind a provider's NAT, which some VPNs use too (RFC 6598).
var carrierGrade = netip.MustParsePrefix("100.64.0.0/10")

// localDomains are the endings of names that nobody can register on the internet.
var localDomains = []string{".localhost", ".local", ".localdomain", ".internal", ".home.arpa", ".home", ".lan", ".corp"}

// IsPublic reports whether an address is one of the internet's, as opposed to a private, link-local or loopback one.
func IsPublic(addr netip.Addr) bool {
	addr = addr.Unmap()
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !carrierGrade.Contains(addr)
}

// IsLocalName reports whether a host's name can have a meaning only on a local network, as "localhost" and "nas.local" do.
func IsLocalName(name string) bool {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	if !strings.Contains(name, ".") {
		return true
	}
	return slices.ContainsFunc(localDomains, func(domain string) bool { return strings.HasSuffix(name, domain) })
}

// LinkFor returns a link as a reader may be told it. That is "" if the reader is on the internet and the link is to a
// private address.
func LinkFor(reader netip.Addr, link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		return ""
	}
	addr, err := netip.ParseAddr(parsed.Hostname())
	if err == nil && IsPublic(reader) && !IsPublic(addr) {
		return ""
	}
	return link
}
