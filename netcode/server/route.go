package server

import (
	"errors"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// route answers a front's visitor with where to go. A front knows no password, so it goes by the first message of a proof too.
func (s *Server) route(now time.Time, conn *transport.Conn, kind protocol.Type, c *wire.Coder) {
	var m protocol.Join
	var opening protocol.Proof
	if kind == protocol.TypeProof {
		opening.Code(c)
		m = protocol.Join{Game: s.fingerprint, Name: opening.Name, Room: opening.Room, Spectate: opening.Spectate}
	} else if c.Require(kind == protocol.TypeJoin) {
		m.Code(c)
	}
	var to netip.AddrPort
	var err error
	m.Credential = ""
	switch {
	case c.Finish() != nil:
		err = core.ErrMalformed
	case m.Game != s.fingerprint:
		err = core.ErrWrongVersion
	case m.Instance != 0:
		err = core.ErrRestarted
	case opening.Admin:
		err = Refusal("it is the front of a fleet, so give orders to a member")
	default:
		to, err = s.config.Route((&arrival{conn: conn, join: m}).applicant())
	}
	if reason, plain := errors.AsType[core.Reason](err); plain {
		s.refuse(now, conn, refusal{reason: reason})
	} else if err != nil {
		s.refuse(now, conn, refusal{core.ErrRefused, s.farewell(err.Error())})
	} else {
		conn.CloseSaying(now, protocol.ReasonRedirect, to.String())
	}
}
