package httpd

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// forwardingHeaders are those that proxies add.
var forwardingHeaders = []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded"}

// Proxies are believed about whose request they pass on.
type Proxies []netip.Prefix

// ParseProxies reads a list of IP addresses and ranges, with commas or blanks between them. "localhost" is both of its addresses.
func ParseProxies(list string) (proxies Proxies, err error) {
	const want = "want IP addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8"
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if strings.EqualFold(word, "localhost") {
			proxies = append(proxies, netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("::1/128"))
			continue
		}
		proxy, err := hosts.ParseRange(word)
		if err != nil {
			return nil, fmt.Errorf("%s, not %q", want, word)
		}
		proxies = append(proxies, proxy)
	}
	if len(proxies) == 0 {
		return nil, errors.New(want)
	}
	return proxies, nil
}

// Has reports whether an address is a proxy's.
func (proxies Proxies) Has(addr netip.Addr) bool {
	return slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(addr.WithZone("")) })
}

// IsForwarded reports whether a request says that it has come through a proxy.
func IsForwarded(r *http.Request) bool {
	return slices.ContainsFunc(forwardingHeaders, func(name string) bool { return r.Header.Values(name) != nil })
}

// ForwardedFor returns the addresses in X-Forwarded-For, from the last back to the first that cannot be read.
func ForwardedFor(r *http.Request) (chain []netip.Addr) {
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		addr, err := hosts.ParseAddr(strings.TrimSpace(hop))
		if err != nil {
			break
		}
		chain = append(chain, hosts.Plain(addr))
	}
	return chain
}

// AddrOf returns a guest's real address: the last in the chain that is not a proxy's. Anyone can write what is before that.
func (proxies Proxies) AddrOf(r *http.Request) netip.Addr {
	addr := PeerOf(r)
	for _, next := range ForwardedFor(r) {
		if !proxies.Has(addr) {
			break
		}
		addr = next
	}
	return addr
}
