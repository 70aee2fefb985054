package play

import (
	"cmp"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// sheet is what lies over the match.
type sheet interface {
	// show runs a frame of it. area is what the overlay's panels leave.
	show(env *screen.Env, m *Match, area paint.Rect)
}

// sheets is the sheet that lies over the match, and the way back from it.
type sheets struct {
	top        sheet      // nil while nothing lies over the match
	menuBehind *menuSheet // the page that led to the top sheet, if one did
}

// open lays a sheet in the place of any other. A nil sheet changes nothing.
func (s *sheets) open(next sheet) {
	if next != nil {
		s.top = next
	}
}

func (s *sheets) openMenu() {
	s.top = cmp.Or(s.menuBehind, &menuSheet{})
	s.menuBehind = nil
}

func (s *sheets) close() { *s = sheets{} }

// escape opens the menu, goes back to it from one of its lists, or returns to play.
func (s *sheets) escape(env *screen.Env) {
	switch top := s.top.(type) {
	case nil, ownSheet, *peopleSheet:
		s.openMenu()
		return
	case *menuSheet:
		s.close()
		if top.front != nil {
			s.top = top.front
		}
	default:
		s.close()
	}
	env.SwallowPads()
}

// show runs a frame of the top sheet. Fingers have no Esc, so they get a button in the corner that does what it does.
func (s *sheets) show(env *screen.Env, m *Match, area paint.Rect) {
	ui := &env.UI
	if !ui.ByTouch {
		s.top.show(env, m, area)
		return
	}
	corner := paint.Rect{X: ui.Bounds().W - widget.FingerSize - 4, Y: 4, W: widget.FingerSize, H: widget.FingerSize}
	env.Strip = paint.Rect{X: 4, Y: 4, W: corner.X - 8, H: 30} // over the title, and no row
	closed := ui.Clicked(corner)
	if closed {
		ui.Input.Keys = append(ui.Input.Keys, ebiten.KeyEscape)
	}
	s.top.show(env, m, area)
	if closed && env.Escaped() { // the sheet had no use for it
		s.escape(env)
	}
	const arm = 6
	middle := corner.Centre()
	ui.Layer()
	ui.Disc(middle, 17, paint.Edge)
	ui.Line(middle.Add(-arm, -arm), middle.Add(arm, arm), 2, paint.Bright)
	ui.Line(middle.Add(-arm, arm), middle.Add(arm, -arm), 2, paint.Bright)
}

// OpenMenu lays the menu over the match, in the place of any other sheet. It opens on the page that led to that sheet.
func (m *Match) OpenMenu() { m.sheets.openMenu() }

// Open lays a sheet of the game's own over the match. show is called on each frame, until Esc returns to the menu or the
// game calls OpenMenu or Resume.
func (m *Match) Open(show func(env *screen.Env)) { m.sheets.open(ownSheet(show)) }

// Resume takes any sheet away. The gamepad's button that did so does nothing in the game.
func (m *Match) Resume(env *screen.Env) {
	m.sheets.close()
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
