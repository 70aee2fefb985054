package play

import (
	"github.com/hajimehoshi/ebiten/v2"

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
func (m *Match) hasThumbs(env *screen.Env) bool { return env.UI.ByTouch && !m.Session.Venue.Spectate }

// AboveThumbs returns the part of the game's area to draw the world in. An upright screen has room for the thumbs below that.
func (m *Match) AboveThumbs(env *screen.Env, area paint.Rect) paint.Rect {
	const leastWorld = 380
	if m.hasThumbs(env) && isUpright(env) {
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
	m.showTools(env)
	if m.touch.scores && env.UI.Clicked(area) {
		m.touch.scores = false
	}
	if playing && m.hasThumbs(env) && !m.touch.scores && !m.Overlay.Crowds() {
		env.Thumbs.Show(&env.UI.Canvas, area, &env.Keys, m.config.Touch)
	}
}

func (m *Match) showTools(env *screen.Env) {
	const count, railPitch = 5, 46
	ui, rest := &env.UI, m.touch.area.Inset(1, 1)
	width := rest.W / count
	next := func() paint.Rect {
		if isUpright(env) {
			return rest.CutLeft(width).Inset(2, 2)
		}
		return rest.CutTop(min(railPitch, m.touch.area.H/count)).Inset(2, 2)
	}
	ui.Layer()
	if ui.Button(next(), "Menu", false) {
		m.touch.scores = false
		m.OpenMenu()
	}
	if ui.Button(next(), "Scores", m.touch.scores) {
		m.touch.scores = !m.touch.scores
	}
	if ui.Button(next(), "Overlay", m.Overlay.Open) {
		m.do(controls.Overlay)
	}
	if !m.Session.Venue.Spectate && ui.Button(next(), "Dispute", false) {
		m.markDispute()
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

// showSheet runs a frame of the sheet. Fingers have no Esc, so they get a button in the corner that does what it does.
func (m *Match) showSheet(env *screen.Env, area paint.Rect) {
	ui := &env.UI
	if !ui.ByTouch {
		m.sheet.show(env, m, area)
		return
	}
	corner := paint.Rect{X: ui.Bounds().W - widget.FingerSize - 4, Y: 4, W: widget.FingerSize, H: widget.FingerSize}
	env.Strip = paint.Rect{X: 4, Y: 4, W: corner.X - 8, H: 30} // over the title, and no row
	closed := ui.Clicked(corner)
	if closed {
		ui.Input.Keys = append(ui.Input.Keys, ebiten.KeyEscape)
	}
	m.sheet.show(env, m, area)
	if closed && env.Escaped() { // the sheet had no use for it
		m.escape(env)
	}
	const arm = 6
	middle := corner.Centre()
	ui.Layer()
	ui.Disc(middle, 17, paint.Edge)
	ui.Line(middle.Add(-arm, -arm), middle.Add(arm, arm), 2, paint.Bright)
	ui.Line(middle.Add(-arm, arm), middle.Add(arm, -arm), 2, paint.Bright)
}

// KeyNote returns the keys of an action, for the note on a row of a menu. It is empty under fingers.
func KeyNote(env *screen.Env, a *controls.Action) string {
	if env.UI.ByTouch {
		return ""
	}
	return env.Keys.Labels(a)
}
