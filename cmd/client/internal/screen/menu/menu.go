// Package menu is the screens outside a match: the main menu, and the pages that it leads to.
package menu

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/chooser"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// menu is the first screen, and where every failure comes back to.
type menu struct {
	page
	help     bool
	solo     *chooser.Chooser
	soloForm form.Form

	failure, reason string
	retry           *screen.Venue // if joining again may work
	full            bool          // that venue had no free seat
}

// New returns the main menu.
func New() screen.Screen { return &menu{} }

// Failed returns the main menu, with the reason why something did not work.
func Failed(env *screen.Env, f screen.Failure) screen.Screen {
	m := &menu{failure: f.What, reason: env.Toasts.Report(f.Err)}
	if f.Retry == nil {
		return m
	}
	venue := *f.Retry
	switch {
	case errors.Is(f.Err, netcode.ErrWrongPassword):
		return retryPassword(env, venue, wrongPassword(venue.Password), true)
	case errors.Is(f.Err, netcode.ErrGuessing):
		return retryPassword(env, venue, m.reason, true)
	case errors.Is(f.Err, netcode.ErrUnproven):
		return retryPassword(env, venue, m.reason, false)
	case errors.Is(f.Err, netcode.ErrRemoved):
		m.Focus = 1 // the player may join again, but that is not their likeliest wish
	}
	m.retry = &venue
	m.full = errors.Is(f.Err, netcode.ErrFull) && !venue.Spectate
	return m
}

// Sizes of the main menu's two cards.
const (
	mainWidth, soloWidth = 420, 380
	cardGap              = 14
	mainPad              = 32
)

var reasonStyle = paint.Plain(15, paint.Bright).Aligned(paint.Middle)

func (m *menu) Update(env *screen.Env) screen.Screen {
	ui := &env.UI
	if m.solo == nil {
		m.solo = chooser.New(env, prefs.Of(env.Settings).Solo)
		m.soloForm.Idle = true
		if env.Page != nil {
			env.Page.Show(weblink.Link{Room: env.Page.Link.Room})
		}
	}
	m.begin(env)
	if m.help {
		render.Help(&ui.Canvas, ui.Bounds(), &env.Keys, env.ByPad)
		m.help = len(ui.Input.Keys) == 0 && !ui.Input.Pressed
		return m
	}
	cards := paint.Around(ui.Bounds().Centre(), mainWidth+cardGap+soloWidth, min(m.height(env), ui.Bounds().H-16))
	// Messages go above the cards, where they cover neither the title nor a row.
	env.Strip = paint.Rect{X: cards.X, Y: 4, W: cards.W, H: min(max(cards.Y-8, 26), 44)}
	if m.showSolo(env, cards.CutRight(soloWidth)) {
		return m.play(env)
	}
	return m.showMain(env, cards.CutLeft(mainWidth))
}

// height returns what the main card needs for its title, its rows and the reason for any failure.
func (m *menu) height(env *screen.Env) float64 {
	rows := 8.0
	if env.Page != nil {
		rows = 6
	}
	if m.retry != nil {
		rows++
	}
	reasonLines := len(reasonStyle.Wrap(m.reason, mainWidth-2*mainPad))
	return 170 + rows*form.Pitch + float64(reasonLines)*reasonStyle.LineHeight()
}

