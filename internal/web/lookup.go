package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// This file finds the addresses behind the name under which a guest has reached the server. WebRTC takes only addresses, a
// page cannot look a name up, and a server behind a router does not know its own.

const (
	lookupTime = time.Second
	namesLast  = time.Minute // after which every name is looked up anew
	// maxNames bounds the lookups in that time, since a guest on the internet may claim any name.
	maxNames        = 16
	maxNamedAddress = 4
)

// nameCache remembers lookups, also those that have failed or are under way.
type nameCache struct {
	mu    sync.Mutex
	since time.Time
	known map[string]func() []netip.Addr
}

// lookUp returns a name's addresses, or none.
func (s *Server) lookUp(name string) []netip.Addr {
	c := &s.lookups
	c.mu.Lock()
	if time.Since(c.since) > namesLast {
		c.since = time.Now()
		c.known = map[string]func() []netip.Addr{}
	}
	result := c.known[name]
	if result == nil && (len(c.known) < maxNames || name == s.publicName) {
		result = sync.OnceValue(func() []netip.Addr { return s.resolve(name) })
		c.known[name] = result
	}
	c.mu.Unlock()
	if result == nil {
		return nil
	}
	return result()
}

func (s *Server) resolve(name string) []netip.Addr {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTime)
	defer cancel()
	lookup := s.config.Lookup
	if lookup == nil {
		lookup = net.DefaultResolver.LookupNetIP
	}
	found, _ := lookup(ctx, "ip", name) // then the page has the server's own addresses, and the WebSocket
	return found
}

// namedAddresses returns the public addresses of the name that a request asks for, with blanks between them. A private one
// would tell a stranger about the server's network, and a guest on that network has been given the server's own.
func (s *Server) namedAddresses(r *http.Request) string {
	name := httpd.HostOf(r)
	_, notAddress := netip.ParseAddr(name)
	if notAddress == nil || !strings.Contains(name, ".") || !s.isOnInternet(r) {
		return ""
	}
	var public []string
	for _, addr := range s.lookUp(name) {
		if hosts.IsPublic(addr) && len(public) < maxNamedAddress {
			public = append(public, hosts.Plain(addr).String())
		}
	}
	return strings.Join(public, " ")
}
