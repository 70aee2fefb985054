package labview

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// speeds are those of free play.
var speeds = []float64{1, 0.25, 0.1}

// transport is the row for freezing, stepping and scrubbing.
func (s *labScreen) transport(ui *widget.UI, row paint.Rect) {
	label := "Freeze (" + s.controls.Keys.Label(controls.Freeze) + ")"
	if s.lab.Frozen() {
		label = "Go on (" + s.controls.Keys.Label(controls.Freeze) + ")"
	}
	if ui.Button(row.CutLeft(100), label, s.lab.Frozen()) || s.controls.Pressed(controls.Freeze) {
		s.lab.Freeze(!s.lab.Frozen())
	}
	row.CutLeft(8)
	button := func(width float64, label, tip string) bool {
		area := row.CutLeft(width).Inset(2, 0)
		ui.Tip(area, tip)
		return ui.Button(area, label, false)
	}
	byKey := func(key ebiten.Key, shift bool) bool { return s.lab.Paused() && ui.Input.Shift == shift && ui.Key(key) }
	if button(64, "‹ Tick", "One tick back: left arrow, when stopped.") || byKey(ebiten.KeyArrowLeft, false) {
		s.lab.StepTick(-1)
	}
	if button(64, "Tick ›", "One tick on: right arrow, when stopped.") || byKey(ebiten.KeyArrowRight, false) {
		s.lab.StepTick(1)
	}
	if button(90, "‹ Message", "The message before: Shift and left arrow.") || byKey(ebiten.KeyArrowLeft, true) {
		s.lab.StepMessage(-1)
	}
	if button(90, "Message ›", "The next message: Shift and right arrow.") || byKey(ebiten.KeyArrowRight, true) {
		s.lab.StepMessage(1)
	}
	if s.free() {
		row.CutLeft(8)
		area := row.CutLeft(126)
		chosen := slices.Index(speeds, s.lab.Speed)
		ui.Tip(area, "The speed of the lab's clock.")
		ui.Choice(area, &chosen, "1×", "0.25×", "0.1×")
		s.lab.Speed = speeds[chosen]
	}
	span := max(s.lab.Latest()-s.lab.Earliest(), time.Second/game.TickRate).Seconds()
	at := span - (s.lab.Latest() - s.lab.Moment()).Seconds()
	row.CutLeft(16)
	reading := fmt.Sprintf("−%.2f s", span-at)
	if s.lab.Moment() == s.lab.Latest() {
		reading = "now"
	}
	if ui.Slider(row, "Scrub", reading, &at, span, 0.001) {
		s.lab.Seek(s.lab.Earliest() + time.Duration(at*float64(time.Second)))
	}
}
