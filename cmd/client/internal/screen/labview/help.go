package labview

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/lab"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// terms are the words that the whole lab leans on.
var terms = [...]struct{ word, meaning string }{
	{"A tick", fmt.Sprintf(" is one step of the game; there are %d a second.", game.TickRate)},
	{"A snapshot", " is the server's message to a player of where everything is on one tick."},
}

// glossary defines the terms. It stands above all that uses them, in every lesson, since a user may start with any.
func glossary(ui *widget.UI, row paint.Rect) {
	for _, t := range terms {
		row.CutLeft(ui.TextIn(t.word, row, paint.Strong(13, paint.Amber)))
		row.CutLeft(ui.TextIn(t.meaning, row, paint.Plain(13, paint.Muted)) + 16)
	}
}

func (s *labScreen) showHelp(ui *widget.UI) {
	keys := &s.controls.Keys
	freePlay := []form.KeyLine{
		{Keys: "0", Does: "Free play"},
		{Keys: keys.MoveLabels(), Does: "Move Ada"},
		{Keys: keys.Label(input.Dash), Does: "Ada dashes"},
		{Keys: "Arrows", Does: "Move Bo"},
		{Keys: "Enter", Does: "Bo dashes"},
		{Keys: "Click", Does: "Fire, in a player's pane"},
		{Keys: controls.Label(ebiten.KeyG), Does: "Shut or open the gate"},
		{Keys: controls.Label(ebiten.KeyV), Does: "Compare the next technique"},
	}
	lessons := []form.KeyLine{
		{Keys: fmt.Sprintf("1 to %d, or pad X", len(lab.Lessons)), Does: "Start a lesson"},
		{Keys: "Enter, or pad A", Does: "The next caption"},
		{Keys: "Backspace, or LB", Does: "The caption before"},
		{Keys: controls.Label(ebiten.KeyC) + ", or pad Y", Does: "Compare: off beside on"},
		{Keys: keys.Labels(controls.Freeze), Does: "Freeze"},
		{Keys: "← →", Does: "Step a tick"},
		{Keys: "Shift ← →", Does: "Step a message"},
		{Keys: keys.Labels(controls.Overlay), Does: "Layers"},
	}
	note := "A real server and two real clients run in this window. " +
		"The server's pane is what is so; the others are what each player sees."
	for _, t := range terms {
		note += " " + t.word + t.meaning
	}
	form.KeySheet(&ui.Canvas, ui.Bounds(), "The lab", [2][]form.KeyLine{freePlay, lessons}, note)
}
