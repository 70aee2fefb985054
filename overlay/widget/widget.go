// Package widget reads each frame's keyboard, mouse and fingers, and holds the few immediate-mode widgets that the overlay and
// menus need. A widget is declared in Update, where it answers the input and adds itself to a canvas that is painted
// in Draw.
package widget

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
)

// UI is the state that widgets share. The zero value is ready for Begin.
type UI struct {
	paint.Canvas
	Input Input
	// Caret is where a widget is taking text on this frame, or empty. Pass it on to Poller.Caret.
	Caret paint.Rect
	// Keyboard is what this frame asks of a phone's keyboard. Pass it on to Poller.Keyboard.
	Keyboard Keyboard
	// ByTouch says that a finger was used more lately than the keys or the mouse. Set it at first on a phone.
	ByTouch bool

	panels, lastPanels []paint.Rect
	dragged            string // the widget that holds the mouse
	pressCaptured      bool   // the button went down on a panel, and is still down
	tip                string

	targets, lastTargets []paint.Rect // what can be clicked
	finger               finger
	glide                glide
	scrolling            int         // how many lists enclose the widget that is being declared
	mouse                paint.Point // where the real one was last in use
	mouseKnown           bool
	now                  time.Time
	elapsed              time.Duration // since the last frame
}

// Begin starts a frame on a screen of a size in pixels, on which one unit is scale pixels long.
func (u *UI) Begin(in Input, width, height, scale float64) {
	u.Caret = paint.Rect{}
	u.Reset(width, height, scale)
	u.Keyboard = Keyboard{}
	u.tip = ""
	u.panels, u.lastPanels = u.lastPanels[:0], u.panels
	u.targets, u.lastTargets = u.lastTargets[:0], u.targets
	u.elapsed = in.Now.Sub(u.now)
	u.now = in.Now
	u.noteDevice(&in)
	if u.ByTouch {
		u.followFinger(&in)
	}
	u.Input = in
	if !in.Down || in.Pressed {
		u.dragged = ""
		u.pressCaptured = in.Pressed && u.onPanel(in.Mouse)
	}
}

// End finishes a frame: it adds the tip, if any, above everything.
func (u *UI) End() {
	if u.tip == "" {
		return
	}
	const pad = 8
	style := paint.Plain(12, paint.Bright)
	lines := style.Wrap(u.tip, 280)
	width := 0.0
	for _, line := range lines {
		width = max(width, style.Width(line))
	}
	box := paint.Rect{W: width + 2*pad, H: float64(len(lines))*style.LineHeight() + pad}
	box.X = min(u.Input.Mouse.X+12, u.Bounds().W-box.W-4)
	box.Y = u.Input.Mouse.Y + 18
	switch {
	case u.ByTouch: // above the finger
		box.Y = max(u.Input.Mouse.Y-box.H-FingerSize, 0)
	case box.Y+box.H > u.Bounds().H:
		box.Y = u.Input.Mouse.Y - box.H - 8
	}
	u.Layer()
	u.Fill(box, 5, paint.Raised)
	u.Frame(box, 5, 1, paint.Faint)
	box = box.Inset(pad, pad/2)
	for _, line := range lines {
		u.Text(line, box.CutTop(style.LineHeight()).At(0, 0.5), style)
	}
}

// Claims reports whether a point is on a panel or a widget that has been declared since Begin.
func (u *UI) Claims(p paint.Point) bool { return anyHolds(u.panels, p) }

// onPanel is Claims for the last frame.
func (u *UI) onPanel(p paint.Point) bool { return anyHolds(u.lastPanels, p) }

func anyHolds(areas []paint.Rect, p paint.Point) bool {
	return slices.ContainsFunc(areas, func(r paint.Rect) bool { return r.Holds(p) })
}

// Captured reports whether the mouse belongs to the widgets, so that the game must ignore its button. It goes by
// the panels that were on the screen when the player acted, so it may be asked before this frame's are declared.
func (u *UI) Captured() bool { return u.pressCaptured || u.onPanel(u.Input.Mouse) }

// Claim makes an area belong to the widgets, without drawing anything.
func (u *UI) Claim(area paint.Rect) { u.panels = append(u.panels, area) }

// Panel draws a background for widgets above all that came before, and claims it.
func (u *UI) Panel(area paint.Rect, radius float64) {
	u.Claim(area)
	u.Layer()
	u.Fill(area, radius, paint.Panel)
	u.Frame(area, radius, 1, paint.Raised)
}

// Hovered reports whether the mouse is over an area, and not busy with a drag.
func (u *UI) Hovered(area paint.Rect) bool {
	return area.Holds(u.Input.Mouse) && u.Clipped().Holds(u.Input.Mouse) && u.dragged == ""
}

// Clicked reports whether an area was clicked, and uses the click up.
func (u *UI) Clicked(area paint.Rect) bool {
	u.Claim(area)
	u.targets = append(u.targets, area.Intersect(u.Clipped()))
	clicked := u.Input.Pressed && u.Hovered(area)
	if clicked {
		u.Input.Pressed = false
	}
	return clicked
}

// Drag reports whether the button went down in an area and is still down, and how far across it the mouse is, from 0 to 1.
func (u *UI) Drag(name string, area paint.Rect) (float64, bool) {
	if u.Clicked(area) || u.fingerGrabs(area) {
		u.dragged = name
	}
	return u.mouseAcross(area), u.dragged == name
}

