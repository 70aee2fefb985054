package client

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file is how a session gets a connection, the first time and after losing one.

const (
	// Pauses between attempts to resume double from firstBackoff to maxBackoff, and each is cut by up to half at random.
	firstBackoff = 125 * time.Millisecond
	maxBackoff   = 500 * time.Millisecond
)

// attempt is one handshake, and the join that follows it.
type attempt struct {
	dialer         *transport.Dialer
	conn           *transport.Conn // once the handshake is done
	progress       time.Time
	prover         *proof.Prover // until the server has proved that it knows the password
	asked, ordered bool          // a join or an order has gone out; it was an order
}

func (s *session) dropAttempt() {
	if s.attempt != nil {
		s.traffic.collect(s.attempt.conn)
	}
	s.attempt = nil
}

// superviseAttempt starts, repeats and gives up attempts to connect.
func (s *session) superviseAttempt(now time.Time) {
	phase := s.status.Phase
	patience := time.Second + s.rtt
	if phase == core.Connecting {
		patience = answerTimeout / 2
	}
	if s.trust.unconfirmed {
		patience = answerTimeout // there will be no other attempt
	}
	if s.joined.heard.IsZero() && now.Sub(s.start) >= patience && s.backToFront(now) {
		return
	}
	if reason, detail := s.joinFailure(now); reason != 0 {
		s.end(now, reason, detail)
		return
	}
	if s.attempt != nil && now.Sub(s.attempt.progress) >= patience {
		if s.attempt.ordered { // it must not be given twice
			err := fmt.Errorf("%w before the answer came, so the order may or may not have been carried out", core.ErrTimeout)
			s.end(now, core.ErrTimeout, err)
			return
		}
		s.noteStall(s.attempt)
		s.dropAttempt()
		// The count is zero if the old connection has come back while this attempt was under way.
		doublings := min(max(s.status.Attempt-1, 0), 8)
		pause := min(firstBackoff<<doublings, maxBackoff)
		s.retryAt = now.Add(pause - time.Duration(s.rand.Int64N(int64(pause/2))))
	}
	if s.attempt == nil && (phase == core.Connecting || phase == core.Reconnecting) && !now.Before(s.retryAt) {
		if s.trust.unconfirmed {
			s.end(now, core.ErrTimeout, fmt.Errorf("%w before the server had proved that it knows the password", core.ErrTimeout))
			return
		}
		s.attempt = &attempt{dialer: transport.NewDialer(s.worthTrying(s.addrs), protocol.MaxDown, s.send), progress: now}
		s.status.Attempt++
	}
	a := s.attempt
	switch {
	case a == nil:
	case a.conn == nil:
		a.dialer.Advance(now)
	default:
		a.conn.Flush(now, nil)
	}
}

// receiveHandshake returns the connection, if the packet has completed one to a server for which there is no token yet.
func (s *session) receiveHandshake(now time.Time, packet []byte) (tokenless *transport.Conn) {
	a := s.attempt
	answered := a.dialer.Answered()
	conn, err := a.dialer.Receive(now, packet)
	switch {
	case err != nil:
		s.turnFrom(now, a.dialer.Chosen(), core.ErrWrongVersion, fmt.Errorf("%w: %w", core.ErrWrongVersion, err))
	case conn != nil && conn.ServerKey() != s.serverKey && s.seated():
		s.turnFrom(now, conn.Addr(), core.ErrServerChanged, nil) // a token goes only to the server key that it was made for
	case conn != nil:
		a.conn = conn
		a.progress = now
		s.joined.shook = true
		s.joined.hear(now, 0)
		if reason, detail := s.distrust(conn); reason != 0 {
			s.turnFrom(now, conn.Addr(), reason, detail)
			return nil
		}
		if conn.ServerKey() != s.serverKey {
			return conn
		}
		s.sendJoin(now, conn)
	case a.dialer.Answered() && !answered:
		s.joined.answer(now, now.Sub(a.progress))
		a.progress = now
	}
	return nil
}

// joinFirst takes the token for a connection's server, and joins with it. If the attempt has been given up meanwhile,
// the next one finds the token ready.
func (s *session) joinFirst(now time.Time, conn *transport.Conn, token core.Token) {
	if s.seated() {
		return
	}
	s.serverKey = conn.ServerKey()
	s.join.Token = token
	if s.attempt != nil && s.attempt.conn == conn {
		s.sendJoin(now, conn)
	}
}
