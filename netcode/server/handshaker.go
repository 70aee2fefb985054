package server

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// handshaker answers those who have no place yet: it describes the server, and checks what a join claims.
type handshaker struct {
	*shared
	send    core.Send
	answers beacon.Quota
	proofs  proofs
}

// describe answers someone who is looking for games.
func (d *handshaker) describe(now time.Time, to netip.AddrPort, nonce beacon.Nonce, people int, title string) {
	c := &d.config
	if !hosts.Introduced(to) && d.answers.Allow(now, to.Addr()) {
		d.send(to, beacon.Answer{
			Nonce: nonce, Version: transport.Version, Game: d.fingerprint, Server: d.instance,
			Players: uint16(people), Seats: uint16(c.MaxPlayers * c.MaxRooms), Password: c.Password != "",
			Name: c.Name, Title: title,
		}.Packet())
	}
}

// check reads a join, and returns why that is refused, or zero.
func (d *handshaker) check(c *wire.Coder, join *protocol.Join) core.Reason {
	join.Code(c)
	switch {
	case c.Finish() != nil:
		return core.ErrMalformed
	case join.Game != d.fingerprint:
		return core.ErrWrongVersion
	case join.Instance != 0 && join.Instance != d.instance:
		return core.ErrRestarted
	}
	return 0
}
