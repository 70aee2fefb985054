package hosts

import (
	"net/netip"
	"net/url"
)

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
