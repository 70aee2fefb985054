package menu

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/session"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/cmd/client/internal/tab"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// Arrive returns the first screen of a page.
func Arrive(env *screen.Env) screen.Screen {
	p := env.Page
	env.Client.Log.Info("arrived", "link", p.Link.On(p.Address()))
	was, playing := session.Reloaded(p)
	switch link := p.Link; {
	case link.Round != "" || link.Rounds:
		return newRoundsPage(env, link)
	case p.Server == nil:
		return New()
	case playing:
		return Join(env, was)
	case link.Watch && !p.Server.Password:
		return Join(env, guestForm(env).venue)
	}
	return guestForm(env)
}

func serverName(p *tab.Page) string {
	return cmp.Or(strings.TrimSpace(fmt.Sprintf("%.32s", p.Server.Name)), p.Host())
}

// guestPage asks a page's player who they are, before they join its server.
type guestPage struct {
	page
	venue       session.Venue
	name, fault string
	locked      bool
}

func guestForm(env *screen.Env) *guestPage {
	p := env.Page
	venue := session.Venue{Address: p.Host(), Room: p.Link.Room, Spectate: p.Link.Watch || p.Phone, Password: p.Password()}
	g := &guestPage{venue: venue, name: env.Settings.Name, locked: p.Server.Password}
	if g.locked && venue.Spectate {
		g.Focus = passwordRow
	}
	return g
}

// guestPassword returns the form after a password has not worked.
func guestPassword(env *screen.Env, v session.Venue, fault string) *guestPage {
	g := guestForm(env)
	g.venue, g.fault, g.locked, g.Focus, g.Selected = v, fault, true, passwordRow, true
	return g
}

func (g *guestPage) Update(env *screen.Env) screen.Screen {
	var join, other, back bool
	watching := g.venue.Spectate
	note := words.Either(watching, "You are about to watch the match in this browser.", "You are about to play in this browser, with whoever else is in the match.")
	if g.venue.Room != "" {
		note = "This link leads to the room " + netcode.CleanName(g.venue.Room) + "."
	}
	g.card(env, "Join "+serverName(env.Page), note, 520, 4+words.Either(g.locked, 1, 0)+min(len(g.fault), 1), func() {
		join = g.Text("Name", &g.name, screen.DefaultName, netcode.MaxNameLength)
		if g.locked {
			join = g.Secret("Password", &g.venue.Password, "ask the host", passwords.MaxLength) || join
		}
		g.Fault(g.fault)
		join = g.Button(words.Either(watching, "Watch", "Join")) || join
		other, back = g.Button(words.Either(watching, words.Either(env.OnPhone(), "Play instead, with a gamepad", "Play instead"), "Only watch")), g.Button("Replays, the lab and settings")
	})
	switch {
	case back || env.Escaped():
		return &menu{}
	case !join && !other:
		return g
	case passwords.Normalize(g.venue.Password) == "" && env.Page.Server.Password:
		g.fault, g.Focus = "This game needs a password.", passwordRow
		return g
	}
	g.venue.Spectate = watching != other
	env.Change(func(s *settings.Settings) { s.Name = netcode.CleanName(g.name) })
	return Join(env, g.venue)
}
