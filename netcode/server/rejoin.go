package server

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// This file gives a seat that lingers back to the player who quit it, and has come again with a new token. To the rules
// that is a resume: the body is where it was, so quitting is no way to dodge.

// hasQuit reports whether a connection, which may be nil, ended with its client's goodbye.
func hasQuit(conn *transport.Conn) bool {
	if conn == nil {
		return false
	}
	code, _ := conn.Closed()
	return core.Reason(code) == core.ErrQuit
}

// giveSeatBack passes the seat that an arrival has just quit to their new token, and returns its room. It returns nil if
// there is no such seat. The directory's lock is held.
func (d *directory) giveSeatBack(a *arrival, room string) *listing {
	if a.join.Spectate {
		return nil
	}
	var token tokenHash
	var first *transport.Conn
	for _, l := range d.rooms {
		for t, conn := range l.conns {
			theirs := hasQuit(conn) && l.suits(room) && d.places[t].wasHeldBy(a, conn)
			if theirs && (first == nil || conn.Serial() < first.Serial()) {
				token, first = t, conn
			}
		}
	}
	if first == nil {
		return nil
	}
	old := d.places[token]
	d.vacate(token)
	d.occupy(old.listing, a, old.host)
	old.mailbox.putHandover(handover{from: token, to: a.token})
	return old.listing
}

// wasHeldBy reports whether a seat, whose last connection is given, is that of an arrival. They must ask for the same name,
// and have the same account or, without one, the same address.
func (p place) wasHeldBy(a *arrival, last *transport.Conn) bool {
	if p.spectator || p.account != a.account {
		return false
	}
	if p.account == "" && last.Addr().Addr() != a.conn.Addr().Addr() {
		return false
	}
	return words.SameName(words.CutName(p.name, core.MaxNameLength), words.CutName(a.join.Name, core.MaxNameLength))
}
