package overlay

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Freeze stops the picture at the end of a history, and shows a timeline to scrub through it. A click on a plot's
// spike does so too. The client goes on, so keep rendering it and adding to the live history.
func (o *Overlay) Freeze(live History) {
	if o.Frozen() || len(live) == 0 {
		return
	}
	o.frozen = slices.Clone(live)
	o.cursor = len(live) - 1
}

// Thaw returns to play.
func (o *Overlay) Thaw() { o.frozen = nil }

// Frozen reports whether the picture is stopped.
func (o *Overlay) Frozen() bool { return o.frozen != nil }

// Shown returns the history to draw: the live one, or in a freeze the one that ends at the cursor.
func (o *Overlay) Shown(live History) History {
	if o.Frozen() {
		return o.frozen[:o.cursor+1]
	}
	return live
}

// Kept returns all that can be scrubbed: the live history, or in a freeze the one that was frozen.
func (o *Overlay) Kept(live History) History {
	if o.Frozen() {
		return o.frozen
	}
	return live
}

func (o *Overlay) seek(at time.Duration) { o.cursor = len(o.frozen.Until(at)) - 1 }

// timeline is the bar for scrubbing, with its buttons and keys.
func (o *Overlay) timeline(ui *widget.UI, area paint.Rect) {
	area = area.Inset(8, 6)
	leave := ui.Button(area.CutLeft(92), "Back to play", true)
	area.CutLeft(8)
	o.stepButtons(ui, &area)
	reading := area.CutRight(150)
	o.scrubTrack(ui, area.Inset(12, 2))

	shown := o.frozen[o.cursor]
	back := o.frozen.Last().At - shown.At
	text := fmt.Sprintf("%.2f s back, tick %.0f", back.Seconds(), shown.Predicted)
	ui.TextIn(text, reading, smallText.Aligned(paint.Right))
	if leave {
		o.Thaw()
	}
}

// stepButtons cuts two buttons off the left of an area, and moves the cursor by them or by the keys.
func (o *Overlay) stepButtons(ui *widget.UI, area *paint.Rect) {
	step := 0
	back := chevron(ui, area.CutLeft(26), -1, 0, "One frame back: left arrow. With Shift, a second.")
	if back || ui.Key(ebiten.KeyArrowLeft, ebiten.KeyComma) {
		step--
	}
	area.CutLeft(3)
	forward := chevron(ui, area.CutLeft(26), 1, 0, "One frame on: right arrow. With Shift, a second.")
	if forward || ui.Key(ebiten.KeyArrowRight, ebiten.KeyPeriod) {
		step++
	}
	last := len(o.frozen) - 1
	switch {
	case ui.Key(ebiten.KeyHome):
		o.cursor = 0
	case ui.Key(ebiten.KeyEnd):
		o.cursor = last
	case step != 0 && ui.Input.Shift:
		o.seek(o.frozen[o.cursor].At + time.Duration(step)*time.Second)
	default:
		o.cursor = clamp(o.cursor+step, 0, last)
	}
}

// scrubTrack marks the outages, shots and corrections of the freeze, and lets a drag move the cursor.
func (o *Overlay) scrubTrack(ui *widget.UI, track paint.Rect) {
	h := o.frozen
	start := h[0].At
	span := float64(max(h.Last().At-start, 1))
	if across, held := ui.Drag("timeline", track); held {
		o.seek(start + time.Duration(across*span))
	}
	place := func(at time.Duration) paint.Point { return track.At(float64(at-start)/span, 0.5) }
	ui.Fill(track, 4, paint.Night)
	for from, to := range h.outages() {
		ui.Fill(paint.Rect{X: place(from).X, Y: track.Y, W: place(to).X - place(from).X, H: track.H}, 0, paint.Edge)
	}
	for _, m := range h.shots(Span) {
		ui.Line(place(m.At).Add(0, -7), place(m.At).Add(0, -2), 1.5, judgedColour)
	}
	for _, m := range h.Corrections(Span) {
		causeGlyph(&ui.Canvas, m.Cause, place(m.At).Add(0, 4), 2.8, 1)
	}
	ui.Tip(track, "Drag to scrub. Pink ticks are shots, the shapes below them corrections, and grey is an outage.")
	cursor := place(h[o.cursor].At)
	ui.Line(cursor.Add(0, -11), cursor.Add(0, 11), 3, paint.Bright)
}
