package overlay

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Freeze stops the picture at the end of a history, and opens the overlay to scrub through it. The client goes on,
// so keep rendering it and adding to the live history.
func (o *Overlay) Freeze(live History) {
	if !o.Frozen() && len(live) > 0 {
		o.frozen, o.cursor, o.wasOpen, o.Open = slices.Clone(live), len(live)-1, o.Open, true
	}
}

// Thaw returns to play, with the overlay open or closed as it was before the freeze.
func (o *Overlay) Thaw() {
	if o.Frozen() {
		o.frozen, o.Open = nil, o.wasOpen
	}
}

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
	h := o.frozen
	if ui.Button(area.CutLeft(92), "Back to play", true) {
		defer o.Thaw()
	}
	area.CutLeft(8)
	step := 0
	if chevron(ui, area.CutLeft(26), -1, 0, "One frame back: left arrow. With Shift, a second.") || ui.Key(ebiten.KeyArrowLeft, ebiten.KeyComma) {
		step--
	}
	area.CutLeft(3)
	if chevron(ui, area.CutLeft(26), 1, 0, "One frame on: right arrow. With Shift, a second.") || ui.Key(ebiten.KeyArrowRight, ebiten.KeyPeriod) {
		step++
	}
	switch {
	case ui.Key(ebiten.KeyHome):
		o.cursor = 0
	case ui.Key(ebiten.KeyEnd):
		o.cursor = len(h) - 1
	case step != 0 && ui.Input.Shift:
		o.seek(h[o.cursor].At + time.Duration(step)*time.Second)
	default:
		o.cursor = min(max(o.cursor+step, 0), len(h)-1)
	}

	reading, track := area.CutRight(150), area.Inset(12, 2)
	span := max(h.Last().At-h[0].At, 1)
	if across, held := ui.Drag("timeline", track); held {
		o.seek(h[0].At + time.Duration(across*float64(span)))
	}
	x := func(at time.Duration) paint.Point { return track.At(float64(at-h[0].At)/float64(span), 0.5) }
	ui.Fill(track, 4, paint.Night)
	for i := 1; i < len(h); i++ {
		if from := i; h[i].Status.Stale {
			for i+1 < len(h) && h[i+1].Status.Stale {
				i++
			}
			ui.Fill(paint.Rect{X: x(h[from].At).X, Y: track.Y, W: x(h[i].At).X - x(h[from].At).X, H: track.H}, 0, paint.Edge)
		}
	}
	for _, m := range h.Shots(Span) {
		ui.Line(x(m.At).Add(0, -7), x(m.At).Add(0, -2), 1.5, judgedColour)
	}
	for _, m := range h.Corrections(Span) {
		causeGlyph(&ui.Canvas, m.Cause, x(m.At).Add(0, 4), 2.8, 1)
	}
	ui.Tip(track, "Drag to scrub. Pink ticks are shots, the shapes below them corrections, and grey is an outage.")
	now := h[o.cursor]
	ui.Line(x(now.At).Add(0, -11), x(now.At).Add(0, 11), 3, paint.Bright)
	ui.TextIn(fmt.Sprintf("%.2f s back, tick %.0f", (h.Last().At-now.At).Seconds(), now.Predicted), reading, smallText.Aligned(paint.Right))
}
