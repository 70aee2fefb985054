package labview

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/lab"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// titleBar has the switches that hold in any lesson. It reports whether the user wants to leave.
func (s *labScreen) titleBar(ui *widget.UI, bar paint.Rect) (leave bool) {
	ui.TextIn("Netcode lab", bar, paint.Strong(18, paint.Bright))
	leave = ui.Button(bar.CutRight(90), "Menu (Esc)", false) || ui.Key(ebiten.KeyEscape)
	bar.CutRight(6)
	if ui.Button(bar.CutRight(90), "Help ("+s.controls.Keys.Label(controls.Help)+")", false) {
		s.help = true
	}
	bar.CutRight(6)
	label := "Compare: off beside on (" + controls.Label(ebiten.KeyC) + ")"
	clicked := ui.Button(bar.CutRight(210), label, s.lab.Comparing())
	if clicked || ui.Key(ebiten.KeyC) || s.controls.Pad.Pressed(controls.PadY) {
		s.try(s.lab.Compare(!s.lab.Comparing()))
	}
	bar.CutRight(12)
	ui.Switch(bar.CutRight(70), "Layers", &s.layers)
	if s.controls.Pressed(controls.Overlay) {
		s.layers = !s.layers
	}
	return leave
}

// lessonBar chooses between free play, which is number 0, and the lessons.
func (s *labScreen) lessonBar(ui *widget.UI, bar paint.Rect) {
	labels := []string{"0  Free play"}
	for i, lesson := range lab.Lessons {
		labels = append(labels, fmt.Sprintf("%d  %s", i+1, lesson.Name))
	}
	number := slices.Index(lab.Lessons, s.lab.Progress().Lesson) + 1
	chosen := ui.Choice(bar, &number, labels...)
	for i := range labels {
		if ui.Key(ebiten.KeyDigit0 + ebiten.Key(i)) {
			number = i
			chosen = true
		}
	}
	if s.controls.Pad.Pressed(controls.PadX) {
		number = number%len(lab.Lessons) + 1
		chosen = true
	}
	switch {
	case chosen && number == 0:
		s.try(s.lab.PlayFreely())
	case chosen:
		s.try(s.lab.Start(lab.Lessons[number-1]))
	}
}
