package client

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file is how a session keeps to the host of an invite, whose paths come and go.

// pathFinder is package traverse's Guest, which a page is built without.
type pathFinder interface {
	Search()
	Try()
	Settle(netip.AddrPort)
	Quit()
	Addrs() []netip.AddrPort
	Forget(netip.AddrPort)
	Better() (netip.AddrPort, bool)
	Path(netip.AddrPort) core.Path
	Hopeful() bool
	Err() error
}

// invited is what a session has beside its addresses, if those are an invite's.
type invited struct {
	finder pathFinder // nil without a relay

	// What was wrong with the last stranger who answered at one of the addresses.
	strangerReason core.Reason
	strangerDetail error

	// stalled are the addresses that have answered an attempt and not finished its handshake. Anyone can send a first answer,
	// and the quickest wins, so the next attempt leaves them out.
	stalled []netip.AddrPort
}

// worthTrying returns those of some addresses that the next attempt should greet.
func (s *session) worthTrying(addrs []netip.AddrPort) []netip.AddrPort {
	if s.invited == nil {
		return addrs
	}
	return without(addrs, s.invited.stalled...)
}

func without(addrs []netip.AddrPort, unwanted ...netip.AddrPort) []netip.AddrPort {
	return slices.DeleteFunc(slices.Clone(addrs), func(addr netip.AddrPort) bool { return slices.Contains(unwanted, addr) })
}

// noteStall takes an attempt that has run out of time. Every address is tried again once no other has answered, or none is left.
func (s *session) noteStall(a *attempt) {
	if s.invited == nil {
		return
	}
	s.invited.stalled = append(s.invited.stalled, a.dialer.Chosen())
	noneLeft := s.finder() == nil && len(s.worthTrying(s.addrs)) == 0
	if !a.dialer.Answered() || a.conn != nil || s.isRelayed(a.dialer.Chosen()) || noneLeft {
		s.invited.stalled = nil
	}
}

// isRelayed reports whether an address stands for the host beyond the relay.
func (s *session) isRelayed(addr netip.AddrPort) bool {
	finder := s.finder()
	return finder != nil && finder.Path(addr) != core.Direct
}

// finder returns the session's, or nil.
func (s *session) finder() pathFinder {
	if s.invited == nil || s.detour.front != nil {
		return nil
	}
	return s.invited.finder
}

// superviseFinder tells the finder how the session fares, and puts the paths that it has found to use.
func (s *session) superviseFinder(now time.Time) {
	finder := s.finder()
	if finder == nil || s.status.Phase == core.Closed {
		return
	}
	switch {
	case s.conn != nil && s.status.Phase != core.Reconnecting:
		finder.Settle(s.conn.Addr())
		s.invited.stalled = nil
		if s.attempt != nil || s.status.Phase != core.Live {
			return
		}
		direct, found := finder.Better()
		if found { // the seat moves as in a resume, and the relayed connection serves until then
			s.attempt = &attempt{dialer: transport.NewDialer([]netip.AddrPort{direct}, protocol.MaxDown, s.send), progress: now}
		}
	case s.attempt != nil && s.attempt.dialer.Answered():
		finder.Try()
	default:
		finder.Search()
		if s.attempt != nil && s.attempt.dialer.Add(now, s.worthTrying(finder.Addrs())) {
			s.attempt.progress = now
		}
	}
}

// turnFrom takes a server that is not the one meant, which has answered at an address. A direct address may be somebody
// else's by now, or on the guest's own network, so the session ends only if it has no other way to try.
func (s *session) turnFrom(now time.Time, addr netip.AddrPort, reason core.Reason, detail error) {
	finder := s.finder()
	rest := without(s.addrs, addr)
	if s.invited == nil || s.isRelayed(addr) || finder == nil && len(rest) == 0 {
		s.end(now, reason, detail)
		return
	}
	if finder != nil {
		finder.Forget(addr)
	}
	s.log.Info("another server has answered", "addr", addr, "reason", reason.Name())
	s.invited.strangerReason = reason
	s.invited.strangerDetail = detail
	s.addrs = rest
	s.dropAttempt()
	if !s.seated() {
		s.joined = joinProgress{}
	}
}

// joinFailure returns why the first join has failed by now, or zero.
func (s *session) joinFailure(now time.Time) (core.Reason, error) {
	reason, detail := s.joined.failure(now, s.start, s.where())
	if s.invited == nil || reason != core.ErrUnreachable {
		return reason, detail
	}
	finder := s.finder()
	switch {
	case finder != nil && finder.Hopeful() && now.Sub(s.start) < 2*answerTimeout:
		return 0, nil
	case s.invited.strangerReason != 0:
		return s.invited.strangerReason, s.invited.strangerDetail
	case finder != nil:
		return reason, fmt.Errorf("%w: %w", reason, finder.Err())
	}
	const advice = "the game has ended, or the host's router or firewall does not let you in"
	return reason, fmt.Errorf("%w at %s, which the invite names: %s", reason, s.where(), advice)
}

// where says where the server is looked for.
func (s *session) where() string {
	if s.finder() != nil {
		return "the invite's relay"
	}
	return s.addrs[0].String()
}
