package web

import (
	"maps"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// cost is a kind of work that a host may cause only so often.
type cost int

const (
	request  cost = iota // of any kind
	download             // of the game or a round
	dial                 // a new carrier
	costs                // how many kinds there are
)

// The bursts leave room for a party behind one router.
var allowances = [costs]struct {
	every time.Duration
	burst int
}{
	request:  {25 * time.Millisecond, 200},
	download: {2 * time.Second, 24},
	dial:     {200 * time.Millisecond, 48},
}

const (
	maxHosts              = 4096
	maxConnectionsPerHost = 128
	crowdedPerHost        = 8           // connections, once half of all are taken
	forgetAfter           = time.Minute // by when every allowance is whole again
)

type host struct {
	limits      [costs]*rate.Limiter
	connections int
	seen        time.Time
}

// hostLimits keeps count of what each host has asked for.
type hostLimits struct {
	mu          sync.Mutex
	known       map[netip.Prefix]*host
	swept       time.Time
	connections int
}

// with calls use on a host's counts, and returns what that does. It returns false if there is no room for another host.
func (t *hostLimits) with(addr netip.Addr, use func(*host) bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	now, key := time.Now(), hosts.Of(addr)
	if now.Sub(t.swept) > forgetAfter/6 {
		t.swept = now
		maps.DeleteFunc(t.known, func(_ netip.Prefix, h *host) bool { return h.connections == 0 && now.Sub(h.seen) > forgetAfter })
	}
	h := t.known[key]
	if h == nil {
		if len(t.known) >= maxHosts {
			return false
		} else if t.known == nil {
			t.known = map[netip.Prefix]*host{}
		}
		h = &host{}
		for i, a := range allowances {
			h.limits[i] = rate.NewLimiter(rate.Every(a.every), a.burst)
		}
		t.known[key] = h
	}
	h.seen = now
	return use(h)
}

// allow charges a request's host, or answers that it must wait.
func (s *Server) allow(w http.ResponseWriter, r *http.Request, c cost) bool {
	allowed := s.hosts.with(s.config.Proxies.AddrOf(r), func(h *host) bool { return h.limits[c].Allow() })
	if !allowed {
		tooMany(w)
	}
	return allowed
}

// costing returns a handler that first charges the request's host.
func (s *Server) costing(c cost, handle http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.allow(w, r, c) {
			handle(w, r)
		}
	}
}

func tooMany(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "5")
	http.Error(w, "too many requests have come from your address: wait a few seconds", http.StatusTooManyRequests)
}

// limitedListener keeps one host from holding every connection.
type limitedListener struct {
	net.Listener
	server *Server
}

func (l limitedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		addr := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
		count := func(change int) bool {
			return l.server.hosts.with(addr, func(h *host) bool {
				total := &l.server.hosts.connections
				crowded := h.connections >= crowdedPerHost && *total >= maxConnections/2
				full := crowded || h.connections >= maxConnectionsPerHost
				if full && change > 0 && !l.server.config.Proxies.Has(addr) {
					return false
				}
				h.connections += change
				*total += change
				return true
			})
		}
		if count(1) {
			return countedConn{conn, sync.OnceValue(func() bool { return count(-1) })}, nil
		}
		_ = conn.Close()
	}
}

type countedConn struct {
	net.Conn
	release func() bool
}

func (c countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
