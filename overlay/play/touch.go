package play

import (
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// This file is what a match has for fingers.

// touchTools is the buttons for the menu, the scores, the chat, the overlay and disputes.
type touchTools struct {
	area   paint.Rect // empty unless fingers are in use
	scores bool       // their button is lit
}

func isUpright(env *screen.Env) bool { return env.UI.Bounds().H > env.UI.Bounds().W }

// Area returns the part of the window that is the game's on this frame. That leaves out the overlay's panels, and under
// fingers a few buttons: along the top of an upright screen, or down the left of one that is held sideways.
func (m *Match) Area(env *screen.Env) paint.Rect {
	const railWidth = 58
	area := m.Overlay.PlayArea(env.UI.Bounds())
	switch {
	case !env.UI.ByTouch:
		m.touch = touchTools{}
	case isUpright(env):
		m.touch.area = area.CutTop(widget.FingerSize + 2)
	default:
		m.touch.area = area.CutLeft(railWidth)
	}
	return area
}

// hasThumbs reports whether the player is playing by touch.
func hasThumbs(env *screen.Env, s *screen.Session) bool { return env.UI.ByTouch && !s.Venue.Spectate }

// thumbCorners returns how much of each bottom corner of the world the thumbs cover.
func thumbCorners(env *screen.Env, s *screen.Session) float64 {
	if hasThumbs(env, s) && !isUpright(env) {
		return controls.ThumbsWidth
	}
	return 0
}

// AboveThumbs returns the part of the game's area to draw the world in. An upright screen has room for the thumbs below that.
func (m *Match) AboveThumbs(env *screen.Env, area paint.Rect) paint.Rect {
	const leastWorld = 380
	if hasThumbs(env, m.Session) && isUpright(env) {
		area.CutBottom(min(max(area.H-leastWorld, 0), controls.ThumbsHeight))
	}
	return area
}

// ScoresAsked reports whether the player is asking for the scores: by a key, a gamepad or a finger.
func (m *Match) ScoresAsked(env *screen.Env) bool {
	return env.Held(controls.Scores) || env.Pad.Held(controls.Scores.Pad...) || m.touch.scores
}

// ShowTouch shows what fingers need, if they are in use: the buttons beside the game's area, and while the player is playing
// the sticks and buttons of the game's actions. Call it once the picture and the scores are drawn.
func (m *Match) ShowTouch(env *screen.Env, area paint.Rect, playing bool) {
	if !env.UI.ByTouch || m.Covered() {
		return
	}
	m.touch.show(env, m)
	if m.touch.scores && env.UI.Clicked(area) {
		m.touch.scores = false
	}
	if playing && hasThumbs(env, m.Session) && !m.touch.scores && !m.Overlay.Crowds() {
		env.Thumbs.Show(&env.UI.Canvas, area, &env.Keys, m.config.Touch)
	}
}

// show shows the buttons, and does to a match what they are for.
func (t *touchTools) show(env *screen.Env, m *Match) {
	const count, railPitch = 5, 46
	ui, rest := &env.UI, t.area.Inset(1, 1)
	width := rest.W / count
	next := func() paint.Rect {
		if isUpright(env) {
			return rest.CutLeft(width).Inset(2, 2)
		}
		return rest.CutTop(min(railPitch, t.area.H/count)).Inset(2, 2)
	}
	ui.Layer()
	if ui.Button(next(), "Menu", false) {
		t.scores = false
		m.OpenMenu()
	}
	if ui.Button(next(), "Scores", t.scores) {
		t.scores = !t.scores
	}
	if ui.Button(next(), "Overlay", m.Overlay.Open) {
		m.do(controls.Overlay)
	}
	if !m.Session.Venue.Spectate && ui.Button(next(), "Dispute", false) {
		m.disputes.mark(m.History.Last())
	}
	for _, a := range env.Keys.Actions() {
		if a.TouchControl() != controls.OnChatButton || m.Session.Venue.Spectate {
			continue
		}
		box := next()
		ui.OpensKeyboard(box)
		if ui.Button(box, a.TouchName(), false) {
			env.Thumbs.Tap(a)
		}
	}
}

// KeyNote returns the keys of an action, for the note on a row of a menu. It is empty under fingers.
func KeyNote(env *screen.Env, a *controls.Action) string {
	if env.UI.ByTouch {
		return ""
	}
	return env.Keys.Labels(a)
}
