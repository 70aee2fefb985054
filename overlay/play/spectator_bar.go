package play

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// ShowBar cuts a bar off the bottom of an area, and shows in it whom the spectator follows, with keys or a phone's buttons.
func (s *Spectator) ShowBar(env *screen.Env, m *Match, area *paint.Rect) {
	height := 36.0
	if env.OnPhone() {
		height = 48
	}
	menuTapped := s.drawBar(env, area.CutBottom(height), m.Overlay.Shown(m.History).Last())
	if menuTapped && !m.Covered() {
		m.OpenMenu()
		env.UI.Input.Pressed = false
	}
	if env.OnPhone() && area.H > area.W {
		style := paint.Strong(32, paint.Amber).Aligned(paint.Middle)
		env.UI.TextIn("Turn the phone sideways for a larger picture.", area.CutBottom(60), style)
	}
}

// drawBar says what is on show, and names as many keys as fit. It reports whether a finger asks for the menu.
func (s *Spectator) drawBar(env *screen.Env, bar paint.Rect, f *core.Frame) (menu bool) {
	c := &env.UI.Canvas
	bar = bar.Inset(14, 0)
	bar.CutLeft(c.TextIn(s.title(f), bar, paint.Strong(15, paint.Bright)) + 12)
	delay := "live"
	if f.Status.Delay > 0 {
		delay = fmt.Sprintf("%.0f s behind", f.Status.Delay.Seconds())
	}
	bar.CutLeft(c.TextIn(delay, bar, paint.Plain(13, paint.Amber)) + 12)
	if env.OnPhone() && !env.ByPad {
		return s.drawButtons(&env.UI, bar)
	}
	s.drawHints(env, bar, f)
	return false
}

// title says what the camera is doing.
func (s *Spectator) title(f *core.Frame) (title string) {
	switch s.camera {
	case directed:
		title = "The camera chooses"
	case following:
		who, _ := f.Player(s.seat)
		title = "Following " + paint.Isolate(who.Name)
	case roaming:
		title = "Roaming"
	}
	if f.Status.Watching != 0 {
		title += ", as they see it"
	}
	return title
}

// drawHints names the keys, or the gamepad's buttons, from the right of the bar.
func (s *Spectator) drawHints(env *screen.Env, bar paint.Rect, f *core.Frame) {
	c := &env.UI.Canvas
	style := paint.Plain(13, paint.Muted).Aligned(paint.Right)
	hint := func(key, button, does string) {
		if env.ByPad {
			key = button
		}
		if style.Width(key+does)+30 < bar.W {
			bar.CutRight(c.TextIn(does, bar, style) + 6)
			bar.CutRight(form.KeyCap(c, key, bar.At(1, 0.5), paint.Right) + 16)
		}
	}
	people := slices.DeleteFunc(slices.Clone(f.Players), func(p core.Player) bool { return p.Bot })
	if len(people) < env.Game.Server.MaxPlayers {
		hint(env.Keys.Label(s.Keys.Join), "Y", "join the match")
	}
	hint(env.Keys.Label(s.Keys.Next), "RB", "next player")
	hint(env.Keys.MoveLabels(), "Left stick", "roam")
	if s.camera != directed {
		hint(env.Keys.Label(s.Keys.Auto), "A", "let the camera choose")
	}
	if s.camera == following && s.asSeen {
		hint(env.Keys.Label(s.Keys.AsSeen), "X", "see everything")
	} else if s.camera == following {
		hint(env.Keys.Label(s.Keys.AsSeen), "X", "their view")
	}
}

func (s *Spectator) drawButtons(ui *widget.UI, bar paint.Rect) (menu bool) {
	button := func(label string, lit bool) bool { return ui.Button(bar.CutRight(116).Inset(4, 3), label, lit) }
	menu = button("Menu", false)
	if button("Scores", s.Scores) {
		s.Scores = !s.Scores
	}
	if button("Next player", false) {
		s.nextTapped = true
	}
	if button("Auto camera", s.camera == directed) {
		s.camera = directed
	}
	return menu
}
