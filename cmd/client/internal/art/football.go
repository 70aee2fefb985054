package art

import (
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/physics"
)

func init() {
	addMode(game.Football, Mode{
		Help: fmt.Sprintf("In football nobody is hurt, and the most goals win. Push, kick or blast the whole ball into the other "+
			"goal. A kick reaches %g m, past other players, and drives the ball away from the point that you aim at. ", game.KickReach) +
			"A kick or a dash winds up for a moment first. At a kick-off, the side that scored stays out of the circle " +
			"until the ball is played.",
		Titles: map[*game.Weapon]string{game.Rail: "Kick the ball"},
		Goal:   "Put the ball in their net",
		Point:  "goal",
		Columns: []Column{
			{"GOALS", func(s game.Score) int { return s.Goals }},
			{"ASSISTS", func(s game.Score) int { return s.Assists }},
		},
		Floor:    paintPitch,
		Ground:   drawGround,
		Pieces:   drawPieces,
		Briefing: kickOffBriefing,
		Preview:  previewFootball,
		Subject:  findFootball,
		Effects: map[string]Effect{
			"goal": {
				Draw: drawGoal, Shake: shakeGoal, Banner: goalBanner, Hear: hearGoal,
				Describe: creditGoal, Scores: true,
			},
			"kick": {Draw: drawKick, Hear: hearKick},
		},
		NewListener: func() func(*Ear) { return new(kickListener).listen },
		FieldNotes: map[string]string{
			"kick_in":      "Ticks until a kick lands, or 0.",
			"kick_in_with": "The way that the kick will drive the ball, in 1,024ths of a turn from 1. Below 0, it will miss.",
			"dash_in":      "Ticks until a dash starts, or 0.",
			"dash_in_with": "The way of the dash, in 1,024ths of a turn.",
			"kick_off":     "The team whose kick-off is protected, or 0.",
			"protected":    "Ticks for which the other team is still kept out of the circle.",
		},
		Words: viewer.RulingWords{
			Player: "Last touch",
			Note: "The outline is the ball as the server had it, and the line joins the posts. " +
				"Only the server's ball counts: each screen shows a prediction of it.",
		},
	})
}

var goalSound = newSound("goal", 0.6,
	Note{Hiss, 0, 2.2, 900, 1300, 0.9, 0.3}, horn(0, 1.2, 233), horn(0, 1.2, 294), horn(0, 1.2, 349))

// chalkWidth is that of the pitch's lines, in metres.
const chalkWidth = 0.1

var chalk = paint.Bright.Fade(0.4)

// paintPitch paints the goals and the lines, if the map has goals.
func paintPitch(p *Pen, l *level.Level, floor paint.Colour) {
	if len(l.Goals) == 0 {
		return
	}
	width := p.Metres(chalkWidth)
	spot := l.KickOff()
	posts := l.Goals[0].Posts
	across := posts[1].Sub(posts[0]).Unit().Scale(level.MaxSide)
	p.Line(p.At(spot.Sub(across)), p.At(spot.Add(across)), width, chalk)
	p.Ring(p.At(spot), p.Metres(game.CentreCircle), width, chalk)
	p.Disc(p.At(spot), 2*width, chalk)
	for _, goal := range l.Goals {
		paintGoalArea(p, goal)
		paintGoal(p, goal, floor)
	}
}

func paintGoalArea(p *Pen, goal level.Goal) {
	wide := goal.Posts[1].Sub(goal.Posts[0]).Unit().Scale(1.5)
	out := goal.Back.Unit().Scale(-3.5)
	a, b := goal.Posts[0].Sub(wide), goal.Posts[1].Add(wide)
	corners := []paint.Point{p.At(a), p.At(a.Add(out)), p.At(b.Add(out)), p.At(b)}
	p.Outline(corners, p.Metres(chalkWidth), chalk)
}

func paintGoal(p *Pen, goal level.Goal, floor paint.Colour) {
	team := game.Team(goal.Team + 1)
	colour := TeamColour(team)
	along := goal.Posts[1].Sub(goal.Posts[0])
	middle := p.At(goal.Mouth().Add(goal.Back.Scale(0.5)))
	inside := floor.Mix(paint.Night, 0.5).Mix(colour, 0.15)
	p.Box(middle, p.Metres(along.Len()), p.Metres(goal.Back.Len()), along.Angle(), 0, 0, inside)
	paintCords(p, goal.Posts[0], along, goal.Back, colour)
	paintCords(p, goal.Posts[0], goal.Back, along, colour)
	TeamMark(p.Canvas, team, middle, p.Metres(0.45), colour.Fade(0.8))
	p.Line(p.At(goal.Posts[0]), p.At(goal.Posts[1]), p.Metres(chalkWidth), colour)
}

// paintCords paints those of a net's cords that start along one of its sides.
func paintCords(p *Pen, corner, side, cord physics.Vec, colour paint.Colour) {
	meshes := min(math.Ceil(side.Len()/0.45), 32)
	for i := 1.0; i < meshes; i++ {
		from := corner.Add(side.Scale(i / meshes))
		p.Line(p.At(from), p.At(from.Add(cord)), 0.3*p.Metres(chalkWidth), colour.Fade(0.4))
	}
}

