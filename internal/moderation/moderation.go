// Package moderation lets a server's host remove people and keep them out. It holds the bans and their file, remembers who
// was lately here, and carries out the orders kick, ban, unban and bans. It knows nothing of any game.
package moderation

import (
	"log/slog"
	"slices"

	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/server"
)

// Moderator is the moderation of one server. It is safe for concurrent use.
type Moderator struct {
	computer hosts.Computer // that the server runs on
	bans     banList
	visitors visitors
}

// New reads the bans in a file, which need not exist. With an empty name, bans last until the server stops. log may be nil.
func New(banFile string, log *slog.Logger) (*Moderator, error) {
	m := &Moderator{computer: hosts.ThisComputer()}
	if err := m.bans.open(banFile, log); err != nil {
		return nil, err
	}
	return m, nil
}

// Bar returns why someone may not join, or "". Unless the file has changed, Bar takes no lock, and its cost does not grow
// with the list.
func (m *Moderator) Bar(who server.Applicant) string {
	m.bans.refresh()
	if m.bans.keepsOut(who.Addr.Addr()) {
		return "you are banned from it"
	}
	return ""
}

// Rooms calls visit with the roster of each room, at a time when the room's rules could run.
type Rooms func(visit func(*Roster))

// present returns everyone on the server, bots included.
func (rooms Rooms) present() []Person {
	var people []Person
	rooms(func(r *Roster) {
		r.Note()
		people = append(people, r.people()...)
	})
	return people
}

// Find returns the one person or bot on the server whom NAME or ROOM/NAME means.
func (rooms Rooms) Find(name string) (Person, error) {
	return only(named(rooms.present(), name), name)
}

// remove kicks out every person of whom which reports true, and returns their names.
func (rooms Rooms) remove(which func(Person) bool, why string) []string {
	var names []string
	rooms(func(r *Roster) {
		for _, who := range r.people() {
			if !who.Bot && which(who) {
				r.remove(who, why)
				names = append(names, who.Name)
			}
		}
	})
	return names
}

// Register is whom a server's host can act on.
type Register struct {
	Present  []Person // without the bots
	Gone     []Person // who were lately here and are not banned, the latest first
	Bans     []Ban
	Faults   []string       // of the file of bans
	Computer hosts.Computer // that the server runs on
}

// Register returns the server's register. It is empty unless a room is open.
func (rooms Rooms) Register() Register {
	var register Register
	var m *Moderator
	rooms(func(r *Roster) {
		r.Note()
		register.Present = append(register.Present, r.present...)
		m = r.moderator
	})
	if m == nil {
		return register
	}
	m.bans.refresh()
	table := m.bans.current.Load()
	register.Computer = m.computer
	register.Bans = slices.Clone(table.bans)
	register.Faults = slices.Clone(table.faults)
	for _, who := range m.visitors.list() {
		if !slices.ContainsFunc(register.Present, who.sharesNameAndAddress) && !m.bans.keepsOut(who.Addr.Addr()) {
			register.Gone = append(register.Gone, who)
		}
	}
	return register
}
