package client

import (
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what is said over a new connection, up to the welcome.

// sendJoin asks for a seat over a new connection, or starts to prove the password first. A resume needs only its token.
func (s *session) sendJoin(now time.Time, conn *transport.Conn) {
	if s.password == "" || s.seated() {
		s.sendProved(now)
		return
	}
	role := proof.Player
	if len(s.order) > 0 {
		role = proof.Admin
	}
	var first string
	s.attempt.prover, first = proof.NewProver(role, s.password, conn.Binding())
	m := protocol.Proof{Text: first, Name: s.join.Name, Room: s.join.Room, Spectate: s.join.Spectate, Admin: role == proof.Admin}
	s.sendProof(now, m)
}

func (s *session) sendProof(now time.Time, m protocol.Proof) {
	s.writeTo(now, s.attempt.conn, protocol.TypeProof, m.Code)
	s.attempt.conn.Flush(now, nil)
}

// sendProved sends what no impostor may have.
func (s *session) sendProved(now time.Time) {
	a := s.attempt
	a.prover = nil
	a.asked = true
	a.ordered = len(s.order) > 0
	s.joining = true
	if a.ordered {
		s.writeTo(now, a.conn, protocol.TypeOrder, s.order.Code)
	} else {
		s.writeTo(now, a.conn, protocol.TypeJoin, s.join.Code)
	}
	a.conn.Flush(now, nil)
}

// readProof takes the server's next step. Anything else in its place is an impostor's.
func (s *session) readProof(now time.Time, kind protocol.Type, r *wire.Coder) {
	var m protocol.Proof
	m.Code(r)
	reply, ok := s.attempt.prover.Step(m.Text)
	switch {
	case !ok || kind != protocol.TypeProof || r.Finish() != nil:
		s.end(now, core.ErrUnproven, nil)
	case reply != "":
		s.trust.unconfirmed = true
		s.sendProof(now, protocol.Proof{Text: reply})
	default:
		s.trust.unconfirmed = false
		s.sendProved(now)
	}
}

func (s *session) readAnswer(now time.Time, kind protocol.Type, r *wire.Coder) {
	var m protocol.Answer
	m.Code(r)
	lines := strings.Split(m.Text, "\n")
	for i := range lines {
		lines[i] = words.Printable(lines[i], protocol.MaxAnswer)
	}
	text := strings.Join(lines, "\n")
	switch {
	case kind != protocol.TypeAnswer || r.Finish() != nil:
		s.end(now, core.ErrMalformed, nil)
	case m.Failed:
		s.end(now, core.ErrRefused, fmt.Errorf("the server refused: %w", core.Refusal(text)))
	default:
		s.answer = &text
		s.end(now, core.ErrQuit, nil)
	}
}

// readWelcome returns the answer to the join, if it has come and gives a seat.
func (s *session) readWelcome(now time.Time) *protocol.Welcome {
	conn := s.attempt.conn
	if code, closed := conn.Closed(); closed {
		s.attemptClosed(now, conn, code)
		return nil
	}
	for s.attempt != nil {
		m, ok := conn.Read()
		if !ok {
			break
		}
		s.traffic.message(down, m)
		if !m.Reliable {
			continue // a snapshot has overtaken the welcome
		}
		kind, r := protocol.Open(m.Data)
		a := s.attempt
		switch {
		case a.prover != nil:
			s.readProof(now, kind, r)
			continue
		case a.ordered:
			s.readAnswer(now, kind, r)
			continue
		case !a.asked: // it has not been asked, as the token is still being fetched
			s.end(now, core.ErrMalformed, nil)
			continue
		}
		var w protocol.Welcome
		w.Code(r)
		if kind != protocol.TypeWelcome || r.Finish() != nil || !s.fits(&w) {
			s.end(now, core.ErrMalformed, nil)
			return nil
		}
		return &w
	}
	return nil
}

// attemptClosed takes the server's closing of a new connection, before any welcome.
func (s *session) attemptClosed(now time.Time, conn *transport.Conn, code byte) {
	reason := core.Reason(code)
	passing := reason == core.ErrTimeout || reason == core.ErrSuspended || reason == core.ErrReplaced
	if passing || reason == core.ErrLargePackets && s.seated() {
		s.attempt.progress = time.Time{} // so the next attempt starts at once
		return
	}
	if code == protocol.ReasonRedirect {
		s.follow(now, conn)
		return
	}
	noRoom := reason == core.ErrFull || reason == core.ErrShutdown
	if noRoom && s.backToFront(now) {
		return
	}
	s.end(now, reason, farewell(conn, reason))
}

// fits reports whether a welcome answers the join that was sent.
func (s *session) fits(w *protocol.Welcome) bool {
	if w.Instance == 0 || s.seated() && w.Seat != s.welcome.Seat {
		return false
	}
	if !s.mayHavePartner(w.Seat, w.Partner.Seat) {
		return false
	}
	if s.join.Spectate {
		return w.Seat == 0
	}
	return w.Seat != 0 && w.Scene.Reader == w.Seat
}

// mayHavePartner reports whether a server could give the holder of a seat that partner, who may be zero.
func (s *session) mayHavePartner(seat, partner schema.Seat) bool {
	return partner == 0 || partner != seat && !s.join.Spectate
}