func (m *menu) showMain(env *screen.Env, card paint.Rect) (next screen.Screen) {
	ui := &env.UI
	ui.Panel(card, 14)
	card = card.Inset(mainPad, 18)

	// The name, trailed by its own ghost.
	title := card.CutTop(66)
	ghost := paint.Rect{X: title.X - 5, Y: title.Y + 3, W: title.W, H: title.H}
	ui.TextIn("Hindsight", ghost, paint.Strong(54, paint.Amber.Fade(0.3)).Aligned(paint.Middle))
	ui.TextIn("Hindsight", title, paint.Strong(54, paint.Bright).Aligned(paint.Middle))

	line := card.CutTop(30)
	if m.reason == "" {
		ui.TextIn("A physics arena that shows you its netcode", line, paint.Plain(15, paint.Muted).Aligned(paint.Middle))
	} else {
		ui.TextIn(m.failure, line, paint.Strong(17, paint.Amber).Aligned(paint.Middle))
		ui.Paragraph(m.reason, &card, reasonStyle)
	}
	card.CutTop(14)
	ui.TextIn(env.Keys.Label(controls.Help)+" shows how to play", card.CutBottom(20), hintStyle)
	m.help = env.Pressed(controls.Help) || env.Pad.Pressed(controls.PadY)
	m.Run(ui, card, env.ByPad, func() { next = m.choices(env) })
	if !m.Idle {
		m.soloForm.Idle = true
	}
	return next
}

var hintStyle = paint.Plain(12, paint.Faint).Aligned(paint.Middle)

// showSolo shows the card of what Play will start. The right arrow gives that card the keys, and Esc takes them back.
// It reports whether Enter was pressed on the card.
func (m *menu) showSolo(env *screen.Env, card paint.Rect) (play bool) {
	ui, f := &env.UI, &m.soloForm
	if f.Idle && ui.Key(ebiten.KeyArrowRight) || !f.Idle && env.Escaped() {
		f.Idle = !f.Idle
	}
	play = !f.Idle && ui.Key(ebiten.KeyEnter, ebiten.KeyNumpadEnter)
	ui.Panel(card, 14)
	card = card.Inset(22, 18)
	ui.TextIn("Against bots", card.CutTop(40), paint.Strong(20, paint.Bright).Aligned(paint.Middle))
	hint := "Enter plays, and Esc goes back"
	if f.Idle {
		hint = "→ changes these"
	}
	ui.TextIn(hint, card.CutBottom(20), hintStyle)
	rows := card.CutBottom(3*form.Pitch + 8)
	m.solo.Preview(&ui.Canvas, card.Inset(0, max((card.H-0.55*card.W)/2-30, 0)))
	f.Run(ui, rows, env.ByPad, func() { m.solo.Rows(f) })
	m.Idle = !f.Idle
	return play
}

func (m *menu) play(env *screen.Env) screen.Screen {
	m.solo.Load()
	if m.solo.Err != nil {
		return m
	}
	if m.solo.Match != prefs.Of(env.Settings).Solo {
		prefs.Change(env, func(p *prefs.Prefs) { p.Solo = m.solo.Match })
	}
	return Join(env, screen.Venue{Match: m.solo.Match})
}

func (m *menu) choices(env *screen.Env) (next screen.Screen) {
	next = m
	offer := func(label string, open opener) {
		if m.Button(label) {
			next = open(env)
		}
	}
	if m.full {
		offer("Watch until a seat is free", func(*screen.Env) screen.Screen {
			m.retry.Spectate = true
			return Join(env, *m.retry)
		})
	} else if m.retry != nil {
		offer("Join again", func(*screen.Env) screen.Screen { return Join(env, *m.retry) })
	}
	inPage := env.Page != nil
	if inPage && env.Page.Server != nil && m.retry == nil {
		offer("Join "+serverName(env.Page), func(*screen.Env) screen.Screen { return guestForm(env) })
	}
	if inPage {
		offer("Play against bots", m.play)
	} else {
		offer("Play", m.play)
		offer("Host a LAN game", askingName(newHostForm))
		offer("Find games", askingName(newFinder))
		offer("Join by address", askingName(newJoinForm))
	}
	offer("Replays", Replays)
	offer("Lab", func(env *screen.Env) screen.Screen { return env.Go.Lab() })
	offer("Settings", func(*screen.Env) screen.Screen { return &settingsPage{} })
	if !inPage {
		offer("Quit", func(*screen.Env) screen.Screen { return nil })
	}
	return next
}
