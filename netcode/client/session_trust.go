package client

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file decides whether a server may be told the client's secrets.

// trust is what a session knows about who answers it.
type trust struct {
	key     core.PublicKey // that the server must have, unless zero
	relayed bool           // the socket may lead elsewhere than its addresses say
	// unconfirmed says that a proof of the password has gone out, and the server has not answered with its own. Each such
	// proof lets an impostor try one guess, so the session makes no further attempt.
	unconfirmed bool
}

// proven reports whether a credential may go over a connection: its key or the password vouches for the server, or it is
// on this computer.
func (s *session) proven(conn *transport.Conn) bool {
	loopback := conn.Addr().Addr().IsLoopback() && !s.trust.relayed
	return s.trust.key != core.PublicKey{} || s.password != "" || loopback
}

// distrust returns why nothing may be said over a new connection, or zero. With a password, no secret is sent in any case
// until the server has proved that it knows it.
func (s *session) distrust(conn *transport.Conn) (core.Reason, error) {
	hasKey := s.trust.key != core.PublicKey{}
	serverKey := core.PublicKey(conn.ServerKey())
	switch {
	case hasKey && serverKey != s.trust.key && s.invited != nil: // a guest has never seen the key
		const advice = "the address is somebody else's now, or the host has a new key, so ask for a new invite"
		return core.ErrWrongKey, fmt.Errorf("%w: %s", core.ErrWrongKey, advice)
	case hasKey && serverKey != s.trust.key:
		return core.ErrWrongKey, fmt.Errorf("%w: its key is %v, and not %v", core.ErrWrongKey, serverKey, s.trust.key)
	case s.join.Credential != "" && !s.proven(conn):
		return core.ErrUntrusted, fmt.Errorf("%w: set ClientConfig.ServerKey to the server's Key.Public(), or give both ends a Password",
			core.ErrUntrusted)
	}
	return 0, nil
}
