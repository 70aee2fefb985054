package web

import (
	"log/slog"
	"net/http"
	"sync"
)

// NewSite returns a handler for the page alone, with no game server behind it, as a relay serves it. A guest's link names
// their host. Of the config it uses Title, Load and Proxies. A game that must be built is built when the first guest asks,
// since many a relay never has one. stop ends a build that is still under way.
func NewSite(c Config, log *slog.Logger) (site http.Handler, stop func()) {
	s := &Server{config: c, log: log}
	mux := http.NewServeMux()
	s.routeFiles(mux)
	var once sync.Once
	stopBuilding := func() {}
	mux.HandleFunc("GET /site.json", func(w http.ResponseWriter, _ *http.Request) {
		once.Do(func() { stopBuilding = s.startBuilding() })
		writeJSON(w, s.site())
	})
	handle := func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w)
		if s.allow(w, r, request) {
			mux.ServeHTTP(w, r)
		}
	}
	return http.HandlerFunc(handle), func() {
		once.Do(func() {}) // so that no build starts from now on
		stopBuilding()
	}
}