func drawGround(p *Pen) {
	if p.Scene.Football != nil {
		drawKickOff(p, p.Scene.Football)
		drawReach(p)
	}
}

// drawKickOff lights the centre circle in the colour of the side whose kick-off it is. Its rim shows the time that is left.
func drawKickOff(p *Pen, ball *game.Ball) {
	if ball.KickOff == game.NoTeam {
		return
	}
	spot, r := p.At(p.Scene.World.Level.KickOff()), p.Metres(game.CentreCircle)
	colour := TeamColour(ball.KickOff)
	if ball.Protected == 0 { // it is about to open
		p.Disc(spot, r, colour.Fade(0.1))
		return
	}
	p.Disc(spot, r, colour.Fade(0.22))
	p.Ring(spot, r, p.Metres(chalkWidth), colour)
	p.Arc(spot, r-p.Metres(0.15), p.Metres(0.3), -math.Pi/2, 2*math.Pi*ball.Protected, colour)
	style := paint.Strong(min(max(p.Metres(0.45), 10), 18), paint.Bright).Aligned(paint.Middle)
	p.Text(ball.KickOff.String()+" kicks off", spot.Add(0, r/2), style)
}

func kickOffBriefing(scene *game.Scene) string {
	if scene.Football == nil || scene.Football.KickOff == game.NoTeam {
		return ""
	}
	return scene.Football.KickOff.String() + " kicks off."
}

func drawPieces(p *Pen) {
	if p.Scene.Football != nil {
		drawFootball(p, p.Scene.Football)
		drawWindUps(p)
	}
}

func drawFootball(p *Pen, ball *game.Ball) {
	at := p.At(ball.Pose.At)
	tail := p.At(ball.Pose.At.Sub(ball.Velocity.Scale(0.12)))
	r := p.Metres(level.FootballRadius)
	p.Beam(at, tail, 2*r, paint.Bright.Fade(ball.Velocity.Len()/25))
	p.Disc(p.ShadowOf(at), r, DropShadow)
	p.Disc(at, r, 0xf7f7f2ff)
	// The pattern turns with the distance rolled, too.
	angle := ball.Pose.Angle + 0.6*(ball.Pose.At.X+ball.Pose.At.Y)
	var pentagon [5]paint.Point
	for i := range pentagon {
		turn := angle + float64(i)*2*math.Pi/5
		pentagon[i] = at.Polar(turn, 0.33*r)
		p.Line(pentagon[i], at.Polar(turn, 0.7*r), 0.05*r, paint.Panel)
		p.Box(at.Polar(turn, 0.8*r), 0.3*r, 0.46*r, turn, 0.12*r, 0, paint.Panel)
	}
	p.Polygon(pentagon[:], paint.Panel)
	p.Outline(pentagon[:], 1, paint.Panel)
	p.Ring(at, r, 0.07*r, paint.Panel)
}

// previewFootball turns the map's first ball into the football.
func previewFootball(scene *game.Scene) {
	i := slices.IndexFunc(scene.Props, func(prop game.Prop) bool { return prop.Ball })
	if i >= 0 {
		scene.Football = &game.Ball{Pose: scene.Props[i].Pose}
		scene.Props = slices.Delete(scene.Props, i, i+1)
	}
}

func findFootball(scene *game.Scene) (at physics.Vec, found bool) {
	if scene.Football == nil {
		return physics.Vec{}, false
	}
	return scene.Football.Pose.At, true
}

func drawGoal(p *Pen, e Event, age float64) { drawTriumph(p, e, age, game.GoalOf(e.Event).For) }

// drawTriumph draws the fireworks for a team that has scored.
func drawTriumph(p *Pen, e Event, age float64, team game.Team) {
	place := game.PlaceOf(e.Event)
	colour := TeamColour(team)
	p.Glow(p.At(place), p.Metres(8), colour.Fade(1-age/0.7))
	p.Ripple(place, 1, 9, age/0.8, paint.Amber)
	p.Ripple(place, 1, 14, age/1.2, colour)
	p.sparks(e, place, 70, 12, age/1.5, colour.Mix(paint.Bright, 0.3))
}

func shakeGoal(*game.Scene, *netcode.Event) float64 { return 0.28 }

func goalBanner(e *netcode.Event) (title string, colour paint.Colour) {
	team := game.GoalOf(e).For
	return "Goal for " + team.String() + "!", TeamColour(team)
}

func hearGoal(ear *Ear, _ *netcode.Event) { ear.play(goalSound) }

// creditGoal says whose goal it was.
func creditGoal(f *netcode.Frame, e *netcode.Event) string {
	goal := game.GoalOf(e)
	scorer := NameIn(f, goal.Scorer)
	switch {
	case goal.Scorer == 0:
		return "Nobody had touched the ball"
	case goal.Own:
		return "An own goal by " + scorer
	case goal.Assist != 0:
		return scorer + " scored, from " + NameIn(f, goal.Assist) + "'s pass"
	}
	return scorer + " scored"
}
