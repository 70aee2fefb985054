package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// proofTime is how long a challenge waits for its answer.
const proofTime = 20 * time.Second

// guard has a guest prove the password, in two requests, without sending it.
type guard struct {
	checker passwords.Checker

	mu         sync.Mutex
	challenges map[string]challenge // by session; the checker's rate and proofTime bound their number
}

type challenge struct {
	exchange *passwords.Exchange
	at       time.Time
}

// newGuard returns nil for no password.
func newGuard(password string) (g *guard, err error) {
	if password == "" {
		return g, nil
	}
	g = &guard{challenges: map[string]challenge{}}
	g.checker, err = passwords.NewChecker(password)
	return g, err
}

// begin returns the challenge for an opening.
func (g *guard) begin(from netip.Addr, opening string) (weblink.Step, error) {
	exchange, err := g.checker.Begin(time.Now(), hosts.Of(from).Addr(), opening)
	if err != nil {
		return weblink.Step{}, err
	}
	message, err := exchange.Challenge()
	if err != nil {
		return weblink.Step{}, err
	}
	step := weblink.Step{Session: rand.Text(), Message: message}
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.challenges, func(_ string, c challenge) bool { return time.Since(c.at) > proofTime })
	g.challenges[step.Session] = challenge{exchange, time.Now()}
	return step, nil
}

// finish returns why a step does not prove the password for a path, or nil. A proof is good once.
func (g *guard) finish(step weblink.Step, path string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	c, begun := g.challenges[step.Session]
	delete(g.challenges, step.Session)
	if !begun || time.Since(c.at) > proofTime {
		return core.ErrTimeout
	}
	// The confirmation is of no use to a page, whose code has come from this server.
	_, err := c.exchange.Confirm(time.Now(), weblink.Binding(path), step.Message)
	return err
}

// guarded serves what only those may see who could join, on a server that shares its rounds.
func (s *Server) guarded(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if s.archive == nil {
			http.Error(w, cmp.Or(s.config.Withheld, "this server does not share its recordings"), http.StatusForbidden)
		} else if s.guard == nil || s.proved(w, r) {
			serve(w, r)
		}
	}
}

// proved reports whether a request completes a proof, and answers it if not.
func (s *Server) proved(w http.ResponseWriter, r *http.Request) bool {
	step, ok := weblink.ParseStep(r.Header.Get("Authorization"))
	if !ok {
		askForProof(w, weblink.Scheme)
		return false
	}
	var err error
	if step.Session == "" {
		step, err = s.guard.begin(s.config.Proxies.AddrOf(r), step.Message)
		if err == nil {
			askForProof(w, step.String())
			return false
		}
	} else {
		err = s.guard.finish(step, strings.TrimPrefix(r.URL.Path, "/"))
	}
	if errors.Is(err, passwords.ErrBusy) || errors.Is(err, core.ErrGuessing) {
		tooMany(w)
	} else if err != nil {
		askForProof(w, weblink.Scheme)
	}
	return err == nil
}

func askForProof(w http.ResponseWriter, challenge string) {
	w.Header().Set("WWW-Authenticate", challenge)
	http.Error(w, "this server's rounds need its password", http.StatusUnauthorized)
}
