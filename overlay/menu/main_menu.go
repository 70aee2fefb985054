package menu

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// mainMenu is the first screen, and where every failure comes back to.
type mainMenu struct {
	page
	shown    bool
	help     bool
	solo     Chooser // nil unless the game has a choice of match
	soloForm form.Form
	choosing bool // a phone is showing that choice in the place of the menu

	failure, reason string
	retry           *screen.Venue // if joining again may work
	retryLabel      string
	full            bool // that venue had no free seat
}

// Menu returns the main menu.
func (m *Menus) Menu() screen.Screen { return &mainMenu{page: m.page()} }

// Failed returns the main menu, with the reason why something did not work.
func (m *Menus) Failed(f screen.Failure) screen.Screen {
	if m.env.Page != nil && f.Retry != nil {
		f.Err = m.env.Page.Explain(f.Err)
		if errors.Is(f.Err, core.ErrWrongPassword) || errors.Is(f.Err, core.ErrGuessing) || errors.Is(f.Err, core.ErrUnproven) {
			return m.guestForm(*f.Retry, f.Err)
		}
		if errors.Is(f.Err, invite.ErrExpired) {
			return m.inviteForm(f.Err)
		}
	}
	main := &mainMenu{page: m.page(), failure: f.What, reason: m.env.Toasts.Report(f.Err)}
	if f.Retry == nil {
		return main
	}
	venue := *f.Retry
	switch {
	case errors.Is(f.Err, core.ErrWrongPassword):
		return m.retryPassword(venue, wrongPassword(venue.Password), true)
	case errors.Is(f.Err, core.ErrGuessing):
		return m.retryPassword(venue, main.reason, true)
	case errors.Is(f.Err, core.ErrUnproven):
		return m.retryPassword(venue, main.reason, false)
	case errors.Is(f.Err, invite.ErrExpired) && m.env.Page == nil:
		return m.refuseInvite(venue, main.reason)
	case errors.Is(f.Err, core.ErrRemoved):
		main.Focus = 1 // the player may join again, but that is not their likeliest wish
	}
	main.retryLabel = "Join again"
	if errors.Is(f.Err, server.ErrPortInUse) && venue.Listen != "" { // most likely by another window of this game
		main.retryLabel = "Join the match at that address"
		venue = screen.Venue{Address: venue.Listen, Password: venue.Password}
	} else if venue.Address == "" {
		main.retryLabel = "Try again"
	}
	main.retry = &venue
	main.full = errors.Is(f.Err, core.ErrFull) && !venue.Spectate
	return main
}

// Sizes of the main menu's two cards.
const (
	mainWidth, soloWidth = 420, 380
	cardGap              = 14
	mainPad              = 32
	taglineHeight        = 30
)

var reasonStyle = paint.Plain(15, paint.Bright).Aligned(paint.Middle)

func (m *mainMenu) Update(env *screen.Env) screen.Screen {
	ui := &env.UI
	if !m.shown {
		m.open(env)
	}
	m.begin(env)
	if m.help {
		m.menus.config.Help(env, ui.Bounds())
		m.help = len(ui.Input.Keys) == 0 && !ui.Input.Pressed
		return m
	}
	if env.Phone {
		return m.showOnPhone(env)
	}
	width := float64(mainWidth)
	if m.solo != nil {
		width += cardGap + soloWidth
	}
	cards := paint.Around(ui.Bounds().Centre(), width, min(m.height(env), ui.Bounds().H-16))
	// Messages go above the cards, where they cover neither the title nor a row.
	env.Strip = paint.Rect{X: cards.X, Y: 4, W: cards.W, H: min(max(cards.Y-8, 26), 44)}
	if m.solo == nil {
		env.Strip.X = 16
		env.Strip.W = ui.Bounds().W - 32
	} else if m.showSolo(env, cards.CutRight(soloWidth)) {
		return m.play(env)
	}
	return m.showMain(env, cards.CutLeft(mainWidth))
}

// open does what must wait until the menu is on show.
func (m *mainMenu) open(env *screen.Env) {
	m.shown = true
	m.soloForm.Idle = true
	if newChooser := m.menus.config.NewChooser; newChooser != nil {
		m.solo = newChooser(env, &screen.Venue{})
	}
	if env.Page != nil {
		env.Page.Visit(tab.MenuScreen, weblink.Link{Room: env.Page.Link.Room, Watch: env.Page.Link.Watch})
	}
}

