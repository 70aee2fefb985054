package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/session"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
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
		p.menu.chooser = screen.NewChooser(env, venue.Match)
	}
	c := p.menu.chooser
	c.Sheet(env, f, "Mode, map and bots", "Another mode or map starts at once, with everyone still here. A round's length holds from the next one on.", 8, func() {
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
func (p *Screen) apply(env *screen.Env, c *screen.Chooser) bool {
	venue := &p.session.Venue
	orders := [][]string{{"bots", strconv.Itoa(c.Bots)}, {"skill", c.Skill}, {"round", words.Either(c.Minutes > 0, c.Round().String(), "usual")}}
	if venue.Hosted {
		orders = append(orders, []string{"delay", session.SpectatorDelay(c.Match).String()})
	}
	if c.Modes != venue.Match.Modes || c.Map != venue.Match.Map {
		orders = append(orders, []string{"rotate", c.Modes, c.Map})
	}
	if c.Load(); c.Err != nil || slices.ContainsFunc(orders, func(o []string) bool { return !p.order(env, o...) }) {
		return false
	}
	venue.Match = c.Match
	env.Change(func(s *settings.Settings) { *words.Either(venue.Hosted, &s.Host, &s.Solo) = c.Match })
	return true
}

// playerList is what the sheet of players shows. Only the host knows addresses, spectators, who has left, and the bans.
type playerList struct {
	match.Register
	readAt time.Time
}

// readPlayers returns everyone but this player.
func (p *Screen) readPlayers(now time.Time) playerList {
	list := playerList{readAt: now}
	last := p.history.Last()
	if p.session.Server != nil {
		list.Register = match.ReadRegister(p.session.Server)
	} else {
		for _, who := range last.Players {
			list.Present = append(list.Present, match.Person{Member: netcode.Member{Name: who.Name}, Seat: who.Seat, Bot: who.Bot})
		}
	}
	list.Present = slices.DeleteFunc(list.Present, func(who match.Person) bool { return who.Bot || who.Seat == last.Status.Seat })
	// Nothing more can be done about someone who has left from the host's own computer.
	list.Gone = slices.DeleteFunc(list.Gone, func(who match.Person) bool { return list.Computer.Has(who.Addr.Addr()) })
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
	note := words.Either(len(m.players.Present) == 0, "No other people are here.", "")
	if faults := m.players.Faults; len(faults) > 0 {
		note = strings.TrimSpace(fmt.Sprintf("%s Mend bans.txt, %s.", note, faults[0]))
	}
	people := slices.Concat(m.players.Present, m.players.Gone)
	screen.Sheet(env, &m.Form, "Players", note, 460, len(people)+len(m.players.Bans)+1, func() {
		for i, who := range people {
			if m.Command(who.Name, words.Either(i < len(m.players.Present), p.describe(who), "has left")) {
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
			p.sheet, m.Focus = menuSheet, 0
		}
	})
}

func (p *Screen) describe(who match.Person) string {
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

func (p *Screen) showPerson(env *screen.Env, who match.Person) {
	type choice struct {
		label string
		shown bool
		do    func()
	}
	f := &p.menu.Form
	hosting := p.session.Server != nil
	here := slices.Contains(p.menu.players.Present, who)
	seated := here && who.Seat != 0
	muted := p.chat.muted[who.Name]
	atHome := hosting && p.menu.players.Computer.Has(who.Addr.Addr())
	note := words.Either(atHome, "They are on this computer, which cannot be banned.", "")
	banned := words.Either(here, who.Name, who.Addr.String()) // someone else may have the name by now
	choices := slices.DeleteFunc([]choice{
		{words.Either(muted, "Show their chat again", "Mute their chat"), seated, func() { p.chat.muted[who.Name] = !muted }},
		{"Move to the other side", hosting && seated && p.live.Round.Mode.HasTeams(), func() { p.order(env, "move", who.Name) }},
		{"Kick", hosting && here, func() { p.moderate(env, "kick", who.Name) }},
		{"Ban", hosting && !atHome, func() { p.moderate(env, "ban", banned) }},
		{"Back", true, func() {}},
	}, func(c choice) bool { return !c.shown })
	done := false
	screen.Sheet(env, f, who.Name, note, 460, len(choices), func() {
		for _, c := range choices {
			if f.Button(c.label) {
				c.do()
				done = true
			}
		}
	})
	if done {
		p.open(playersSheet)
	}
}
