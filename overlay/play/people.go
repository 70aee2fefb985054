package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// People is what a game adds to the sheet of players. The zero value adds nothing.
type People struct {
	// Verbs returns what the game's entries can do, for the menu's note: "mute", for instance.
	Verbs func(hosting bool) []string
	// Describe returns a few words to show beside the name of someone who has a seat.
	Describe func(who host.Person) string
	// Entries returns what can be done about someone who has a seat, beside a kick and a ban.
	Entries func(env *screen.Env, who host.Person) []Entry
}

// note says what the sheet is for.
func (p People) note(hosting bool) string {
	var verbs []string
	if p.Verbs != nil {
		verbs = p.Verbs(hosting)
	}
	if hosting {
		verbs = append(verbs, "kick or ban")
	}
	return strings.Join(verbs, ", ")
}

// peopleSheet lists everyone else, and then what can be done about the one who is chosen. Only the host knows addresses,
// spectators, who has left, and the bans.
type peopleSheet struct {
	form.Form
	register host.Register
	readAt   time.Time
	chosen   *host.Person
}

// others returns everyone but those at this screen and the bots.
func others(m *Match) (r host.Register) {
	last := m.History.Last()
	if m.Session.Server != nil {
		r = m.Session.Server.Register()
	} else {
		for _, who := range last.Players {
			r.Present = append(r.Present, host.Person{Member: server.Member{Name: who.Name}, Seat: who.Seat, Bot: who.Bot})
		}
	}
	r.Present = slices.DeleteFunc(r.Present, func(who host.Person) bool {
		return who.Bot || who.Seat == last.Status.Seat || last.Status.IsLocal(who.Seat)
	})
	// Nothing more can be done about someone who has left from the host's own computer.
	r.Gone = slices.DeleteFunc(r.Gone, func(who host.Person) bool { return r.Computer.Runs(who.Addr) })
	return r
}

func (s *peopleSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	const staleAfter = 250 * time.Millisecond
	if s.chosen != nil {
		s.showPerson(env, m, *s.chosen)
		return
	}
	if env.Now.Sub(s.readAt) >= staleAfter {
		s.register = others(m)
		s.readAt = env.Now
	}
	r := &s.register
	note := ""
	if len(r.Present) == 0 {
		note = "No other people are here."
	}
	if len(r.Faults) > 0 {
		note = strings.TrimSpace(fmt.Sprintf("%s Mend bans.txt, %s.", note, r.Faults[0]))
	}
	people := slices.Concat(r.Present, r.Gone)
	screen.Sheet(env, &s.Form, "Players", note, 460, len(people)+len(r.Bans)+1, func() {
		for i, who := range people {
			state := "has left"
			if i < len(r.Present) {
				state = m.config.People.describe(who)
			}
			if s.Command(paint.Isolate(who.Name), state) {
				s.chosen = &who
				s.Focus = 0
			}
		}
		for _, ban := range r.Bans {
			address := ban.From.String()
			if s.Command("Lift the ban on "+cmp.Or(ban.Name, "this address"), address) {
				moderate(env, m, "unban", address)
			}
		}
		if s.Button("Back") {
			m.OpenMenu()
		}
	})
}

func (p People) describe(who host.Person) string {
	switch {
	case who.Seat == 0:
		return "watching"
	case p.Describe != nil:
		return p.Describe(who)
	}
	return ""
}

// moderate gives an order about people, shows its answer, and lists the players afresh.
func moderate(env *screen.Env, m *Match, order ...string) {
	env.Toasts.Tell(m.Session.Server.Obey(order...))
	m.sheets.open(&peopleSheet{})
}

// showPerson offers what can be done about one person.
func (s *peopleSheet) showPerson(env *screen.Env, m *Match, who host.Person) {
	var entries []Entry
	add := func(label string, do func()) { entries = append(entries, Entry{Label: label, Do: do}) }
	hosting := m.Session.Server != nil
	here := slices.Contains(s.register.Present, who)

	if own := m.config.People.Entries; own != nil && here && who.Seat != 0 {
		entries = own(env, who)
	}
	if hosting && here {
		add("Kick", func() { moderate(env, m, "kick", who.Name) })
	}
	note := ""
	switch {
	case hosting && s.register.Computer.Runs(who.Addr):
		note = "They are on this computer, which cannot be banned."
	case hosting && here:
		add("Ban", func() { moderate(env, m, "ban", who.Name) })
	case hosting: // someone else may have the name by now
		add("Ban", func() { moderate(env, m, "ban", who.Addr.String()) })
	}
	add("Back", func() {})

	screen.Sheet(env, &s.Form, paint.Isolate(who.Name), note, 460, len(entries), func() {
		for _, e := range entries {
			if s.Button(e.Label) {
				e.Do()
				m.sheets.open(&peopleSheet{})
			}
		}
	})
}
