package render

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// This file tells the controls to someone who has hosted or joined without the lesson.

// primerText names the controls for a newcomer. It is empty for anyone else.
func primerText(v *view) string {
	const start, lesson = "New here? You are in the white ring. ", ` "Learn to play" in the main menu is a short lesson.`
	switch {
	case !v.Newcomer || !v.playing():
		return ""
	case v.byTouch():
		return start + "Your left thumb flies. Your right thumb aims, and fires as you let go."
	case v.ByPad:
		const sticks = "The left stick flies, the right one aims, %s fires and %s dashes."
		return start + fmt.Sprintf(sticks, input.Fire.PadLabels(), input.Dash.PadLabels()) + lesson
	}
	const keyboard = "Fly with %s, aim with the mouse, fire with %s and dash with %s. %s lists every key."
	keys := v.Keys
	return start + fmt.Sprintf(keyboard, keys.MoveLabels(), keys.Label(input.Fire), keys.Label(input.Dash), keys.Label(controls.Help)) + lesson
}

// drawPrimer draws that text during a round, at the bottom of an area. In a warm-up the lobby has it.
func drawPrimer(v *view, area paint.Rect) {
	const pad, widest, hintRoom = 10, 620, 40 // a weapon's hint lies below it
	text := primerText(v)
	if text == "" || v.Scene.Round.Over || v.Scene.Round.Phase == game.WarmUp {
		return
	}
	style := paint.Plain(14, paint.Amber).Aligned(paint.Middle)
	width := min(widest, area.W-8)
	if v.byTouch() { // it stays between the thumbs
		style.Size = 12
		width = min(width, max(area.W-2*controls.ThumbsWidth, widest/2))
	}
	height := float64(len(style.Wrap(text, width-2*pad)))*style.LineHeight() + pad
	area.CutBottom(hintRoom)
	box := area.CutBottom(height).Inset((area.W-width)/2, 0)
	v.drawAdvice(text, box, pad, style)
}
