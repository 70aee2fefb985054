package server

import (
	"net/netip"

	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file keeps one address from locking everyone else out. The directory's lock is held throughout.

// leastShare is how many places a public address may always hold by default, since a household shares one.
const leastShare = 8

// hostIsFull reports whether an address holds all the seats that it may, or all the places for spectators.
func (d *directory) hostIsFull(from netip.AddrPort, spectator bool) bool {
	return d.holdsItsShare(transport.Host(from), d.hasDefaultShare(from), spectator)
}

func (d *directory) holdsItsShare(host netip.Addr, hasDefaultShare, spectator bool) bool {
	config := &d.shared.config
	limit := config.MaxPerHost
	if hasDefaultShare {
		perRoom := config.MaxPlayers
		if spectator {
			perRoom = config.MaxSpectators
		}
		limit = max(perRoom*config.MaxRooms/2, leastShare)
	}
	if limit <= 0 {
		return false
	}
	held := 0
	for _, p := range d.places {
		if p.host == host && p.spectator == spectator {
			held++
		}
	}
	return held >= limit
}

// hostHasItsRooms reports whether an address has half of the server's rooms to itself. One seat keeps a room open, so the
// default share of seats would be enough to take every room.
func (d *directory) hostHasItsRooms(from netip.AddrPort) bool {
	if !d.hasDefaultShare(from) {
		return false
	}
	host := transport.Host(from)
	shared := map[*listing]bool{}
	for _, p := range d.places {
		shared[p.listing] = shared[p.listing] || p.host != host
	}
	held := 0
	for _, withOthers := range shared {
		if !withOthers {
			held++
		}
	}
	return held >= max(d.shared.config.MaxRooms/2, 1)
}

func (d *directory) hasDefaultShare(from netip.AddrPort) bool {
	return d.shared.config.MaxPerHost == 0 && (hosts.Introduced(from) || !d.computer.IsLocal(from.Addr()))
}
