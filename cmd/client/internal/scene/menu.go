package scene

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// backdrop draws the default map, dimmed, behind the screens that come before a match.
type backdrop struct{ arena render.Arena }

func (b *backdrop) draw(a *app) {
	if b.arena.Scene.World == nil {
		l, err := level.Parse(match.Defaults().Map)
		if err != nil {
			return // the built-in map is tested; a menu without it would still work
		}
		b.arena.Show(game.NewWorld(l), nil)
		for _, p := range l.Props {
			b.arena.Scene.Props = append(b.arena.Scene.Props, game.Prop{Pose: p.Pose, Ball: p.Ball})
		}
	}
	b.arena.Draw(&a.ui.Canvas, a.ui.Bounds())
	a.ui.Fill(a.ui.Bounds(), 0, paint.Night.Fade(0.72))
}

// menu is the first screen.
type menu struct {
	backdrop
	focus int
	help  bool
}

func newMenu() *menu { return &menu{} }

func (m *menu) close() {}

func (m *menu) update(a *app) screen {
	ui := &a.ui
	if m.draw(a); m.help {
		render.Help(&ui.Canvas, ui.Bounds())
		m.help = len(ui.Input.Keys) == 0 && !ui.Input.Pressed
		return m
	}
	card := paint.Around(ui.Bounds().Centre(), 420, 432)
	ui.Panel(card, 14)
	card = card.Inset(40, 26)
	title := card.CutTop(70)
	// The name, trailed by its own ghost.
	ui.TextIn("Hindsight", paint.Rect{X: title.X - 5, Y: title.Y + 3, W: title.W, H: title.H}, paint.Strong(56, paint.Amber.Fade(0.3)).Aligned(paint.Middle))
	ui.TextIn("Hindsight", title, paint.Strong(56, paint.Bright).Aligned(paint.Middle))
	ui.TextIn("A physics arena that shows you its netcode", card.CutTop(30), paint.Plain(15, paint.Muted).Aligned(paint.Middle))
	card.CutTop(22)
	chosen := ui.Menu(&card, &m.focus, "Play against bots", "Join a server", "Netcode lab", "How to play", "Quit")
	ui.TextIn("Arrow keys and Enter, or the mouse", card.CutBottom(16), paint.Plain(12, paint.Faint).Aligned(paint.Middle))
	m.help = chosen == 3 || input.Help.Pressed(ui)
	switch chosen {
	case 0:
		return newJoining(a, "")
	case 1:
		return &joinForm{backdrop: m.backdrop}
	case 2:
		return newLab(a)
	case 4:
		return nil
	}
	return m
}

// joinForm asks where to play, and as whom.
type joinForm struct {
	backdrop
	focus   int
	problem string
}

func (f *joinForm) close() {}

func (f *joinForm) update(a *app) screen {
	ui := &a.ui
	f.draw(a)
	card := render.Card(&ui.Canvas, ui.Bounds(), 400, 296, "Join a server", paint.Bright)
	fields := []struct {
		label, hint string
		value       *string
		limit       int
	}{
		{"Address", fmt.Sprintf("host name or IP address, and :port unless %d", netcode.DefaultPort), &a.Connect, 260},
		{"Your name", "Player", &a.Client.Name, netcode.MaxNameLength},
		{"Password", "if the server has one", &a.Client.Password, 128},
	}
	back := ui.Input.Shift && ui.Key(ebiten.KeyTab) || ui.Key(ebiten.KeyArrowUp)
	if back {
		f.focus = (f.focus + len(fields) - 1) % len(fields)
	} else if ui.Key(ebiten.KeyTab, ebiten.KeyArrowDown) {
		f.focus = (f.focus + 1) % len(fields)
	}
	for i, field := range fields {
		ui.TextIn(field.label, card.CutTop(24), paint.Plain(13, paint.Muted))
		if ui.Field(card.CutTop(36), field.value, field.hint, field.limit, f.focus == i) {
			f.focus = i
		}
		card.CutTop(8)
	}
	buttons := card.CutBottom(38)
	ui.Paragraph(f.problem, &card, paint.Plain(13, paint.Red))
	join := ui.Button(buttons.Column(1, 2, 8), "Join", true) || ui.Key(ebiten.KeyEnter, ebiten.KeyNumpadEnter)
	if ui.Button(buttons.Column(0, 2, 8), "Back", false) || input.Menu.Pressed(ui) {
		return newMenu()
	}
	ui.Input.Keys = slices.DeleteFunc(ui.Input.Keys, func(k ebiten.Key) bool { return k <= ebiten.KeyZ }) // they were typing
	if !join {
		return f
	}
	if _, _, err := netcode.SplitAddress(a.Connect); strings.TrimSpace(a.Connect) == "" {
		f.problem = "Type the address that the server printed when it started."
	} else if err != nil {
		f.problem = sentence(err)
	} else {
		return newJoining(a, a.Connect)
	}
	return f
}

// ended says why a match is over for this player, and offers another.
type ended struct {
	backdrop
	address string
	title   string
	reason  string
	focus   int
}

func newEnded(a *app, address, title string, err error) *ended {
	_, _ = fmt.Fprintf(a.Stderr, "client: %v\n", err)
	return &ended{address: address, title: title, reason: sentence(err)}
}

// sentence turns an error into a sentence for the screen.
func sentence(err error) string {
	first, n := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + err.Error()[n:] + "."
}

func (e *ended) close() {}

func (e *ended) update(a *app) screen {
	const width = 440
	ui, style := &a.ui, paint.Plain(16, paint.Bright).Aligned(paint.Middle)
	e.draw(a)
	choices := []string{"Join again", "Back to the menu"}
	if e.address != "" {
		choices = append(choices, "Change the address, name or password")
	}
	height := float64(len(style.Wrap(e.reason, width)))*style.LineHeight() + 14 + 46*float64(len(choices))
	card := render.Card(&ui.Canvas, ui.Bounds(), width, height, e.title, paint.Amber)
	ui.Paragraph(e.reason, &card, style)
	card.CutTop(20)
	switch chosen := ui.Menu(&card, &e.focus, choices...); {
	case chosen == 0:
		return newJoining(a, e.address)
	case chosen == 1 || input.Menu.Pressed(ui):
		return newMenu()
	case chosen == 2:
		return &joinForm{backdrop: e.backdrop}
	}
	return e
}
