package render

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// leastWords is the room in which words that are cut short still say something.
const leastWords = 72

// drawTopBar draws the state of the round, and then a note and the state of the link.
func drawTopBar(v *view, bar paint.Rect, note string) {
	scene := v.Scene
	middle := bar.Centre()
	half := 0.0
	if v.Practice {
		v.Text("Practice", bar.At(0, 0.5), paint.Strong(15, paint.Bright))
	} else {
		half = drawRoundState(v, bar)
	}

	right := bar.At(1, 0.5)
	if (scene.Seat != 0 || v.Frame.Status.Spectator) && right.X-middle.X-half > leastWords {
		right.X -= overlay.DrawPing(v.Canvas, v.Frame, right) + 22
	}
	if !v.Recorded && !v.byTouch() && bar.W > 700 {
		right.X -= v.Text("help", right, paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 6
		right.X -= form.KeyCap(v.Canvas, v.Keys.Label(controls.Help), right, paint.Right) + 18
	}
	from := middle.X + half + 12
	room := paint.Rect{X: from, Y: bar.Y, W: right.X - from, H: bar.H}
	if room.W > leastWords {
		v.TextIn(note, room, paint.Strong(13, paint.Amber).Aligned(paint.Right))
	}
}

// drawRoundState draws the player's standing, the round's name and the clock. It returns half the width of the clock.
func drawRoundState(v *view, bar paint.Rect) (half float64) {
	scene := v.Scene
	middle := bar.Centre()
	half = drawClock(v.Canvas, scene.Round, scene.Evening, middle)

	left := drawStanding(v, bar.At(0, 0.5), middle.X-half-6)
	title := netcode.CleanName(scene.World.Level.Name)
	if limit := scene.Evening.ScoreLimit; limit > 0 && scene.Round.Phase != game.WarmUp {
		title = fmt.Sprintf("first to %d  ·  %s", limit, title)
	}
	if scene.Round.Number > 0 && scene.Round.Phase != game.WarmUp {
		title = roundTitle(scene) + "  ·  " + title
	}
	room := paint.Rect{X: left, Y: bar.Y, W: middle.X - half - 12 - left, H: bar.H}
	if room.W > leastWords {
		v.TextIn(title, room, paint.Plain(13, paint.Muted))
	}
	return half
}

// drawStanding draws the player's team or place, and their points, rightward from a point and as far as each fits before a
// limit. It returns where that ends.
func drawStanding(v *view, at paint.Point, limit float64) (end float64) {
	me := v.Scene.Score(v.Scene.Seat)
	if me.Seat == 0 {
		return at.X
	}
	mode := art.OfMode(v.Scene.Round.Mode)
	standing := cmp.Or(me.Team.String(), fmt.Sprintf("%s of %d", ordinal(me.Place), len(v.Scene.Scores)))
	points := plural(mode.Columns[0].Value(me), mode.Point)
	art.TeamMark(v.Canvas, me.Team, at.Add(6, 0), 7, v.Colour(me.Seat))
	at.X += 20
	put := func(text string, style paint.Style) {
		if at.X+style.Width(text) <= limit {
			at.X += v.Text(text, at, style) + 14
		}
	}
	counts := me.Place > 0 && v.Scene.Round.Phase != game.WarmUp && !v.Scene.Evening.Podium
	if counts || me.Team != game.NoTeam {
		put(standing, paint.Strong(15, paint.Bright))
	}
	if counts {
		put(points, paint.Plain(15, paint.Bright))
	}
	return at.X + 4
}

// drawClock draws the time between the teams' scores, and returns half the width of it all.
func drawClock(c *paint.Canvas, round game.Round, evening game.Evening, at paint.Point) (half float64) {
	clock := paint.Clock(time.Duration(round.Seconds) * time.Second)
	style := paint.Strong(22, paint.Bright)
	switch {
	case round.Number == 0:
		return 0
	case evening.Podium:
		clock = fmt.Sprintf("New evening in %d", round.Seconds)
		style.Size = 16
	case evening.Finished():
		clock = fmt.Sprintf("Podium in %d", round.Seconds)
		style.Size = 16
	case round.Over:
		clock = fmt.Sprintf("Next round in %d", round.Seconds)
		style.Size = 16
	case round.Phase == game.WarmUp:
		clock = "Warm-up"
		style.Size = 16
	case round.Phase == game.GoldenGoal:
		clock = "Golden " + art.OfMode(round.Mode).Point + " " + clock
		style = paint.Strong(16, paint.Amber)
	case round.Seconds <= 10:
		style.Colour = paint.Amber
	}
	if evening.Paused {
		style.Colour = paint.Muted
	}
	half = c.Text(clock, at, style.Aligned(paint.Middle)) / 2
	if !round.Mode.HasTeams() || evening.Podium || round.Phase == game.WarmUp {
		return half
	}
	for i, team := range []game.Team{game.Orange, game.Blue} {
		side := float64(2*i - 1)
		box := paint.Around(at.Add(side*(half+42), 0), 58, 26)
		score := strconv.Itoa(round.Score(team))
		c.Fill(box, 6, art.TeamColour(team))
		art.TeamMark(c, team, box.Centre().Add(side*17, 0), 6, paint.Night)
		c.Text(score, box.Centre().Add(-side*8, 0), paint.Strong(20, paint.Night).Aligned(paint.Middle))
	}
	return half + 72
}
