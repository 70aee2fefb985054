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

// drawTopBar draws the player's standing and the map's name, the clock, and then a note and the state of the link.
func drawTopBar(v *view, bar paint.Rect, note string) {
	scene := v.Scene
	middle := bar.Centre()
	half := drawClock(v.Canvas, scene.Round, middle)

	left := drawStanding(v, bar.At(0, 0.5))
	title := netcode.CleanName(scene.World.Level.Name)
	if scene.Round.Number > 0 {
		title = fmt.Sprintf("Round %d  ·  %s", scene.Round.Number, title)
	}
	v.TextIn(title, paint.Rect{X: left, Y: bar.Y, W: middle.X - half - 12 - left, H: bar.H}, paint.Plain(13, paint.Muted))

	right := bar.At(1, 0.5)
	if scene.Seat != 0 || v.Frame.Status.Spectator {
		right.X -= overlay.DrawPing(v.Canvas, v.Frame, right) + 22
	}
	if !v.recorded && bar.W > 700 {
		right.X -= v.Text("help", right, paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 6
		right.X -= form.KeyCap(v.Canvas, v.keys.Label(controls.Help), right, paint.Right) + 18
	}
	from := middle.X + half + 12
	v.TextIn(note, paint.Rect{X: from, Y: bar.Y, W: right.X - from, H: bar.H}, paint.Strong(13, paint.Amber).Aligned(paint.Right))
}

// drawStanding draws the player's team or place, and their points, rightward from a point. It returns where that ends.
func drawStanding(v *view, at paint.Point) (end float64) {
	me := v.Scene.Score(v.Scene.Seat)
	if me.Seat == 0 {
		return at.X
	}
	mode := art.OfMode(v.Scene.Round.Mode)
	standing := cmp.Or(me.Team.String(), fmt.Sprintf("%s of %d", ordinal(me.Place), len(v.Scene.Scores)))
	points := plural(mode.Columns[0].Value(me), mode.Point)
	art.TeamMark(v.Canvas, me.Team, at.Add(6, 0), 7, v.Colour(me.Seat))
	at.X += 20 + v.Text(standing, at.Add(20, 0), paint.Strong(15, paint.Bright)) + 14
	at.X += v.Text(points, at, paint.Plain(15, paint.Bright)) + 18
	return at.X
}

// drawClock draws the time between the teams' scores, and returns half the width of it all.
func drawClock(c *paint.Canvas, round game.Round, at paint.Point) (half float64) {
	clock := paint.Clock(time.Duration(round.Seconds) * time.Second)
	style := paint.Strong(22, paint.Bright)
	switch {
	case round.Number == 0:
		return 0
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
	half = c.Text(clock, at, style.Aligned(paint.Middle)) / 2
	if !round.Mode.HasTeams() {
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
