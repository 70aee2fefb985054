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

// ShowBar cuts a bar off the bottom of an area, and shows in it whom the spectator follows, with keys or with buttons for fingers.
func (s *Spectator) ShowBar(env *screen.Env, m *Match, area *paint.Rect) {
	const height, buttonsWidth = 36, 340
	f := m.Overlay.Shown(m.History).Last()
	if !env.UI.ByTouch {
		s.drawHints(env, s.drawTitle(env, area.CutBottom(height), f), f)
		return
	}
	buttons := area.CutBottom(widget.FingerSize + 2)
	if buttons.W < 2*buttonsWidth-100 {
		s.drawTitle(env, area.CutBottom(height), f)
	} else {
		s.drawTitle(env, buttons.CutLeft(buttons.W-buttonsWidth), f)
	}
	if !m.Covered() {
		s.showButtons(env, m, buttons.Inset(3, 3), f)
	}
}

// drawTitle says what is on show, and returns what is left of the bar.
func (s *Spectator) drawTitle(env *screen.Env, bar paint.Rect, f *core.Frame) paint.Rect {
	c := &env.UI.Canvas
	bar = bar.Inset(14, 0)
	bar.CutLeft(c.TextIn(s.title(f), bar, paint.Strong(15, paint.Bright)) + 12)
	delay := "live"
	if f.Status.Delay > 0 {
		delay = fmt.Sprintf("%.0f s behind", f.Status.Delay.Seconds())
	}
	bar.CutLeft(c.TextIn(delay, bar, paint.Plain(13, paint.Amber)) + 12)
	return bar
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
	if hasFreeSeat(env, f) {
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

func hasFreeSeat(env *screen.Env, f *core.Frame) bool {
	people := slices.DeleteFunc(slices.Clone(f.Players), func(p core.Player) bool { return p.Bot })
	return len(people) < env.Game.Server.MaxPlayers
}

func (s *Spectator) showButtons(env *screen.Env, m *Match, row paint.Rect, f *core.Frame) {
	button := func(column int, label string, lit bool) bool {
		return env.UI.Button(row.Column(column, 4, 4), label, lit)
	}
	if button(0, "Auto", s.camera == directed) {
		s.camera = directed
	}
	if button(1, "Next", false) && len(f.Players) > 0 {
		s.followNext(f.Players, 1)
	}
	if button(2, "Their view", s.camera == following && s.asSeen) && len(f.Players) > 0 {
		s.asSeen = s.camera != following || !s.asSeen
		s.followNext(f.Players, 0)
	}
	if hasFreeSeat(env, f) && button(3, "Join", false) {
		m.Rejoin(env)
	}
}