// height returns what the main card needs for its title, its rows and the reason for any failure.
func (m *mainMenu) height(env *screen.Env) float64 {
	rows := 8.0
	if env.Page != nil {
		rows = 6
	}
	if m.retry != nil {
		rows++
	}
	if m.menus.config.Tutorial != nil {
		rows++
	}
	reasonLines := len(reasonStyle.Wrap(m.reason, mainWidth-2*mainPad))
	around := 170.0
	if m.reason == "" && m.menus.config.Tagline == "" {
		around -= taglineHeight
	}
	return around + rows*form.Pitch + float64(reasonLines)*reasonStyle.LineHeight()
}

func (m *mainMenu) showMain(env *screen.Env, card paint.Rect) (next screen.Screen) {
	ui := &env.UI
	ui.Panel(card, 14)
	if m.solo == nil { // a lone card has an edge, like the pages that it leads to
		ui.Frame(card, 14, 1, paint.Edge)
	}
	card = card.Inset(mainPad, 18)

	drawTitle(&ui.Canvas, env.Game.Server.Title, card.CutTop(66))
	tagline := m.menus.config.Tagline
	switch {
	case m.reason != "":
		ui.TextIn(m.failure, card.CutTop(taglineHeight), paint.Strong(17, paint.Amber).Aligned(paint.Middle))
		ui.Paragraph(m.reason, &card, reasonStyle)
	case tagline != "":
		ui.TextIn(tagline, card.CutTop(taglineHeight), paint.Plain(15, paint.Muted).Aligned(paint.Middle))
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

// drawTitle writes the game's name, trailed by its own ghost. A long name is written smaller.
func drawTitle(c *paint.Canvas, name string, area paint.Rect) {
	const largest, smallest = 54, 20
	style := paint.Strong(largest, paint.Bright).Aligned(paint.Middle)
	for style.Size > smallest && style.Width(name) > area.W-10 {
		style.Size -= 2
	}
	ghost := style
	ghost.Colour = paint.Amber.Fade(0.3)
	scale := style.Size / largest
	c.TextIn(name, paint.Rect{X: area.X - 5*scale, Y: area.Y + 3*scale, W: area.W, H: area.H}, ghost)
	c.TextIn(name, area, style)
}

var hintStyle = paint.Plain(12, paint.Faint).Aligned(paint.Middle)

// showSolo shows the card of what Play will start. The right arrow gives that card the keys, and Esc takes them back.
// It reports whether Enter was pressed on the card.
func (m *mainMenu) showSolo(env *screen.Env, card paint.Rect) (play bool) {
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
	rows := card.CutBottom(float64(m.solo.RowCount())*form.Pitch + 8)
	m.solo.Preview(&ui.Canvas, card.Inset(0, max((card.H-0.55*card.W)/2-30, 0)))
	f.Run(ui, rows, env.ByPad, func() { m.solo.Rows(f) })
	m.Idle = !f.Idle
	return play
}

func (m *mainMenu) play(env *screen.Env) screen.Screen {
	if env.Phone && m.solo != nil && !m.choosing {
		m.choosing = true
		return m
	}
	var venue screen.Venue
	if m.solo != nil && !m.solo.Choose(env, &venue) {
		return m
	}
	return env.Go.Join(venue)
}

func (m *mainMenu) choices(env *screen.Env) (next screen.Screen) {
	next = m
	menus := m.menus
	play := func() screen.Screen { return m.play(env) }
	offer := func(label string, open opener) {
		if m.Button(label) {
			next = open()
		}
	}
	if m.full {
		offer("Watch until a seat is free", func() screen.Screen {
			m.retry.Spectate = true
			return env.Go.Join(*m.retry)
		})
	} else if m.retry != nil {
		offer(m.retryLabel, func() screen.Screen { return env.Go.Join(*m.retry) })
	}
	inPage := env.Page != nil
	if inPage && env.Page.Server != nil && m.retry == nil {
		offer(menus.offerToJoin())
	}
	if inPage {
		offer("Play against bots", play)
		if env.Page.Server == nil {
			offer(menus.offerToJoin())
		}
	} else {
		offer("Play", play)
		offer("Host a game", menus.askingName(menus.hostForm))
		offer("Find games", menus.askingName(menus.finder))
		offer("Join by invite or address", menus.askingName(menus.joinForm))
	}
	offer("Replays", env.Go.Replays)
	if tutorial := menus.config.Tutorial; tutorial != nil {
		offer("Learn to play", func() screen.Screen { return tutorial(env) })
	}
	offer("Lab", env.Go.Lab)
	offer("Settings", menus.settingsPage)
	if !inPage {
		offer("Quit", func() screen.Screen { return nil })
	}
	return next
}
