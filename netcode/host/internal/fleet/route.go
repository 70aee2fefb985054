package fleet

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/server"
)

// booking is someone who has been sent to a member, and whom its status does not show yet.
type booking struct {
	name, room string
	host       netip.Prefix
	opens      bool // a new room
	until      time.Time
	namesakes  int // that were there or on their way before
}

const (
	bookingTime = 3 * time.Second
	// A booking takes no password, so one host must not be able to fill the fleet with them. Beyond these it is sent on unbooked.
	maxBookingsPerHost, maxOpeningsPerHost = 32, 4
)

// settle forgets the bookings that have been taken up, or have run out.
func (m *member) settle(now time.Time) {
	m.sent = slices.DeleteFunc(m.sent, func(b booking) bool {
		return now.After(b.until) || m.status != nil && m.status.count(b.name) > b.namesakes
	})
	m.claims = slices.DeleteFunc(m.claims, func(b booking) bool { return now.After(b.until) })
}

// count returns how many people bear a name, perhaps with the number that a server adds to it.
func (s *status) count(name string) (n int) {
	for _, r := range s.Rooms {
		for _, p := range r.Players {
			rest, like := strings.CutPrefix(p.Name, name)
			onlyANumber := rest == "" || rest[0] == ' ' && strings.Trim(rest[1:], "0123456789") == ""
			if !p.Bot && like && onlyANumber {
				n++
			}
		}
	}
	return n
}

func (r room) hasIdler() bool {
	return slices.ContainsFunc(r.Players, func(p player) bool { return p.Idle })
}

// outlook is a member's rooms as they will be once all who were sent there have come.
type outlook struct {
	*status
	names  []string
	people []int
}

func (m *member) outlook() outlook {
	o := outlook{status: m.status}
	for _, r := range m.status.Rooms {
		o.names = append(o.names, r.Name)
		o.people = append(o.people, len(r.Players))
		for _, p := range r.Players {
			if p.Bot {
				o.people[len(o.people)-1]--
			}
		}
	}
	for _, b := range m.sent {
		i := o.find(b.room)
		if i >= 0 {
			o.people[i]++
		} else {
			o.names = append(o.names, b.room)
			o.people = append(o.people, 1)
		}
	}
	return o
}

// find returns the room that the member would give someone, or -1 for a new one.
func (o outlook) find(name string) int {
	if name == "" {
		return slices.IndexFunc(o.people, func(n int) bool { return n < o.MaxPlayers })
	}
	return slices.IndexFunc(o.names, func(other string) bool { return other != "" && server.SameName(other, name) })
}

// offer is how well a member suits someone. A higher rank wins, and then a higher weight.
type offer struct {
	rank   int
	weight uint64
}

const (
	nothing  = iota
	idleSeat // in any room, which the member would take from its player
	newRoom
	fullRoom      // that they have named; a second of that name must not be opened
	namedIdleSeat // in the full room that they have named
	openRoom
	ownSeat // that is being kept for someone of their name
)

func (m *member) offer(who server.Applicant) offer {
	if m.status == nil {
		return offer{}
	}
	// Someone who is back so soon was only a namesake, and the member has had no place for them.
	host := hosts.Of(who.Addr.Addr())
	refused := slices.ContainsFunc(m.claims, func(b booking) bool { return b.name == who.Name && b.host == host })
	for _, r := range m.status.Rooms {
		waits := func(p player) bool { return p.Away && p.Name == who.Name }
		inRoom := who.Room == "" || server.SameName(r.Name, who.Room)
		if !refused && !who.Spectator && inRoom && slices.ContainsFunc(r.Players, waits) {
			return offer{rank: ownSeat}
		}
	}
	return m.offerNew(who)
}

// offerNew is that to someone who has no seat there.
func (m *member) offerNew(who server.Applicant) offer {
	o := m.outlook()
	i := o.find(who.Room)
	if who.Spectator && who.Room == "" && len(o.names) > 0 {
		i = 0
	}
	switch {
	case o.Draining:
	case i >= 0 && o.people[i] >= o.MaxPlayers && !who.Spectator:
		if i < len(o.Rooms) && o.Rooms[i].hasIdler() {
			return offer{rank: namedIdleSeat}
		}
		return offer{rank: fullRoom}
	case i >= 0: // the fullest, so that people meet
		return offer{openRoom, uint64(o.people[i])}
	case len(o.names) >= o.MaxRooms:
		if who.Room == "" && slices.ContainsFunc(o.Rooms, room.hasIdler) {
			return offer{rank: idleSeat}
		}
	case who.Room == "":
		return offer{newRoom, uint64(o.MaxRooms - len(o.names))}
	default: // rendezvous hashing, on which several fronts agree without a word
		sum := sha256.Sum256([]byte(m.addr.String() + " " + strings.ToLower(who.Room)))
		return offer{newRoom, binary.BigEndian.Uint64(sum[:])}
	}
	return offer{}
}

// Route is a front's hook: see server.Config.
func (f *Fleet) Route(who server.Applicant) (netip.AddrPort, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	who.Name = cmp.Or(who.Name, "Player")
	var best offer
	var chosen *member
	up, hidden := false, false
	fromInternet := hosts.Introduced(who.Addr) || !f.computer.IsLocal(who.Addr.Addr())
	for _, m := range f.members {
		if m.status != nil && fromInternet && !hosts.IsPublic(m.addr.Addr()) {
			hidden = true // the internet could not reach that address, and is not to learn it
			continue
		}
		up = up || m.status != nil && !m.status.Draining
		o := m.offer(who)
		if o.rank == nothing {
			continue
		}
		if chosen == nil || cmp.Or(o.rank-best.rank, cmp.Compare(o.weight, best.weight), chosen.addr.Compare(m.addr)) > 0 {
			best, chosen = o, m
		}
	}
	b := booking{
		name: who.Name, room: who.Room, host: hosts.Of(who.Addr.Addr()),
		opens: best.rank == newRoom, until: time.Now().Add(bookingTime),
	}
	switch {
	case chosen == nil && !up && hidden:
		f.privateWarnings.Do(func() {
			f.log.Warn("a player from the internet was refused: list the members by their public game addresses", "addr", who.Addr)
		})
		return netip.AddrPort{}, server.Refusal("none of its servers takes players from the internet")
	case chosen == nil && !up:
		return netip.AddrPort{}, server.Refusal("none of its servers takes players just now, so try again in a moment")
	case chosen == nil || best.rank == fullRoom:
		return netip.AddrPort{}, core.ErrFull
	case best.rank == idleSeat || best.rank == namedIdleSeat: // it takes no free seat, so there is nothing to book
	case best.rank == ownSeat:
		rank := chosen.offerNew(who).rank
		if rank == nothing || rank == fullRoom {
			chosen.claims = append(chosen.claims, b)
		}
	case (b.opens || !who.Spectator) && f.mayBook(b):
		b.namesakes = chosen.status.count(who.Name)
		for _, other := range chosen.sent {
			if other.name == who.Name {
				b.namesakes = max(b.namesakes, other.namesakes+1)
			}
		}
		chosen.sent = append(chosen.sent, b)
	}
	return chosen.addr, nil
}

func (f *Fleet) mayBook(b booking) bool {
	bookings, openings := 0, 0
	for _, m := range f.members {
		for _, other := range m.sent {
			if other.host == b.host {
				bookings++
				if other.opens {
					openings++
				}
			}
		}
	}
	return bookings < maxBookingsPerHost && (!b.opens || openings < maxOpeningsPerHost)
}
