package render

import (
	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// isSmall reports whether a canvas is a phone's. A window on a desktop is never laid out on so little.
func isSmall(canvas paint.Rect) bool { return min(canvas.W, canvas.H) < 470 }

// drawSmallScoreboard is drawScoreboard for a phone. The vote and the honours are beside the table if it is held sideways,
// and under it if it is upright.
func drawSmallScoreboard(v *view, area paint.Rect, shown contents) (choices []paint.Rect) {
	const (
		tableWidth, asideWidth   = 440, 260
		headingHeight            = 26
		honoursHeight            = 180
		leastRow, mostRow, apart = 16, 26, 14
	)
	over, sideways := v.Scene.Round.Over, area.W > area.H
	room := form.CardRoom(area)
	var ballotHeight, asideHeight float64
	if len(shown.ballot) > 0 {
		ballotHeight = headingHeight + float64(len(shown.ballot))*widget.FingerSize
	}
	if over {
		asideHeight = ballotHeight + honoursHeight
	}
	width, forTable := float64(tableWidth), room.Y
	if over && sideways {
		width += asideWidth
	} else {
		forTable -= ballotHeight
	}

	isOwn := func(s game.Score) bool { return s.Seat == v.Scene.Seat }
	scores := bestAndOwn(v.Scene.Scores, max(int(forTable/leastRow)-len(shown.teams), 1), isOwn)
	rows := float64(len(scores) + len(shown.teams))
	board := scoreboard{view: v, columns: art.OfMode(v.Scene.Round.Mode).Columns, placeWidth: 38, figureWidth: 52}
	if v.Scene.Round.Phase == game.WarmUp && !sideways {
		board.columns = nil // nothing counts yet, and the names need the room to say who is ready
	}
	board.rowHeight = min(mostRow, max(forTable/rows, leastRow))
	height := rows*board.rowHeight + asideHeight
	if sideways {
		height = max(rows*board.rowHeight, asideHeight)
	}
	board.free = form.Card(v.Canvas, area, min(width, room.X), min(height, room.Y), shown.title, shown.colour)

	var aside paint.Rect
	if over && sideways {
		aside = board.free.CutRight(min(asideWidth, 0.42*board.free.W))
		aside.CutLeft(apart)
	}
	board.addTeams(shown.teams, scores)
	if !over {
		return nil
	}
	if !sideways {
		aside = board.free
	}
	if len(shown.ballot) > 0 {
		v.TextIn(ballotHeading(v), aside.CutTop(headingHeight), paint.Strong(11, paint.Muted))
	}
	for i, title := range shown.ballot {
		box := aside.CutTop(widget.FingerSize).Inset(0, 2)
		drawChoice(v, box, i+1, title)
		choices = append(choices, box)
	}
	drawHonours(v, aside)
	return choices
}
