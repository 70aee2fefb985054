package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// forwardingHeaders are those that proxies add.
var forwardingHeaders = []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded"}

// ParseProxies reads a list of IP addresses and ranges, with commas or blanks between them. "localhost" is both of its addresses.
func ParseProxies(list string) (proxies []netip.Prefix, err error) {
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

func (s *Server) isProxy(addr netip.Addr) bool {
	return slices.ContainsFunc(s.config.Proxies, func(p netip.Prefix) bool { return p.Contains(addr.WithZone("")) })
}

func isForwarded(r *http.Request) bool {
	return slices.ContainsFunc(forwardingHeaders, func(name string) bool { return r.Header.Values(name) != nil })
}

// forwardedFor returns the addresses in X-Forwarded-For, from the last back to the first that cannot be read.
func forwardedFor(r *http.Request) (chain []netip.Addr) {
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

// addrOf returns a guest's real address: the last in the chain that is not a proxy's. Anyone can write what is before that.
func (s *Server) addrOf(r *http.Request) netip.Addr {
	addr := httpd.PeerOf(r)
	for _, next := range forwardedFor(r) {
		if !s.isProxy(addr) {
			break
		}
		addr = next
	}
	return addr
}
