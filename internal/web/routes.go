package web

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/gateway"
	"github.com/hindsight/hindsight/internal/web/weblink"
)

const (
	maxOffer = 8 << 10
	// downloadTime lets the game arrive at 200 kbit/s.
	downloadTime = 7 * time.Minute
	// The page loads nothing from elsewhere. Ebitengine's sound needs eval and a blob.
	policy = "default-src 'none'; script-src 'self' 'unsafe-eval' blob:; style-src 'self'; img-src 'self'; " +
		"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, costs cost, handle func(http.ResponseWriter, *http.Request)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if costs == free || s.allow(w, r, costs) {
				handle(w, r)
			}
		})
	}
	for name, data := range bundle.Page(s.config.Title) {
		route("GET /"+strings.Replace(name, "index.html", "{$}", 1), free, func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		})
	}
	route("GET /site.json", free, s.serveSite)
	route("GET /"+bundle.RuntimeName, free, s.withClient(func(w http.ResponseWriter, r *http.Request, c *bundle.Client) {
		http.ServeContent(w, r, bundle.RuntimeName, time.Time{}, bytes.NewReader(c.Runtime))
	}))
	route("GET /hindsight.wasm", download, s.withClient(serveWasm))
	route("POST /rtc", dial, s.serveOffer)
	route("GET /socket", dial, func(w http.ResponseWriter, r *http.Request) {
		who, ok := s.guest(w, r)
		if ok {
			refuse(w, s.gateway.ServeWebSocket(w, r, who))
		}
	})
	route("GET /rounds", free, s.guarded(s.serveRounds))
	route("GET /rounds/{id}", free, s.guarded(s.serveRound))
	guarded := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")
		r.Body = http.MaxBytesReader(w, r.Body, maxOffer)
		if s.admit(w, r) {
			guarded.ServeHTTP(w, r)
		}
	})
}

func writeJSON[T weblink.Site | []weblink.Round](w http.ResponseWriter, answer T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // the guest has gone
}

func (s *Server) serveSite(w http.ResponseWriter, r *http.Request) {
	server := s.server
	if s.isOnInternet(r) && isComputersName(server.Name) {
		server.Name = ""
	}
	site := weblink.Site{Server: &server}
	b := s.built.Load()
	switch {
	case b == nil:
		site.Building = true
	case b.err != nil:
		site.Error = bundle.ErrBuild.Error() // the details may hold paths, and are for the host alone
		for _, known := range []error{bundle.ErrNoGo, bundle.ErrNoSource, bundle.ErrNoWindow, bundle.ErrCache} {
			if errors.Is(b.err, known) {
				site.Error = known.Error()
			}
		}
	default:
		site.Wasm, site.Size = "hindsight.wasm?v="+b.client.Version, b.client.Size
	}
	writeJSON(w, site)
}

// isComputersName reports whether a server is named after its computer, as it is by default. Clouds and providers make
// that name from the private address, as in ip-10-0-0-11.
func isComputersName(name string) bool {
	computer, _ := os.Hostname() // then it cannot be the server's either
	computer, _, _ = strings.Cut(computer, ".")
	return name == computer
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

func allowTime(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadTime)) // else the usual one holds
}

func serveWasm(w http.ResponseWriter, r *http.Request, c *bundle.Client) {
	allowTime(w)
	h := w.Header()
	h.Set("Content-Type", "application/wasm")
	h.Set("Vary", "Accept-Encoding")
	if r.URL.Query().Get("v") == c.Version {
		h.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		h.Set("Content-Encoding", "gzip")
		h.Set("ETag", strconv.Quote(c.Version))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(c.Pack))
		return
	}
	plain, err := gzip.NewReader(bytes.NewReader(c.Pack))
	if err == nil && r.Method != http.MethodHead {
		h.Set("Content-Length", strconv.Itoa(c.Size))
		_, _ = io.CopyN(w, plain, int64(c.Size)) // the guest has gone
	}
}

// guest returns who asks for a carrier, or answers that they have not said.
func (s *Server) guest(w http.ResponseWriter, r *http.Request) (who gateway.Guest, ok bool) {
	who = gateway.Guest{Addr: s.config.Proxies.AddrOf(r), ID: r.URL.Query().Get("id")}
	ok = len(who.ID) >= 16 && len(who.ID) <= 64
	if !ok {
		http.Error(w, "id must be 16 to 64 random characters", http.StatusBadRequest)
	}
	return who, ok
}

func (s *Server) serveOffer(w http.ResponseWriter, r *http.Request) {
	who, ok := s.guest(w, r)
	if !ok {
		return
	}
	offer, err := io.ReadAll(r.Body)
	_, large := errors.AsType[*http.MaxBytesError](err)
	if large {
		http.Error(w, "the offer is too large", http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil { // its text may name the server's address
		http.Error(w, "the offer has not arrived whole", http.StatusBadRequest)
		return
	}
	answer, err := s.gateway.Answer(r.Context(), who, string(offer))
	if err != nil {
		refuse(w, err)
		return
	}
	if s.isOnInternet(r) {
		answer = gateway.WithoutPrivateAddresses(answer)
	}
	// With the port, the page can try the address at which it has reached the server, which a router may hide from the server.
	w.Header().Set("Game-Port", strconv.Itoa(s.gateway.Port()))
	w.Header().Set("Content-Type", "application/sdp")
	_, _ = io.WriteString(w, answer)
}

// refuse answers with an error of the gateway's, unless that is nil.
func refuse(w http.ResponseWriter, err error) {
	switch {
	case errors.Is(err, gateway.ErrFull):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}
