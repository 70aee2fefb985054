package moderation

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/server"
)

// rollCallTicks is how often a roster looks at who is in its room.
const rollCallTicks = 30

// Roster follows who is in one room. Its methods are for the room's rules.
type Roster struct {
	moderator *Moderator
	room      *server.Room
	present   []Person // as of the last Note, without the bots
	// spared are people on the server's own computer who stay although its address is banned. The ban was on another person
	// there, or they were let in regardless, as a host who plays is.
	spared []Person
}

// NewRoster returns the roster of a room that has just opened.
func (m *Moderator) NewRoster(room *server.Room) *Roster { return &Roster{moderator: m, room: room} }

// Tick follows each tick. It removes whoever is here in spite of a ban: one that was written into the file, or came
// during their handshake, or is on an address that they have resumed from.
func (r *Roster) Tick() {
	if r.room.CurrentTick()%rollCallTicks != 0 {
		return
	}
	r.Note()
	bans := &r.moderator.bans
	bans.poll()
	for _, who := range r.present {
		if bans.keepsOut(who.Addr.Addr()) && !slices.Contains(r.spared, who) {
			r.remove(who, bannedFarewell)
		}
	}
}

// Note remembers who has come or gone since the last call. The rules call it as someone leaves.
func (r *Roster) Note() {
	m := r.moderator
	present := slices.DeleteFunc(r.people(), func(p Person) bool { return p.Bot })
	for _, who := range r.present {
		if !slices.Contains(present, who) {
			m.visitors.note(who)
		}
	}
	for _, who := range present {
		if slices.Contains(r.present, who) {
			continue
		}
		m.visitors.note(who)
		if m.computer.Runs(who.Addr) && m.bans.keepsOut(who.Addr.Addr()) {
			r.spared = append(r.spared, who)
		}
	}
	r.present = present
	r.spared = slices.DeleteFunc(r.spared, func(who Person) bool { return !slices.Contains(present, who) })
}

// spareHost lets everyone who is now here from the server's own computer stay, whatever is banned.
func (r *Roster) spareHost() {
	r.Note()
	r.spared = slices.DeleteFunc(slices.Clone(r.present), func(who Person) bool {
		return !r.moderator.computer.Runs(who.Addr)
	})
}

// people returns everyone in the room.
func (r *Roster) people() []Person {
	var people []Person
	for _, p := range r.room.Players() {
		member, _ := r.room.Member(p.Seat)
		people = append(people, Person{Member: member, Room: r.room.Name(), Seat: p.Seat, Bot: p.Bot})
	}
	for _, member := range r.room.Spectators() {
		people = append(people, Person{Member: member, Room: r.room.Name()})
	}
	return people
}

// remove kicks a person out, if they are still in the room.
func (r *Roster) remove(who Person, why string) {
	if who.Seat == 0 {
		r.room.KickSpectators(func(other server.Member) bool { return other == who.Member }, why)
	} else {
		_ = r.room.Kick(who.Seat, why) // it fails only if they have left
	}
}
