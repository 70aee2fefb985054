// Package monitor shows a running server over HTTP: to Prometheus, to a health check and to people. Nothing that it
// serves changes anything.
package monitor

import (
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/server"
)

// stuckAfter is how overdue a room's tick may be before the server counts as unhealthy.
const stuckAfter = 5 * time.Second

// Monitor watches one server.
type Monitor struct {
	about    about
	registry *prometheus.Registry
}

// New returns a monitor for a server that is yet to start. It takes the config's Worked hook, and adds an observer.
func New(config *server.Config, version string) *Monitor {
	m := &Monitor{registry: newRegistry(), about: about{
		Name: config.Name, Map: config.Title, Version: version, Password: config.Password != "",
		MaxRooms: config.MaxRooms, MaxPlayers: config.MaxPlayers,
	}}
	countEvents(m.registry, config)
	return m
}

// newRegistry returns one with the metrics of the process.
func newRegistry() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}

// Handler returns the routes, which call read for each request. Call it once. The names are any that the server
// has beside its computer's.
func (m *Monitor) Handler(read func() server.Status, names ...string) http.Handler {
	m.registry.MustRegister(readings(read))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeHealth(w, read()) })
	mux.HandleFunc("GET /status", func(w http.ResponseWriter, _ *http.Request) { writeStatus(w, m.about, read()) })
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintln(w, "/metrics\n/healthz\n/status")
	})
	return guard(mux, httpd.NewNames(names...))
}

// guard keeps web pages from reading the routes: see [httpd.Names]. Prometheus and health checks often know another machine
// by a name that it does not know itself, so those routes take any name from there. Neither names a player.
func guard(routes http.Handler, names httpd.Names) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		peer := httpd.PeerOf(r)
		fromElsewhere := !peer.IsLoopback() && peer != httpd.LocalOf(r)
		anyName := fromElsewhere && (r.URL.Path == "/metrics" || r.URL.Path == "/healthz")
		if !anyName && !names.Match(r) {
			const unknown = "the server does not know itself by this name: use its IP address, or give the name to -http"
			http.Error(w, unknown, http.StatusForbidden)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

// Health returns an error if a room is stuck.
func Health(status server.Status) error {
	for _, room := range status.Rooms {
		if room.Behind > stuckAfter {
			return fmt.Errorf("room %q has not ticked for %v", room.Name, room.Behind.Round(time.Second))
		}
	}
	return nil
}

func writeHealth(w http.ResponseWriter, status server.Status) {
	if err := Health(status); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}
