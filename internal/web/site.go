package web

import (
	"context"
	"log/slog"
	"net/http"
)

// NewSite returns a handler for the page alone, with no game server behind it, as a relay serves it. A guest's link names
// their host. Of the config it uses Title, Load and Proxies. It waits for the game to be loaded, so that nobody is told of a page
// that does not work.
func NewSite(ctx context.Context, c Config, log *slog.Logger) (http.Handler, error) {
	client, err := c.Load(ctx)
	if err != nil {
		return nil, err
	}
	s := &Server{config: c, log: log}
	s.built.Store(&built{client: client})
	mux := http.NewServeMux()
	s.routeFiles(mux)
	mux.HandleFunc("GET /site.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.site()) })
	handle := func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w)
		if s.allow(w, r, request) {
			mux.ServeHTTP(w, r)
		}
	}
	return http.HandlerFunc(handle), nil
}
