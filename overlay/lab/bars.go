package lab

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// titleBar has the switches that hold in any lesson. It reports whether the user wants to leave.
func (s *labScreen) titleBar(ui *widget.UI, bar paint.Rect) (leave bool) {
	ui.TextIn("Netcode lab", bar, paint.Strong(18, paint.Bright))
	leave = ui.Button(bar.CutRight(90), "Menu (Esc)", false) || ui.Key(ebiten.KeyEscape)
	bar.CutRight(6)
	if ui.Button(bar.CutRight(90), "Help ("+s.env.Keys.Label(controls.Help)+")", false) {
		s.help = true
	}
	bar.CutRight(6)
	label := s.withKey("Compare: off beside on", ebiten.KeyC)
	clicked := ui.Button(bar.CutRight(210), label, s.comparing)
	if clicked || s.keyPressed(ebiten.KeyC) || s.padPressed(controls.PadY) {
		s.try(s.compare(!s.comparing))
	}
	if len(s.config.Lessons) == 0 { // there is no bar of lessons to choose free play from
		bar.CutRight(6)
		if ui.Button(bar.CutRight(120), s.withKey("Start afresh", ebiten.KeyDigit0), false) || s.keyPressed(ebiten.KeyDigit0) {
			s.try(s.playFreely())
		}
	}
	bar.CutRight(12)
	ui.Switch(bar.CutRight(70), "Layers", &s.layers)
	if s.env.Pressed(controls.Overlay) {
		s.layers = !s.layers
	}
	return leave
}

// digits is how many choices of the lesson bar have a key.
const digits = 10

// choiceRows cuts a row of buttons from the top of an area, or two if the labels need them. It reports whether one was clicked.
func choiceRows(ui *widget.UI, area *paint.Rect, chosen *int, labels []string) (clicked bool) {
	const widestChoice, margin = 240, 8
	needed := 0.0
	for _, label := range labels {
		needed += paint.Strong(12, 0).Width(label) + margin
	}
	perRow := len(labels)
	if needed > area.W {
		perRow = (perRow + 1) / 2
	}
	for first := 0; first < len(labels); first += perRow {
		area.CutTop(5)
		row := area.CutTop(26)
		row.W = min(row.W, widestChoice*float64(perRow))
		inRow := *chosen - first
		if ui.Choice(row, &inRow, labels[first:min(first+perRow, len(labels))]...) {
			*chosen = first + inRow
			clicked = true
		}
	}
	return clicked
}

// lessonBar chooses between free play, which is number 0, and the lessons. It cuts its room from the top of an area.
func (s *labScreen) lessonBar(ui *widget.UI, area *paint.Rect) {
	labels := []string{"0  Free play"}
	for i, lesson := range s.config.Lessons {
		labels = append(labels, fmt.Sprintf("%d  %s", i+1, lesson.Name))
	}
	number := slices.Index(s.config.Lessons, s.progress().lesson) + 1
	chosen := choiceRows(ui, area, &number, labels)
	for i := range min(len(labels), digits) {
		if s.keyPressed(ebiten.KeyDigit0 + ebiten.Key(i)) {
			number = i
			chosen = true
		}
	}
	if s.padPressed(controls.PadX) {
		number = number%len(s.config.Lessons) + 1
		chosen = true
	}
	switch {
	case chosen && number == 0:
		s.try(s.playFreely())
	case chosen:
		s.try(s.start(s.config.Lessons[number-1]))
	}
}
