package render

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
)

// goalTime is for how long a round's goal is shown, with any countdown.
const goalTime = 8 * time.Second

// goalLine says what wins the round, and for which side the player is.
func goalLine(v *view) string {
	scene, mode := v.Scene, art.OfMode(v.Scene.Round.Mode)
	wins := fmt.Sprintf("the most %ss win", mode.Point)
	if limit := scene.Evening.ScoreLimit; limit == 1 {
		wins = fmt.Sprintf("the first %s wins", mode.Point)
	} else if limit > 1 {
		wins = fmt.Sprintf("the first to %s wins", plural(limit, mode.Point))
	}
	line := fmt.Sprintf("%s: %s.", cmp.Or(mode.Goal, scene.Round.Mode.Title()), wins)
	if team := scene.Score(v.Frame.Status.Seat).Team; team != game.NoTeam {
		return fmt.Sprintf("You play for %v. %s", team, line)
	}
	return line
}

// roundIsNew reports whether the round on show has only just begun, or the player has only just joined it.
func roundIsNew(v *view) bool {
	inPlay := func(r game.Round) bool { return r.Number > 0 && !r.Over && r.Phase != game.WarmUp }
	now, since := v.Scene.Round, v.Frame.At-goalTime
	if !inPlay(now) || v.Recorded || v.Practice {
		return false
	}
	earlier := v.history.Until(since).Last()
	before := v.sceneOf(earlier).Round
	return earlier.At > since || before.Number != now.Number || !inPlay(before)
}

// drawGoalLine draws the goal of a new round in the banner's place, unless there is a banner. A countdown has the goal in it.
func drawGoalLine(v *view, area paint.Rect) {
	const pad = 12
	if !roundIsNew(v) || chooseBanner(v).title != "" {
		return
	}
	text := goalLine(v)
	style := paint.Strong(20, paint.Bright).Aligned(paint.Middle)
	top := area.Y + 22
	if v.byTouch() || style.Width(text)+2*pad > area.W {
		style.Size = 14
		top = area.Y + 2
	}
	width := min(style.Width(text)+2*pad+2, area.W-8)
	height := float64(len(style.Wrap(text, width-2*pad)))*style.LineHeight() + pad
	box := paint.Rect{X: area.Centre().X - width/2, Y: top, W: width, H: height}
	v.drawAdvice(text, box, pad, style)
}
