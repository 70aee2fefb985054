package server

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// takenNames is the people and bots of a room, of whom no two may go by one name.
type takenNames struct {
	players    []*player
	spectators []*spectator
}

func (r *Room) names() takenNames { return takenNames{r.seats.players, r.spectatorBuffer.list()} }

// unique returns a name that no player or spectator has, so that an order can name anyone.
func (t takenNames) unique(wanted, otherwise string) string {
	wanted = cmp.Or(words.CutName(wanted, core.MaxNameLength), otherwise)
	name := wanted
	for n := 2; t.has(name); n++ {
		suffix := " " + strconv.Itoa(n)
		name = words.CutName(wanted, core.MaxNameLength-len(suffix)) + suffix
	}
	return name
}

func (t takenNames) has(name string) bool {
	for _, s := range t.spectators {
		if !s.isLeaving() && words.SameName(s.name, name) {
			return true
		}
	}
	return slices.ContainsFunc(t.players, func(p *player) bool { return words.SameName(p.name, name) })
}

// forSpectator is unique for someone who comes to watch. If they have just quit a seat, which lingers, they keep its name.
func (t takenNames) forSpectator(who Member) string {
	wanted := words.CutName(who.Name, core.MaxNameLength)
	watches := func(s *spectator) bool { return words.SameName(s.name, wanted) }
	for _, p := range t.players {
		quit := !p.presence.quitted.IsZero() || p.viewer != nil && hasQuit(p.viewer.conn)
		theirs := p.account == who.Account && (p.account != "" || p.presence.addr.Addr() == who.Addr.Addr())
		if quit && theirs && words.SameName(p.name, wanted) && !slices.ContainsFunc(t.spectators, watches) {
			return p.name
		}
	}
	return t.unique(wanted, "Spectator")
}

// reclaim numbers a spectator who stays on under the name of a seat whose player has come back.
func (t takenNames) reclaim(p *player) {
	for _, s := range t.spectators {
		if !s.isLeaving() && words.SameName(s.name, p.name) {
			s.name = t.unique(s.name, "Spectator")
		}
	}
}
