package moderation

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// This file remembers who was lately on a server, and finds people by name.

const maxVisitors = 256

// Person is a player, a bot or a spectator.
type Person struct {
	server.Member
	Room string
	Seat schema.Seat // zero for a spectator
	Bot  bool
}

// visitors remembers the latest people to have come or gone, so that they can be banned when they are no longer here.
type visitors struct {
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

// named returns the people whom NAME or ROOM/NAME means. A name that is spelt as typed comes before one that only looks so.
func named(people []Person, text string) []Person {
	for _, same := range []func(a, b string) bool{strings.EqualFold, server.SameName} {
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

// isAt reports whether two readings are of one place on the server, whose holder may have resumed between them.
func (p Person) isAt(other Person) bool {
	return p.Room == other.Room && p.Seat == other.Seat && p.Name == other.Name
}

// only returns the one person who was found for a name.
func only(found []Person, name string) (Person, error) {
	switch len(found) {
	case 0:
		return Person{}, fmt.Errorf("nobody here is called %.40q", name)
	case 1:
		return found[0], nil
	}
	var choices []string
	for _, who := range found {
		choices = append(choices, who.Room+"/"+who.Name)
	}
	return Person{}, fmt.Errorf("%d people are called %.40q: write ROOM/NAME, one of %s", len(found), name, inWords(choices))
}
