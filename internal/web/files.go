package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/weblink"
)

// This file builds the game, and serves the files that make up the page.

// rebuildPause is the time between builds that fail for want of a network.
var rebuildPause = 30 * time.Second

type built struct {
	client *bundle.Client
	err    error
}

// startBuilding builds the game in the background, until stop is called. ready are the attributes of the log's line for success.
func (s *Server) startBuilding(ready ...any) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var building sync.WaitGroup
	building.Go(func() {
		for errors.Is(s.build(ctx, ready), bundle.ErrOffline) {
			select {
			case <-time.After(rebuildPause):
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		building.Wait()
	}
}

func (s *Server) build(ctx context.Context, ready []any) error {
	isFirst := s.built.Load() == nil
	if isFirst {
		slow := time.AfterFunc(3*time.Second, func() { s.log.Info("building the page, once; guests see that it is under way") })
		defer slow.Stop()
	}
	client, err := s.config.Load(ctx)
	s.built.Store(&built{client, err})
	repeated := !isFirst && errors.Is(err, bundle.ErrOffline)
	if err == nil {
		s.log.With(ready...).Info("the page is ready", "bytes", len(client.Pack), "brotli_bytes", len(client.Brotli))
	} else if ctx.Err() == nil && !repeated {
		s.log.Error("there is no page; desktop players can still join", "error", err.Error())
	}
	return err
}

// Ready reports whether guests can load the game yet, or else why they cannot.
func (s *Server) Ready() (bool, error) {
	b := s.built.Load()
	if b == nil {
		return false, nil
	}
	return b.err == nil, b.err
}

// routeFiles adds the routes of all but site.json.
func (s *Server) routeFiles(mux *http.ServeMux) {
	for name, data := range bundle.Page(s.config.Title) {
		mux.HandleFunc("GET /"+strings.Replace(name, "index.html", "{$}", 1), func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		})
	}
	mux.HandleFunc("GET /"+bundle.RuntimeName, s.withClient(func(w http.ResponseWriter, r *http.Request, c *bundle.Client) {
		http.ServeContent(w, r, bundle.RuntimeName, time.Time{}, bytes.NewReader(c.Runtime))
	}))
	mux.HandleFunc("GET /hindsight.wasm", s.costing(download, s.withClient(serveWasm)))
	mux.HandleFunc("GET /"+bundle.BrotliName, s.costing(download, s.withClient(serveBrotli)))
}

// site returns what site.json says of the game.
func (s *Server) site() (site weblink.Site) {
	b := s.built.Load()
	switch {
	case b == nil:
		site.Building = true
	case b.err != nil:
		site.Error = bundle.ErrBuild.Error() // the details may hold paths, and are for the host alone
		for _, known := range []error{bundle.ErrNoGo, bundle.ErrNoSource, bundle.ErrNoWindow, bundle.ErrOffline, bundle.ErrCache} {
			if errors.Is(b.err, known) {
				site.Error = known.Error()
			}
		}
	default:
		site.Wasm = "hindsight.wasm?v=" + b.client.Version
		site.Brotli = bundle.BrotliName + "?v=" + b.client.Version
		site.Size = b.client.Size
	}
	return site
}

func (s *Server) withClient(serve func(http.ResponseWriter, *http.Request, *bundle.Client)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		b := s.built.Load()
		if b != nil && b.err == nil {
			serve(w, r, b.client)
		} else {
			http.Error(w, "the game is not built: see /site.json", http.StatusServiceUnavailable)
		}
	}
}

// beginGame sets the headers that the game has in any form.
func beginGame(w http.ResponseWriter, r *http.Request, c *bundle.Client, contentType string) {
	allowTime(w)
	w.Header().Set("Content-Type", contentType)
	if r.URL.Query().Get("v") == c.Version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
}

// accepts reports whether a request names an encoding, and does not rule it out.
func accepts(r *http.Request, encoding string) bool {
	for entry := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, _ := strings.Cut(strings.ReplaceAll(entry, " ", ""), ";q=")
		if name == encoding {
			return weight == "" || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

func serveWasm(w http.ResponseWriter, r *http.Request, c *bundle.Client) {
	beginGame(w, r, c, "application/wasm")
	h := w.Header()
	h.Set("Vary", "Accept-Encoding")
	switch {
	case accepts(r, "br"):
		h.Set("Content-Encoding", "br")
		h.Set("ETag", strconv.Quote(c.Version+"-br"))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(c.Brotli))
	case accepts(r, "gzip"):
		h.Set("Content-Encoding", "gzip")
		h.Set("ETag", strconv.Quote(c.Version))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(c.Pack))
	default:
		plain, err := gzip.NewReader(bytes.NewReader(c.Pack))
		if err == nil && r.Method != http.MethodHead {
			h.Set("Content-Length", strconv.Itoa(c.Size))
			_, _ = io.CopyN(w, plain, int64(c.Size)) // the guest has gone
		}
	}
}

// serveBrotli is for a page that unpacks the game itself, since over plain http no browser accepts Brotli as an encoding.
func serveBrotli(w http.ResponseWriter, r *http.Request, c *bundle.Client) {
	beginGame(w, r, c, "application/octet-stream")
	w.Header().Set("ETag", strconv.Quote(c.Version))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(c.Brotli))
}
