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

// notice says what went wrong, and offers ways on.
type notice struct {
	backdrop
	title, reason string
	labels        []string
	next          []func() screen
	focus         int
}

func newNotice(a *app, title string, err error) *notice {
	_, _ = fmt.Fprintf(a.Stderr, "client: %v\n", err)
	n := &notice{title: title, reason: sentence(err)}
	n.offer("Back to the menu", func() screen { return newMenu() })
	return n
}

// offer adds a choice above the others.
func (n *notice) offer(label string, next func() screen) {
	n.labels, n.next = slices.Insert(n.labels, 0, label), slices.Insert(n.next, 0, next)
}

// newEnded says why a match is over for this player, or never began.
func newEnded(a *app, address, title string, err error) *notice {
	n := newNotice(a, title, err)
	if address != "" {
		n.offer("Change the address, name or password", func() screen { return &joinForm{} })
	}
	n.offer("Join again", func() screen { return newJoining(a, address) })
	return n
}

// sentence turns an error into a sentence for the screen.
func sentence(err error) string {
	first, n := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + err.Error()[n:] + "."
}

func (n *notice) close() {}

func (n *notice) update(a *app) screen {
	const width = 460
	ui, style := &a.ui, paint.Plain(16, paint.Bright).Aligned(paint.Middle)
	n.draw(a)
	height := float64(len(style.Wrap(n.reason, width)))*style.LineHeight() + 14 + 46*float64(len(n.labels))
	card := render.Card(&ui.Canvas, ui.Bounds(), width, height, n.title, paint.Amber)
	ui.Paragraph(n.reason, &card, style)
	card.CutTop(20)
	if chosen := ui.Menu(&card, &n.focus, n.labels...); chosen >= 0 {
		return n.next[chosen]()
	}
	if input.Menu.Pressed(ui) {
		return newMenu()
	}
	return n
}
