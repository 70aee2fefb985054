package menu

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// Arrive returns the first screen of a page, which follows from its link. The env must have a Page.
func (m *Menus) Arrive() screen.Screen {
	env := m.env
	p := env.Page
	env.Client.Log.Info("arrived", "link", p.Link.On(p.Address()))
	link := p.Link
	venue, wasPlaying := env.Reloaded()
	switch {
	case link.Round != "" || link.Rounds:
		return m.roundsPage(link)
	case p.Server == nil:
		return env.Go.Menu()
	case wasPlaying:
		return env.Go.Join(venue)
	case link.Watch && !p.Server.Password:
		return env.Go.Join(m.guestForm().venue)
	}
	return m.guestForm()
}

func serverName(p *tab.Page) string {
	return cmp.Or(strings.TrimSpace(fmt.Sprintf("%.32s", p.Server.Name)), p.Host())
}

// guestPage asks a page's player who they are, before they join its server.
type guestPage struct {
	page
	venue       screen.Venue
	name, fault string
	locked      bool
}

func (m *Menus) guestForm() *guestPage {
	env := m.env
	p := env.Page
	venue := screen.Venue{Address: p.Host(), Room: p.Link.Room, Spectate: p.Link.Watch || p.Phone, Password: p.Password()}
	g := &guestPage{page: m.page(), venue: venue, name: env.Settings.Name, locked: p.Server.Password}
	if g.locked && venue.Spectate {
		g.Focus = passwordRow
	}
	return g
}

// guestPassword returns the form after a password has not worked.
func (m *Menus) guestPassword(v screen.Venue, fault string) *guestPage {
	g := m.guestForm()
	g.venue = v
	g.fault = fault
	g.locked = true
	g.Focus = passwordRow
	g.Selected = true
	return g
}

func (g *guestPage) Update(env *screen.Env) screen.Screen {
	joinLabel, otherLabel := "Join", "Only watch"
	if g.venue.Spectate {
		joinLabel, otherLabel = "Watch", "Play instead"
		if env.OnPhone() {
			otherLabel += ", with a gamepad"
		}
	}
	rows := 4 + faultRows(g.fault)
	if g.locked {
		rows++
	}
	var join, other, back bool
	g.card(env, "Join "+serverName(env.Page), g.note(), 520, rows, func() {
		join = g.Text("Name", &g.name, screen.DefaultName, core.MaxNameLength)
		if g.locked {
			join = g.Secret("Password", &g.venue.Password, "ask the host", passwords.MaxLength) || join
		}
		g.Fault(g.fault)
		join = g.Button(joinLabel) || join
		other = g.Button(otherLabel)
		back = g.Button("Replays, the lab and settings")
	})
	switch {
	case back || env.Escaped():
		return env.Go.Menu()
	case !join && !other:
		return g
	case passwords.Normalize(g.venue.Password) == "" && env.Page.Server.Password:
		g.fault = "This game needs a password."
		g.Focus = passwordRow
		return g
	}
	if other {
		g.venue.Spectate = !g.venue.Spectate
	}
	env.Change(func(s *settings.Settings) { s.Name = core.CleanName(g.name) })
	return env.Go.Join(g.venue)
}

func (g *guestPage) note() string {
	switch {
	case g.venue.Room != "":
		return "This link leads to the room " + core.CleanName(g.venue.Room) + "."
	case g.venue.Spectate:
		return "You are about to watch the match in this browser."
	}
	return "You are about to play in this browser, with whoever else is in the match."
}
