package client

import (
	"fmt"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file follows a fleet's front to one of its members.

// maxDetours is how often a client asks a front again, whose word may be a moment out of date.
const maxDetours = 3

type detour struct {
	front []netip.AddrPort // nil unless the session's addresses are a member's
	count int
}

// follow goes where a front has said. That cannot be another front, nor this machine unless the front is on it.
func (s *session) follow(now time.Time, front *transport.Conn) {
	to, err := netip.ParseAddrPort(front.Farewell())
	member := to.Addr().Unmap()
	switch {
	case err != nil || s.seated() || s.detour.front != nil || len(s.order) > 0:
		s.end(now, core.ErrMalformed, nil)
	case !member.IsGlobalUnicast() && (!member.IsLoopback() || !front.Addr().Addr().IsLoopback()):
		detail := fmt.Errorf("%w: the front has named %v, which is no address to join from here", core.ErrUnreachable, to)
		s.end(now, core.ErrUnreachable, detail)
	default:
		s.log.Info("sent on", "addr", to)
		s.detour.front = s.addrs
		s.startOver(now, []netip.AddrPort{netip.AddrPortFrom(member, to.Port())})
	}
}

// backToFront asks the front again, and reports whether there is one to ask.
func (s *session) backToFront(now time.Time) bool {
	if s.detour.front == nil || s.seated() || s.detour.count == maxDetours {
		return false
	}
	s.startOver(now, s.detour.front)
	s.detour = detour{count: s.detour.count + 1}
	s.retryAt = now.Add(maxBackoff)
	return true
}

func (s *session) startOver(now time.Time, addrs []netip.AddrPort) {
	s.dropAttempt()
	s.addrs = addrs
	s.start = now
	s.joined = joinProgress{}
	s.retryAt = now
}
