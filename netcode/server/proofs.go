package server

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// This file follows the connections that are proving a password. The arithmetic runs on goroutines of its own, so that it
// holds up no tick, packet or handshake.

const (
	// proofWait is how long an opening may wait for the checker's limits to let it begin.
	proofWait = 4 * time.Second
	// proofPoll is how often Advance looks after proofs that wait for the server.
	proofPoll = 5 * time.Millisecond
)

// proofStage is how far a connection's proof has got.
type proofStage int

const (
	proofWaiting    proofStage = iota // for the checker's limits
	proofWorking                      // a goroutine is making the challenge
	proofWorked                       // the challenge has yet to be sent
	proofChallenged                   // the client's proof is due
	proofAccepted                     // a join or an order is due
)

// proofs holds those that are under way, oldest first. The transport bounds their number, in all and for each host.
// Nothing is sent or logged under its lock.
type proofs struct {
	checker *proof.Checker

	mu       sync.Mutex
	underWay []*proving
}

// proving is one connection's proof.
type proving struct {
	conn    *transport.Conn
	role    proof.Role
	opening string

	stage     proofStage
	opened    time.Time
	begun     time.Time
	exchange  *proof.Exchange
	challenge string
	err       error // why there is no challenge
}

func (p *proofs) find(conn *transport.Conn) *proving {
	for _, x := range p.underWay {
		if x.conn == conn {
			return x
		}
	}
	return nil
}

// has reports whether a connection is in the middle of a proof.
func (p *proofs) has(conn *transport.Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.find(conn) != nil
}

// open queues a connection's first message.
func (p *proofs) open(now time.Time, conn *transport.Conn, m protocol.Proof) {
	x := &proving{conn: conn, role: proof.Player, opening: m.Text, opened: now}
	if m.Admin {
		x.role = proof.Admin
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.underWay = append(p.underWay, x)
}

// advance returns the proofs that the checker now lets begin, and those whose challenge or refusal is to be sent. It also
// reports whether any are left that wait for the server.
func (p *proofs) advance(now time.Time) (begun, answered []*proving, pending bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, x := range p.underWay {
		switch {
		case x.stage == proofWaiting:
			x.exchange, x.err = p.checker.Begin(now, transport.Host(x.conn.Addr()), x.role, x.opening)
			if x.err == nil {
				x.stage, x.begun = proofWorking, now
				begun = append(begun, x)
			} else if !errors.Is(x.err, proof.ErrBusy) || now.Sub(x.opened) > proofWait {
				x.stage = proofChallenged
				answered = append(answered, x)
			}
		case x.stage == proofWorked && now.After(x.begun): // in virtual time, a goroutine's speed must not change a run
			x.stage = proofChallenged
			answered = append(answered, x)
		}
		pending = pending || x.stage < proofChallenged
	}
	return begun, answered, pending
}

// sweep forgets the proofs of connections that the transport no longer waits for.
func (p *proofs) sweep(listener *transport.Listener) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.underWay = slices.DeleteFunc(p.underWay, func(x *proving) bool {
		_, closed := x.conn.Closed()
		return closed || !listener.Pending(x.conn)
	})
}

// work makes a challenge. It is slow.
func (p *proofs) work(x *proving) {
	challenge, err := x.exchange.Challenge()
	p.mu.Lock()
	defer p.mu.Unlock()
	x.stage = proofWorked
	x.challenge = challenge
	x.err = err
}

// confirm judges a connection's answer to its challenge.
func (p *proofs) confirm(now time.Time, conn *transport.Conn, text string) (role proof.Role, confirmation string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	x := p.find(conn)
	if x == nil || x.stage != proofChallenged || x.err != nil {
		return "", "", core.ErrMalformed
	}
	confirmation, err = x.exchange.Confirm(now, conn.Binding(), text)
	if err == nil {
		x.stage = proofAccepted
	}
	return x.role, confirmation, err
}

// take returns the role whose password a connection has proved, or "", and forgets it.
func (p *proofs) take(conn *transport.Conn) proof.Role {
	p.mu.Lock()
	defer p.mu.Unlock()
	x := p.find(conn)
	p.underWay = slices.DeleteFunc(p.underWay, func(other *proving) bool { return other == x })
	if x == nil || x.stage != proofAccepted {
		return ""
	}
	return x.role
}

// takeProof takes a connection's opening, or its answer to the challenge.
func (s *Server) takeProof(now time.Time, conn *transport.Conn, c *wire.Coder) {
	var m protocol.Proof
	m.Code(c)
	if c.Finish() != nil {
		s.refuse(now, conn, refusal{reason: core.ErrMalformed})
		return
	}
	if !s.handshaker.proofs.has(conn) {
		s.handshaker.proofs.open(now, conn, m)
		s.serveProofs(now)
		return
	}
	role, confirmation, err := s.handshaker.proofs.confirm(now, conn, m.Text)
	if role == proof.Admin && errors.Is(err, core.ErrWrongPassword) && s.refusals.AllowN(now, 1) {
		s.config.Log.Warn("wrong admin password", "addr", conn.Addr())
	}
	s.answerProof(now, conn, role, confirmation, err)
}

// serveProofs starts the work that the limits allow, and sends what is ready. It reports whether any proof still waits for
// the server.
func (s *Server) serveProofs(now time.Time) (pending bool) {
	begun, answered, pending := s.handshaker.proofs.advance(now)
	for _, x := range begun {
		go func() {
			s.handshaker.proofs.work(x)
			if s.now != nil {
				s.serveProofs(s.now())
			}
		}()
	}
	for _, x := range answered {
		s.answerProof(now, x.conn, x.role, x.challenge, x.err)
	}
	return pending
}

// answerProof sends the server's next message, or turns the connection away if there is an error in its place.
func (s *Server) answerProof(now time.Time, conn *transport.Conn, role proof.Role, text string, err error) {
	if err != nil {
		s.refuse(now, conn, proofRefusal(role, err))
		return
	}
	s.listener.Prolong(now, conn) // a client does not try again once it has sent its proof
	conn.ExpectAnother()
	conn.Write(now, encoded(protocol.TypeProof, new(protocol.Proof{Text: text}).Code))
	conn.Flush(now, nil)
}

func proofRefusal(role proof.Role, err error) refusal {
	if reason, ok := errors.AsType[core.Reason](err); ok {
		return refusal{reason: reason}
	}
	switch {
	case errors.Is(err, proof.ErrBusy):
		return busy
	case role == proof.Admin:
		return refusal{core.ErrRefused, "it takes no orders"}
	}
	return refusal{reason: core.ErrUnproven}
}

// encoded returns a message that is known to fit.
func encoded(t protocol.Type, code func(*wire.Coder)) []byte {
	message, _ := protocol.Encode(new(wire.Coder), t, code)
	return message
}
