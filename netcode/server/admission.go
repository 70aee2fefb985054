package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// This file holds a join while Config.Admit thinks about it, and an admin while their order is carried out.

// Applicant is someone who asks to join. Config.Admit returns their account, which is any text by which the rules will
// know them: see [Room.Member]. Or it returns an error. The player reads a [Refusal]; any other is only logged.
type Applicant struct {
	Name, Room string // as asked for; the room is empty for any
	Credential string // from the client's config, such as a ticket from your login service
	Addr       netip.AddrPort
	Spectator  bool

	// Partner says that they would share the connection of someone who has a seat. Beside is that player's account.
	Partner bool
	Beside  string
}

// Refusal is an error for a player to read. See [core.Refusal].
type Refusal = core.Refusal

const (
	admitTimeout = 10 * time.Second
	// How many joins may wait at once: in all, and from one host.
	maxWaiting, maxWaitingPerHost = 256, 16
)

// unchecked is the refusal of someone about whom Config.Admit has failed to answer.
var unchecked = refusal{core.ErrRefused, "it could not check who you are, so try again later"}

// lobby is the connections and the partners that wait for Config.Admit or Config.Obey. Nothing is sent or logged under its lock.
type lobby struct {
	mu       sync.Mutex
	waiting  []*application
	partners []*partnerApplication // it reads only their addr and cancel, which never change
	closed   bool
}

type application struct {
	arrival
	since  time.Time
	cancel context.CancelFunc
	done   bool
	err    error

	order bool   // it is an admin, who stays until they hang up
	reply []byte // the answer to them, until that has been written
}

// hasSpace reports whether one more may wait who comes from an address. The lock must be held.
func (l *lobby) hasSpace(addr netip.AddrPort) bool {
	host := transport.Host(addr)
	fromHost := 0
	for _, other := range l.waiting {
		if transport.Host(other.conn.Addr()) == host {
			fromHost++
		}
	}
	for _, other := range l.partners {
		if transport.Host(other.addr) == host {
			fromHost++
		}
	}
	return !l.closed && len(l.waiting)+len(l.partners) < maxWaiting && fromHost < maxWaitingPerHost
}

func (l *lobby) add(w *application) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.hasSpace(w.conn.Addr()) {
		return false
	}
	l.waiting = append(l.waiting, w)
	return true
}

// addPartner takes a place, which is kept until the hooks have returned, whatever becomes of the player or the room.
func (l *lobby) addPartner(a *partnerApplication) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.hasSpace(a.addr) {
		return false
	}
	l.partners = append(l.partners, a)
	return true
}

func (l *lobby) removePartner(a *partnerApplication) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.partners = slices.DeleteFunc(l.partners, func(other *partnerApplication) bool { return other == a })
}

func (l *lobby) answer(w *application, account string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w.account = account
	w.err = err
	w.done = true
}

func (l *lobby) reply(w *application, message []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w.reply, w.done = message, true
}

// take returns copies of all that wait, and forgets those that are done. One whose hook has not returned keeps its place,
// so that a hook which never does cannot pile up goroutines.
func (l *lobby) take() (all []application) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, w := range l.waiting {
		all, w.reply = append(all, *w), nil
	}
	l.waiting = slices.DeleteFunc(l.waiting, func(w *application) bool {
		_, gone := w.conn.Closed()
		return w.done && (!w.order || gone)
	})
	return all
}

func (l *lobby) close() []application {
	l.mu.Lock()
	l.closed = true
	for _, a := range l.partners {
		a.cancel()
	}
	l.mu.Unlock()
	all := l.take()
	for _, w := range all {
		w.cancel()
	}
	return all
}

// wait puts a connection in the lobby, or turns it away and reports false.
func (s *Server) wait(now time.Time, w *application) bool {
	if !s.lobby.add(w) {
		w.cancel()
		s.refuse(now, w.conn, busy)
		return false
	}
	s.listener.Admit(w.conn)
	return true
}

func (a *arrival) applicant() Applicant {
	return Applicant{
		Name: words.CutName(a.join.Name, core.MaxNameLength), Room: words.CutName(a.join.Room, core.MaxNameLength),
		Credential: a.join.Credential, Addr: a.conn.Addr(), Spectator: a.join.Spectate,
	}
}

// vet decides whether an arrival may join. It asks Config.Bar, which answers at once, and then Config.Admit, which may
// take a while.
func (s *Server) vet(now time.Time, a arrival) {
	a.vetted = true // by the time that it is placed
	who := a.applicant()
	err := s.askBar(who)
	if err != nil {
		s.turnAway(now, a.conn, err)
		return
	}
	if s.config.Admit == nil {
		s.place(now, a)
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), admitTimeout)
	w := &application{arrival: a, since: now, cancel: cancel}
	if !s.wait(now, w) {
		return
	}
	go func() {
		defer cancel()
		account, err := s.ask(ctx, who)
		s.lobby.answer(w, account, err)
		if s.now != nil {
			s.serveLobby(s.now())
		}
	}()
}

// askBar returns a Refusal for someone whom Config.Bar keeps out, or another error if it panics.
func (s *shared) askBar(who Applicant) (err error) {
	defer recoverHook(&err)
	if s.config.Bar == nil {
		return nil
	}
	why := s.config.Bar(who)
	if why != "" {
		return Refusal(why)
	}
	return nil
}

func (s *shared) ask(ctx context.Context, who Applicant) (account string, err error) {
	defer recoverHook(&err)
	return s.config.Admit(ctx, who)
}

// recoverHook, when deferred, turns a panic into an error.
func recoverHook(err *error) {
	p := recover()
	if p != nil {
		*err = fmt.Errorf("%v\n%s", p, debug.Stack())
	}
}

// turnAway refuses someone for a hook's error. They read a Refusal, and any other is logged.
func (s *Server) turnAway(now time.Time, conn *transport.Conn, err error) {
	told, isRefusal := errors.AsType[Refusal](err)
	if isRefusal {
		s.refuse(now, conn, refusal{core.ErrRefused, s.farewell(string(told))})
		return
	}
	s.config.Log.Error("the admission hook failed", "conn", conn.Serial(), "error", err.Error())
	s.refuse(now, conn, unchecked)
}

// serveLobby acts on the answers that have come, and lets the others' clients hear that the server is still there.
func (s *Server) serveLobby(now time.Time) {
	for _, w := range s.lobby.take() {
		switch _, gone := w.conn.Closed(); {
		case gone:
			w.cancel()
		case w.order:
			s.serveOrder(now, &w)
		case w.err != nil || !w.done && now.Sub(w.since) > admitTimeout:
			s.turnAway(now, w.conn, cmp.Or(w.err, context.DeadlineExceeded))
		case w.done:
			s.place(now, w.arrival)
		default:
			w.conn.Flush(now, nil)
		}
	}
}

// farewell makes words fit a close, and complains if they did not.
func (s *shared) farewell(text string) string {
	if len(text) > protocol.MaxFarewell {
		s.config.Log.Error("words for a player are too long, and were cut", "bytes", len(text), "limit", protocol.MaxFarewell)
	}
	return words.Printable(text, protocol.MaxFarewell)
}
