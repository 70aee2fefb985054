package match

import (
	"slices"
	"strings"
	"sync"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file knows who is on a server and who lately was, and finds them by name.

const (
	maxVisitors = 256
	// rollCallTicks is how often a room looks at who is in it.
	rollCallTicks = game.TickRate / 2
)

// Person is a player, a bot or a spectator.
type Person struct {
	netcode.Member
	Room string
	Seat schema.Seat // zero for a spectator
	Bot  bool
}

// visitors remembers the latest people to have come or gone, so that they can be banned when they are no longer here.
type visitors struct {
	computer hosts.Computer // that the server runs on

	mu     sync.Mutex
	latest []Person // oldest first
}

func (v *visitors) note(who Person) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.latest = slices.DeleteFunc(v.latest, who.sharesNameAndAddress)
	v.latest = append(v.latest, who)
	if len(v.latest) > maxVisitors {
		v.latest = slices.Delete(v.latest, 0, 1)
	}
}

// list returns them, the latest first.
func (v *visitors) list() []Person {
	v.mu.Lock()
	defer v.mu.Unlock()
	people := slices.Clone(v.latest)
	slices.Reverse(people)
	return people
}

func (p Person) sharesNameAndAddress(other Person) bool {
	return p.Name == other.Name && p.Addr.Addr() == other.Addr.Addr()
}

// people returns everyone in the room.
func (h *host) people() []Person {
	var people []Person
	for _, p := range h.room.Players() {
		member, _ := h.room.Member(p.Seat)
		people = append(people, Person{Member: member, Room: h.room.Name(), Seat: p.Seat, Bot: p.Bot})
	}
	for _, member := range h.room.Spectators() {
		people = append(people, Person{Member: member, Room: h.room.Name()})
	}
	return people
}

// noteVisitors remembers who has come or gone since it was last called.
func (h *host) noteVisitors() {
	present := slices.DeleteFunc(h.people(), func(p Person) bool { return p.Bot })
	for _, who := range slices.Concat(h.present, present) {
		if !slices.Contains(h.present, who) || !slices.Contains(present, who) {
			h.venue.visitors.note(who)
		}
	}
	h.present = present
}

// rollCall follows each tick. It removes whoever is here in spite of a ban: one that was written into the file, or came
// while they were at the door, or is on an address that they have resumed from.
func (h *host) rollCall() {
	if h.room.CurrentTick()%rollCallTicks != 0 {
		return
	}
	h.noteVisitors()
	h.venue.bans.poll()
	for _, who := range h.present {
		addr := who.Addr.Addr()
		if h.venue.bans.keepsOut(addr) && !h.venue.visitors.computer.Has(addr) {
			h.remove(who, bannedFarewell)
		}
	}
}

// remove kicks a person out, if they are still in the room.
func (h *host) remove(who Person, why string) {
	if who.Seat == 0 {
		h.room.KickSpectators(func(other netcode.Member) bool { return other == who.Member }, why)
	} else {
		_ = h.room.Kick(who.Seat, why) // it fails only if they have left
	}
}

// named returns the people whom NAME or ROOM/NAME means. A name that is spelt as typed comes before one that only looks so.
func named(people []Person, text string) []Person {
	for _, same := range []func(a, b string) bool{strings.EqualFold, netcode.SameName} {
		var plain, inRoom []Person
		for _, who := range people {
			if same(who.Name, text) {
				plain = append(plain, who)
			}
			for i, r := range text {
				if r == '/' && same(who.Room, text[:i]) && same(who.Name, text[i+1:]) {
					inRoom = append(inRoom, who)
				}
			}
		}
		if len(plain) > 0 {
			return plain
		}
		if len(inRoom) > 0 {
			return inRoom
		}
	}
	return nil
}

// Register is whom a server's host can act on.
type Register struct {
	Present  []Person // without the bots
	Gone     []Person // who were lately here and are not banned, the latest first
	Bans     []Ban
	Faults   []string       // of the file of bans
	Computer hosts.Computer // that the server runs on
}

// ReadRegister returns that of a server from [Host]. It is empty unless a room is open.
func ReadRegister(server *netcode.Listener) Register {
	var r Register
	var v *venue
	server.Visit(func(rules netcode.Rules) {
		h := hostOf(rules)
		h.noteVisitors()
		r.Present = append(r.Present, h.present...)
		v = h.venue
	})
	if v == nil {
		return r
	}
	v.bans.refresh()
	table := v.bans.current.Load()
	r.Computer = v.visitors.computer
	r.Bans = slices.Clone(table.bans)
	r.Faults = slices.Clone(table.faults)
	for _, who := range v.visitors.list() {
		if !slices.ContainsFunc(r.Present, who.sharesNameAndAddress) && !v.bans.keepsOut(who.Addr.Addr()) {
			r.Gone = append(r.Gone, who)
		}
	}
	return r
}
