package client

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file is how packets and messages come in through a session, which counts their bytes on the way.

// receive gives a packet to the connection or the attempt that it is for. An attempt may then need a token for its
// connection, or have been given a seat.
func (s *session) receive(now time.Time, packet []byte) (tokenless *transport.Conn, welcome *protocol.Welcome) {
	addr := netip.AddrPortFrom(netip.IPv4Unspecified(), 0) // only its family counts
	switch {
	case s.conn != nil:
		addr = s.conn.Addr()
	case len(s.addrs) > 0:
		addr = s.addrs[0]
	}
	s.traffic.packet(down, addr, packet)
	taken := s.conn != nil && s.conn.Receive(now, packet)
	a := s.attempt
	if taken || a == nil {
		return nil, nil
	}
	if a.conn == nil {
		return s.receiveHandshake(now, packet), nil
	}
	if !a.conn.Receive(now, packet) {
		return nil, nil
	}
	a.progress = now
	s.joined.hear(now, a.conn.Arrived())
	return nil, s.readWelcome(now)
}

// read returns the connection's next message.
func (s *session) read() (m transport.Message, ok bool) {
	if s.conn == nil {
		return m, false
	}
	m, ok = s.conn.Read()
	if !ok {
		m, ok = s.conn.ReadBulk()
	}
	if ok {
		s.traffic.message(down, m)
	}
	return m, ok
}

// longestWait returns how old a message that has just come may be, though the server's clock is right: a round trip as
// the latest packet had it and, over KCP just after an outage, as long as any outage.
func (s *session) longestWait(now time.Time, reliable bool) time.Duration {
	const backlogTime = 5 * time.Second // in which KCP has caught up again
	wait := max(s.rtt, s.conn.Stats().LatestRTT)
	if reliable && now.Sub(s.troubledAt) < backlogTime {
		wait += s.welcome.Grace
	}
	return wait
}
