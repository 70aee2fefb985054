package httpd

import (
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

// localDomains are the endings of names that nobody can register on the internet.
var localDomains = []string{".localhost", ".local", ".localdomain", ".internal", ".home.arpa", ".home", ".lan", ".corp"}

// Names are those by which a server knows itself.
//
// A web page may read whatever answers under the page's own name, and its author can point that name at a visitor's
// loopback or private network (DNS rebinding). Only the Host header gives such a request away.
type Names struct{ own []string }

// NewNames returns the computer's own name, and the given ones.
func NewNames(given ...string) Names {
	computer, _ := os.Hostname() // a server can do without a name
	names := Names{own: []string{plainName(computer)}}
	for _, name := range given {
		names.own = append(names.own, plainName(name))
	}
	return names
}

// plainName spells a name as a browser sends it.
func plainName(name string) string {
	ascii, err := idna.Lookup.ToASCII(name)
	if err == nil {
		name = ascii
	}
	return strings.ToLower(strings.TrimSuffix(name, "."))
}

// Match reports whether a request is for an IP address, for one of the names, or for a name that no stranger can own.
func (n Names) Match(r *http.Request) bool {
	name := HostOf(r)
	_, err := netip.ParseAddr(name)
	if err == nil {
		return true
	}
	name = plainName(name)
	return isLocal(name) || slices.Contains(n.own, name)
}

// isLocal reports whether a name can have a meaning only on a local network, as "localhost" and "nas.local" do.
func isLocal(name string) bool {
	if !strings.Contains(name, ".") {
		return true
	}
	return slices.ContainsFunc(localDomains, func(domain string) bool { return strings.HasSuffix(name, domain) })
}

// HostOf returns the name or IP address that a request is for, without its port.
func HostOf(r *http.Request) string { return (&url.URL{Host: r.Host}).Hostname() }

// PeerOf returns the address at the other end of a request's connection.
func PeerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // it is TCP's
	return peer.Addr().Unmap()
}

// LocalOf returns the address at this end of a request's connection.
func LocalOf(r *http.Request) netip.Addr {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(interface{ AddrPort() netip.AddrPort })
	if !ok {
		return netip.Addr{}
	}
	return local.AddrPort().Addr().Unmap()
}
