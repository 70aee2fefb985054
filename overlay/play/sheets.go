package play

import (
	"cmp"
	"fmt"

	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// sheet is what lies over the match.
type sheet interface {
	// show runs a frame of it. area is what the overlay's panels leave.
	show(env *screen.Env, m *Match, area paint.Rect)
}

// OpenMenu lays the menu over the match, in the place of any other sheet. It opens on the page that led to that sheet.
func (m *Match) OpenMenu() {
	m.sheet = cmp.Or(m.menuBehind, &menuSheet{})
	m.menuBehind = nil
}

// Open lays a sheet of the game's own over the match. show is called on each frame, until Esc returns to the menu or the
// game calls OpenMenu or Resume.
func (m *Match) Open(show func(env *screen.Env)) { m.sheet = ownSheet(show) }

// Resume takes any sheet away. The gamepad's button that did so does nothing in the game.
func (m *Match) Resume(env *screen.Env) {
	m.sheet = nil
	m.menuBehind = nil
	env.SwallowPads()
}

type ownSheet func(env *screen.Env)

func (s ownSheet) show(env *screen.Env, _ *Match, _ paint.Rect) { s(env) }

type helpSheet struct{}

func (helpSheet) show(env *screen.Env, m *Match, area paint.Rect) {
	if m.config.Help != nil {
		m.config.Help(env, area)
	} else {
		menu.HowToPlay(env, area)
	}
	if env.UI.Clicked(env.UI.Bounds()) {
		m.Resume(env)
	}
}

type settingsSheet struct{ menu.SettingsSheet }

func (s *settingsSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	if done := s.Update(env); done {
		m.OpenMenu()
	}
}

// leaveSheet asks a host whether to end the match for their friends.
type leaveSheet struct {
	form.Form
	quitting bool // the window was closed, rather than the match left
}

func (s *leaveSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	others := "the other player"
	if m.friends() != 1 {
		others = fmt.Sprintf("the %d other players", m.friends())
	}
	note := "You are the host, so leaving ends the match for " + others + "."
	screen.Sheet(env, &s.Form, "End the match for everyone?", note, 440, 2, func() {
		if s.Button("Keep playing") {
			m.Resume(env)
		}
		if s.Button("End the match") {
			m.exit = env.Go.Menu
			if s.quitting {
				m.exit = func() screen.Screen { return nil }
			}
		}
	})
}

// friends returns how many other people are in a match that this process hosts.
func (m *Match) friends() (n int) {
	f := m.History.Last()
	for _, who := range f.Players {
		if m.Session.Venue.Hosted && !who.Bot && !f.Status.IsLocal(who.Seat) {
			n++
		}
	}
	return n
}
