package render

import (
	"strconv"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawBallot draws what can be played next, with the votes so far, and returns where each choice is.
func drawBallot(v *view, area paint.Rect, titles []string) (choices []paint.Rect) {
	if len(titles) == 0 {
		return nil
	}
	v.TextIn(ballotHeading(v), area.CutTop(34).Inset(0, 6), paint.Strong(11, paint.Muted))
	for i, title := range titles {
		box := area.Column(i, len(titles), 8)
		drawChoice(v, box, i+1, title)
		choices = append(choices, box)
	}
	return choices
}

func ballotHeading(v *view) string {
	if v.playing() {
		return "VOTE ON THE NEXT ROUND"
	}
	return "THE VOTE ON THE NEXT ROUND"
}

func drawChoice(v *view, box paint.Rect, number int, title string) {
	v.Fill(box, 6, paint.Raised)
	if v.playing() && v.Scene.Score(v.Scene.Seat).Vote == number {
		v.Canvas.Frame(box, 6, 2, paint.Cyan)
	}
	box = box.Inset(10, 0)
	if v.playing() && !v.byTouch() {
		box.CutLeft(form.KeyCap(v.Canvas, strconv.Itoa(number), box.At(0, 0.5), paint.Left) + 8)
	}
	votes := countVotes(v.Scene.Scores, number)
	style := paint.Strong(16, paint.Faint).Aligned(paint.Right)
	if votes > 0 {
		style.Colour = paint.Cyan
	}
	box.CutRight(v.TextIn(strconv.Itoa(votes), box, style) + 6)
	v.TextIn(title, box, paint.Plain(14, paint.Bright))
}

func countVotes(scores []game.Score, number int) (votes int) {
	for _, s := range scores {
		if s.Vote == number {
			votes++
		}
	}
	return votes
}