// mouseAcross returns how far across an area the mouse is, from 0 to 1.
func (u *UI) mouseAcross(area paint.Rect) float64 {
	return min(max((u.Input.Mouse.X-area.X)/area.W, 0), 1)
}

// Key reports whether one of the keys went down, and uses it up.
func (u *UI) Key(keys ...ebiten.Key) bool { return u.Input.Take(keys...) }

// Tip explains an area while the mouse is over it.
func (u *UI) Tip(area paint.Rect, text string) {
	if u.Hovered(area) {
		u.tip = text
	}
}

// textSize returns the size of the text on a button.
func (u *UI) textSize(area paint.Rect) float64 {
	switch {
	case area.H < 34:
		return 12
	case u.ByTouch: // the button is tall for the sake of a finger
		return 13
	}
	return 16
}

// Button reports whether it was clicked. A lit one is the chosen one.
func (u *UI) Button(area paint.Rect, label string, lit bool) bool {
	fill := paint.Raised
	style := paint.Plain(u.textSize(area), paint.Bright)
	if lit {
		fill = paint.Cyan
		style = paint.Strong(style.Size, paint.Night)
	}
	if u.Hovered(area) {
		fill = fill.Mix(paint.Bright, 0.15)
	}
	u.Fill(area, 5, fill)
	u.TextIn(label, area.Inset(2, 0), style.Aligned(paint.Middle))
	return u.Clicked(area)
}

// Choice is a row of buttons, of which the one at *chosen is lit. It reports whether one was clicked.
func (u *UI) Choice(area paint.Rect, chosen *int, labels ...string) (clicked bool) {
	const gap = 3
	// Each button gets the room that its label needs, and an equal share of the rest.
	style := paint.Strong(u.textSize(area), 0)
	spare := area.W + gap
	for _, label := range labels {
		spare -= style.Width(label)
	}
	for i, label := range labels {
		button := area.CutLeft(style.Width(label) + spare/float64(len(labels)))
		button.W -= gap
		if u.Button(button, label, i == *chosen) {
			*chosen = i
			clicked = true
		}
	}
	return clicked
}

// Switch is a labelled check box. It reports whether it changed.
func (u *UI) Switch(area paint.Rect, label string, on *bool) bool {
	changed := u.Clicked(area)
	if changed {
		*on = !*on
	}
	if u.Hovered(area) {
		u.Fill(area.Inset(-3, 0), 4, paint.Raised)
	}
	mid := area.CutLeft(20).At(0.35, 0.5)
	box := paint.Around(mid, 13, 13)
	ink := paint.Muted
	if *on {
		ink = paint.Bright
		u.Fill(box, 3, paint.Cyan)
		u.Line(mid.Add(-3, 0), mid.Add(-1, 2.5), 1.8, paint.Night)
		u.Line(mid.Add(-1, 2.5), mid.Add(3, -2.5), 1.8, paint.Night)
	} else {
		u.Frame(box, 3, 1.5, paint.Faint)
	}
	u.TextIn(label, area, paint.Plain(12, ink))
	return changed
}

// Slider sets a value from zero to most in steps, between its label and its reading. It reports whether it changed.
func (u *UI) Slider(area paint.Rect, label, reading string, value *float64, most, step float64) bool {
	u.TextIn(label, area.CutLeft(70), paint.Plain(12, paint.Muted))
	u.TextIn(reading, area.CutRight(56), paint.Plain(12, paint.Bright).Aligned(paint.Right))
	track := area.Inset(7, 0)
	old := *value
	if _, held := u.Drag(label, area); held {
		*value = math.Round(u.mouseAcross(track)*most/step) * step
	}
	knob := track.At(min(*value/most, 1), 0.5)
	u.Line(track.At(0, 0.5), track.At(1, 0.5), 3, paint.Edge)
	u.Line(track.At(0, 0.5), knob, 3, paint.Cyan)
	u.Disc(knob, 6, paint.Bright)
	return *value != old
}

// Scroll shows content in an area that may be too short for it, and lets the wheel or a finger move it. content cuts what
// it uses off the top of the rectangle that it is given; *offset keeps the position.
func (u *UI) Scroll(area paint.Rect, offset *float64, content func(*paint.Rect)) {
	const tall, notch = 1e5, 40
	inner := paint.Rect{X: area.X, Y: area.Y - *offset, W: area.W, H: tall}
	first := len(u.panels)
	u.scrolling++
	u.Clip(area, func() { content(&inner) })
	u.scrolling--
	u.panels = append(u.panels[:first], area) // what has scrolled out of sight claims nothing
	used := tall - inner.H
	switch {
	case u.ByTouch && used > area.H:
		u.scrollByFinger(area, offset, used-area.H)
	case u.Hovered(area):
		*offset -= notch * u.Input.Wheel
	}
	*offset = min(max(*offset, 0), max(used-area.H, 0))
	if used > area.H {
		scale := area.H / used
		thumb := paint.Rect{X: area.X + area.W - 4, Y: area.Y + *offset*scale, W: 3, H: area.H * scale}
		u.Fill(thumb, 1.5, paint.Faint)
	}
}
