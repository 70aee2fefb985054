package relay

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/signalling"
)

var (
	busy         = &refusal{signalling.Busy, "the relay has been asked too much in a short time, so try again in a moment"}
	malformed    = &refusal{signalling.Malformed, "the relay was sent a message that made no sense"}
	unnamedProxy = &refusal{signalling.Proxy, "the relay is behind a proxy that it does not know, so it cannot tell its guests apart: " +
		"its owner must give the proxy's address to -proxy"}
	silentProxy = &refusal{signalling.Proxy, "the relay's proxy has not said whose request this is: " +
		"its owner must have it send X-Forwarded-For"}
)

func (r *Relay) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /"+signalling.HostRoute, r.lineRoute(hostQueue, r.serveHost))
	mux.HandleFunc("GET /"+signalling.GuestRoute, r.lineRoute(guestQueue, r.serveGuest))
	mux.HandleFunc("GET /"+signalling.TURNRoute, r.serveTURN)
	if r.config.Page != nil {
		mux.Handle("/", r.config.Page)
	} else {
		mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprintln(w, "This is a relay for games. To play, ask a host for an invite.")
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if !r.requests.Allow(httpd.Proxies(r.config.Proxies).AddrOf(request)) {
			http.Error(w, busy.text, http.StatusTooManyRequests)
			return
		}
		mux.ServeHTTP(w, request)
	})
}

// accept opens a WebSocket, or answers why not and returns nil. A page of any site may open one, since no cookie gives it any right.
func (r *Relay) accept(w http.ResponseWriter, request *http.Request) *websocket.Conn {
	frames := rate.NewLimiter(signalling.SignalRate, signalling.SignalBurst)
	conn, err := websocket.Accept(w, request, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPingReceived:     func(ctx context.Context, _ []byte) bool { return frames.Wait(ctx) == nil },
		OnPongReceived:     func(ctx context.Context, _ []byte) { _ = frames.Wait(ctx) },
	})
	if err != nil {
		return nil
	}
	return conn
}

// lineRoute returns a route that serves a line until that ends. If serve returns a refusal, the peer is told.
func (r *Relay) lineRoute(queue int, serve func(*signalling.Line, netip.Addr, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		conn := r.accept(w, request)
		if conn == nil {
			return
		}
		line := signalling.NewLine(r.ctx, conn, queue, signalling.UsualPatience)
		defer line.Close()
		from, err := r.addrOf(request)
		if err == nil {
			err = serve(line, from, request)
		}
		if errors.Is(err, signalling.ErrMalformed) {
			err = malformed
		}
		no, refused := errors.AsType[*refusal](err)
		if refused {
			r.refuse(line, from, no)
			<-line.Context().Done()
		}
	}
}

// addrOf returns the real address of a request. If that cannot be known, it returns the proxy's, and a refusal.
func (r *Relay) addrOf(request *http.Request) (netip.Addr, error) {
	proxies := httpd.Proxies(r.config.Proxies)
	peer := httpd.PeerOf(request)
	switch {
	case !proxies.Has(peer) && httpd.IsForwarded(request):
		return peer, unnamedProxy
	case !proxies.Has(peer):
		return peer, nil
	case len(httpd.ForwardedFor(request)) == 0:
		return peer, silentProxy
	}
	return proxies.AddrOf(request), nil
}

// refuse tells a peer why its line ends.
func (r *Relay) refuse(line *signalling.Line, from netip.Addr, no *refusal) {
	r.counters.refusals[slices.Index(codes[:], no.code)].Add(1)
	r.note("refused", "addr", from, "code", no.code, "why", no.text)
	line.Refuse(no.code, no.text)
}
