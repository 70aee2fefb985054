package lab

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// speeds are those of free play.
var speeds = []float64{1, 0.25, 0.1}

// transport is the row for freezing, stepping and scrubbing.
func (s *labScreen) transport(ui *widget.UI, row paint.Rect) {
	label := "Freeze (" + s.env.Keys.Label(controls.Freeze) + ")"
	if s.frozen {
		label = "Go on (" + s.env.Keys.Label(controls.Freeze) + ")"
	}
	if ui.Button(row.CutLeft(100), label, s.frozen) || s.env.Pressed(controls.Freeze) {
		s.freeze(!s.frozen)
	}
	row.CutLeft(8)
	button := func(width float64, label, tip string) bool {
		area := row.CutLeft(width).Inset(2, 0)
		ui.Tip(area, tip)
		return ui.Button(area, label, false)
	}
	byKey := func(key ebiten.Key, shift bool) bool { return s.paused() && ui.Input.Shift == shift && ui.Key(key) }
	if button(64, "‹ Tick", "One tick back: left arrow, when stopped.") || byKey(ebiten.KeyArrowLeft, false) {
		s.stepTick(-1)
	}
	if button(64, "Tick ›", "One tick on: right arrow, when stopped.") || byKey(ebiten.KeyArrowRight, false) {
		s.stepTick(1)
	}
	if button(90, "‹ Message", "The message before: Shift and left arrow.") || byKey(ebiten.KeyArrowLeft, true) {
		s.stepMessage(-1)
	}
	if button(90, "Message ›", "The next message: Shift and right arrow.") || byKey(ebiten.KeyArrowRight, true) {
		s.stepMessage(1)
	}
	if s.guide == nil {
		row.CutLeft(8)
		area := row.CutLeft(126)
		chosen := slices.Index(speeds, s.speed)
		ui.Tip(area, "The speed of the lab's clock.")
		ui.Choice(area, &chosen, "1×", "0.25×", "0.1×")
		s.speed = speeds[chosen]
	}
	span := max(s.latest()-s.earliest(), s.stage.tick()).Seconds()
	at := span - (s.latest() - s.moment()).Seconds()
	row.CutLeft(16)
	reading := fmt.Sprintf("−%.2f s", span-at)
	if s.moment() == s.latest() {
		reading = "now"
	}
	if ui.Slider(row, "Scrub", reading, &at, span, 0.001) {
		s.seek(s.earliest() + time.Duration(at*float64(time.Second)))
	}
}
