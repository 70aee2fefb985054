package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/chooser"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/session"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/screen"
)

// order has the server in this process do something, and reports whether it did.
func (p *Screen) order(env *screen.Env, order ...string) bool {
	_, err := p.session.Server.Obey(order...)
	env.Toasts.Tell("", err)
	return err == nil
}

// showMatch lets the host change what is played.
func (p *Screen) showMatch(env *screen.Env) {
	venue, f := &p.session.Venue, &p.menu.Form
	if p.menu.chooser == nil {
		p.menu.chooser = chooser.New(env, venue.Match.(prefs.Match))
	}
	c := p.menu.chooser
	const note = "Another mode or map starts at once, with everyone still here. A round's length holds from the next one on."
	c.Sheet(env, f, "Mode, map and bots", note, 8, func() {
		c.Rows(f)
		c.HostRows(f, venue.Hosted)
		if f.Button("Apply") && p.apply(env, c) {
			p.sheet = noSheet
		}
		if f.Button("Back") {
			p.open(menuSheet)
		}
	})
}

// apply gives the orders for what has been chosen, and saves that for the next match.
func (p *Screen) apply(env *screen.Env, c *chooser.Chooser) bool {
	c.Load()
	if c.Err != nil {
		return false
	}
	venue := &p.session.Venue
	round := "usual"
	if c.Minutes > 0 {
		round = c.Round().String()
	}
	orders := [][]string{{"bots", strconv.Itoa(c.Bots)}, {"skill", c.Skill}, {"round", round}}
	if venue.Hosted {
		orders = append(orders, []string{"delay", session.SpectatorDelay(c.Match).String()})
	}
	playing := venue.Match.(prefs.Match)
	if c.Modes != playing.Modes || c.Map != playing.Map {
		orders = append(orders, []string{"rotate", c.Modes, c.Map})
	}
	for _, order := range orders {
		if !p.order(env, order...) {
			return false
		}
	}
	venue.Match = c.Match
	prefs.Change(env, func(s *prefs.Prefs) {
		if venue.Hosted {
			s.Host = c.Match
		} else {
			s.Solo = c.Match
		}
	})
	return true
}

// playerList is what the sheet of players shows. Only the host knows addresses, spectators, who has left, and the bans.
type playerList struct {
	host.Register
	readAt time.Time
}

// readPlayers returns everyone but this player.
func (p *Screen) readPlayers(now time.Time) playerList {
	list := playerList{readAt: now}
	last := p.history.Last()
	if p.session.Server != nil {
		list.Register = p.session.Server.Register()
	} else {
		for _, who := range last.Players {
			list.Present = append(list.Present, host.Person{Member: netcode.Member{Name: who.Name}, Seat: who.Seat, Bot: who.Bot})
		}
	}
	list.Present = slices.DeleteFunc(list.Present, func(who host.Person) bool { return who.Bot || who.Seat == last.Status.Seat })
	// Nothing more can be done about someone who has left from the host's own computer.
	list.Gone = slices.DeleteFunc(list.Gone, func(who host.Person) bool { return list.Computer.Has(who.Addr.Addr()) })
	return list
}

// showPlayers lists everyone else, and then what can be done about the one who is chosen.
func (p *Screen) showPlayers(env *screen.Env) {
	const staleAfter = 250 * time.Millisecond
	m := p.menu
	if m.person != nil {
		p.showPerson(env, *m.person)
		return
	}
	if env.Now.Sub(m.players.readAt) >= staleAfter {
		m.players = p.readPlayers(env.Now)
	}
	note := ""
	if len(m.players.Present) == 0 {
		note = "No other people are here."
	}
	if faults := m.players.Faults; len(faults) > 0 {
		note = strings.TrimSpace(fmt.Sprintf("%s Mend bans.txt, %s.", note, faults[0]))
	}
	people := slices.Concat(m.players.Present, m.players.Gone)
	screen.Sheet(env, &m.Form, "Players", note, 460, len(people)+len(m.players.Bans)+1, func() {
		for i, who := range people {
			state := "has left"
			if i < len(m.players.Present) {
				state = p.describe(who)
			}
			if m.Command(who.Name, state) {
				m.person = &who
				m.Focus = 0
			}
		}
		for _, ban := range m.players.Bans {
			address := ban.From.String()
			if m.Command("Lift the ban on "+cmp.Or(ban.Name, "this address"), address) {
				p.moderate(env, "unban", address)
			}
		}
		if m.Button("Back") {
			p.open(menuSheet)
		}
	})
}

func (p *Screen) describe(who host.Person) string {
	switch {
	case p.chat.muted[who.Name]:
		return "muted"
	case who.Seat == 0:
		return "watching"
	}
	return p.live.Score(who.Seat).Team.String()
}

// moderate gives an order about people, shows its answer, and lists the players afresh.
func (p *Screen) moderate(env *screen.Env, order ...string) {
	env.Toasts.Tell(p.session.Server.Obey(order...))
	p.open(playersSheet)
}

// showPerson offers what can be done about one person.
func (p *Screen) showPerson(env *screen.Env, who host.Person) {
	var entries []menuEntry
	add := func(label string, do func()) { entries = append(entries, menuEntry{label: label, do: do}) }
	hosting := p.session.Server != nil
	here := slices.Contains(p.menu.players.Present, who)
	seated := here && who.Seat != 0

	if seated && p.chat.muted[who.Name] {
		add("Show their chat again", func() { p.chat.muted[who.Name] = false })
	} else if seated {
		add("Mute their chat", func() { p.chat.muted[who.Name] = true })
	}
	if hosting && seated && p.live.Round.Mode.HasTeams() {
		add("Move to the other side", func() { p.order(env, "move", who.Name) })
	}
	if hosting && here {
		add("Kick", func() { p.moderate(env, "kick", who.Name) })
	}
	note := ""
	switch {
	case hosting && p.menu.players.Computer.Has(who.Addr.Addr()):
		note = "They are on this computer, which cannot be banned."
	case hosting && here:
		add("Ban", func() { p.moderate(env, "ban", who.Name) })
	case hosting: // someone else may have the name by now
		add("Ban", func() { p.moderate(env, "ban", who.Addr.String()) })
	}
	add("Back", func() {})

	f := &p.menu.Form
	screen.Sheet(env, f, who.Name, note, 460, len(entries), func() {
		for _, e := range entries {
			if f.Button(e.label) {
				e.do()
				p.open(playersSheet)
			}
		}
	})
}
