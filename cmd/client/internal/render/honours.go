package render

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawHonours lists the round's awards, and who leads the evening.
func drawHonours(v *view, area paint.Rect) {
	const headingHeight, height, mostAwards = 26, 22, 4
	heading := func(text string) {
		if area.H >= headingHeight+height {
			v.TextIn(text, area.CutTop(headingHeight), paint.Strong(11, paint.Muted))
		} else {
			area.H = 0
		}
	}
	line := func(seat schema.Seat, left, right string) {
		if area.H < height {
			return
		}
		row := area.CutTop(height)
		besideName := row
		besideName.CutLeft(min(paint.Strong(13, 0).Width(left)+8, row.W/3))
		row.CutRight(v.TextIn(right, besideName, paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 8)
		v.TextIn(left, row, paint.Strong(13, v.Colour(seat)))
	}

	awarded := slices.Clone(v.Scene.Scores)
	awarded = slices.DeleteFunc(awarded, func(s game.Score) bool { return s.Award == game.Award{} })
	if len(awarded) > 0 {
		heading("AWARDS")
	}
	for _, s := range awarded[:min(len(awarded), mostAwards)] {
		line(s.Seat, art.NameIn(v.Frame, s.Seat), s.Award.Title()+": "+s.Award.Detail())
	}

	heading("THE EVENING SO FAR")
	isOwn := func(s game.Finisher) bool { return s.Seat == v.Scene.Seat }
	for _, s := range bestAndOwn(v.Scene.Standings(), int(area.H/height), isOwn) {
		name := fmt.Sprintf("%d. %s", s.Place, art.NameIn(v.Frame, s.Seat))
		line(s.Seat, name, plural(s.Points, "point")+", "+plural(s.Wins, "win"))
	}
}
