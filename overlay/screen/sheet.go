package screen

import (
	"math"

	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// NoteStyle is for the explanations on cards and panels.
var NoteStyle = paint.Plain(14, paint.Muted)

// Sheet shows a form of count rows on a card, under a title and a note. The rows scroll if the window is too low for them.
func Sheet(env *Env, f *form.Form, title, note string, width float64, count int, rows func()) {
	f.Run(&env.UI, Card(env, title, note, width, count), env.ByPad, rows)
}

// Card draws the card of a Sheet, and returns the room for its rows.
func Card(env *Env, title, note string, width float64, count int) paint.Rect {
	room := form.CardRoom(env.UI.Bounds())
	width = min(width, room.X)
	noteHeight := 0.0
	if note != "" {
		noteHeight = float64(len(NoteStyle.Wrap(note, width)))*NoteStyle.LineHeight() + 12
	}
	shown := min(float64(count), math.Floor((room.Y-noteHeight)/form.Pitch))
	area := form.Card(&env.UI.Canvas, env.UI.Bounds(), width, noteHeight+shown*form.Pitch, title, paint.Bright)
	noteArea := area.CutTop(noteHeight)
	env.UI.Paragraph(note, &noteArea, NoteStyle)
	return area
}
