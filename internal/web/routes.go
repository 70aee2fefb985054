package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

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
	s.routeFiles(mux)
	mux.HandleFunc("GET /site.json", s.serveSite)
	mux.HandleFunc("POST /rtc", s.costing(dial, s.serveOffer))
	mux.HandleFunc("GET /socket", s.costing(dial, func(w http.ResponseWriter, r *http.Request) {
		who, ok := s.guest(w, r)
		if ok {
			refuse(w, s.gateway.ServeWebSocket(w, r, who))
		}
	}))
	mux.HandleFunc("GET /rounds", s.guarded(s.serveRounds))
	mux.HandleFunc("GET /rounds/{id}", s.guarded(s.serveRound))
	guarded := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w)
		r.Body = http.MaxBytesReader(w, r.Body, maxOffer)
		if s.admit(w, r) {
			guarded.ServeHTTP(w, r)
		}
	})
}

// setHeaders sets those of every answer.
func setHeaders(w http.ResponseWriter) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-cache")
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
	site := s.site()
	site.Server = &server
	writeJSON(w, site)
}

// isComputersName reports whether a server is named after its computer, as it is by default. Clouds and providers make
// that name from the private address, as in ip-10-0-0-11.
func isComputersName(name string) bool {
	computer, _ := os.Hostname() // then it cannot be the server's either
	computer, _, _ = strings.Cut(computer, ".")
	return name == computer
}

func allowTime(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadTime)) // else the usual one holds
}

// guest returns who asks for a carrier, or answers that they have not said.
func (s *Server) guest(w http.ResponseWriter, r *http.Request) (who gateway.Guest, ok bool) {
	who = gateway.Guest{Addr: s.config.Proxies.AddrOf(r), ID: r.URL.Query().Get("id")}
	ok = gateway.IsID(who.ID)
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
	if addresses := s.namedAddresses(r); addresses != "" {
		w.Header().Set("Game-Addresses", addresses)
	}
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
