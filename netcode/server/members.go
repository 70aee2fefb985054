package server

import (
	"fmt"
	"net/netip"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Member is who holds a seat.
type Member struct {
	Name    string
	Account string         // from Config.Admit; empty without one, and for a bot
	Addr    netip.AddrPort // that they last came from
	// Partner is the seat of the other player at the same screen, or zero.
	Partner schema.Seat
}

// Member returns who holds a seat, and reports whether anyone does.
func (r *Room) Member(seat schema.Seat) (Member, bool) {
	if p := r.seats.find(seat); p != nil {
		return Member{Name: p.name, Account: p.account, Addr: p.presence.addr, Partner: p.besideSeat()}, true
	}
	return Member{}, false
}

// Kick removes a person before the next tick, and then calls Rules.Leave. They read why, at once or when they are back,
// and may join again unless Config.Admit refuses. It fails if the seat has no person, or why is over 256 bytes long.
// A player who has added a partner takes the partner with them, while a partner goes alone.
func (r *Room) Kick(seat schema.Seat, why string) error {
	switch p := r.seats.find(seat); {
	case p == nil || p.bot:
		return fmt.Errorf("nobody is in seat %d", seat)
	case len(why) > protocol.MaxFarewell:
		return fmt.Errorf("the reason is %d bytes long, and the limit is %d", len(why), protocol.MaxFarewell)
	default:
		p.presence.kicked = new(r.shared.farewell(why))
		return nil
	}
}

// expel removes a person if the rules have asked for that.
func (r *Room) expel(p *player) (expelled bool) {
	why := p.presence.kicked
	if why == nil {
		return false
	}
	if p.isPartner() {
		r.leavePartner(p, refusal{core.ErrRemoved, *why})
		return true
	}
	r.directory.evict(p.token, *why)
	if p.viewer != nil {
		p.viewer.conn.CloseSaying(r.now, byte(core.ErrRemoved), *why)
	}
	r.leave(p, core.ErrRemoved)
	return true
}
