package netcode

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// answerQuery describes the server to someone who is looking for games. It reports whether the packet was a query.
func (s *Server) answerQuery(now time.Time, from netip.AddrPort, packet []byte) bool {
	nonce, ok := beacon.ReadQuery(packet)
	if ok && !s.closed && s.answers.Allow(now, from.Addr()) {
		c := &s.config
		s.send(from, beacon.Answer{
			Nonce: nonce, Version: transport.Version, Game: s.fingerprint, Server: s.instance,
			Players: uint16(len(s.tokens)), Seats: uint16(c.MaxPlayers * c.MaxRooms), Password: c.Password != "",
			Name: c.Name, Title: c.Title,
		}.Packet())
	}
	return ok
}
