package art

import (
	"fmt"
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/physics"
)

func init() {
	addMode(game.CaptureTheFlag, Mode{
		Help: "In capture the flag, touch their flag and bring it to yours, which must be at its base. Everyone sees a carrier. " +
			fmt.Sprintf("Touch your own dropped flag to send it back, or wait %d s.", game.FlagReturnSeconds),
		Goal:  "Bring their flag to yours",
		Point: "capture",
		Columns: []Column{
			{"CAPTURES", func(s game.Score) int { return s.Goals }},
			{"RETURNS", func(s game.Score) int { return s.Assists }},
			killsAndDeaths[0],
		},
		Floor:     paintBases,
		Ground:    drawUnderFlags,
		Pieces:    drawFlags,
		Preview:   previewFlags,
		Star:      leadingCarrier,
		Landmarks: flagLandmarks,
		Notices:   flagNotices,
		Effects:   flagEffects,
		FieldNotes: map[string]string{
			"carrier":     "The id of the player who has the flag, or 0.",
			"returns_in":  "Ticks until a dropped flag goes back to its base, or 0.",
			"absent_low":  "A bit for each of the seats up to 31 that is cut off, and so touches no flag.",
			"absent_high": "The same for the seats from 32.",
		},
		Words: viewer.RulingWords{
			Player: "Player",
			Note: "The line goes from the player to the flag or the base, as the server had them. A screen shows its own player's " +
				"take or return at once, and the server decides who was first. Only the server counts a capture.",
		},
	})
}

// paintBases paints the ground around each flag in its team's colour.
func paintBases(p *Pen, l *level.Level, floor paint.Colour) {
	for _, flag := range l.Flags {
		team := game.Team(flag.Team + 1)
		at, colour := p.At(flag.At), TeamColour(team)
		p.Glow(at, p.Metres(11), colour.Fade(0.3))
		for i := range 12 {
			p.Arc(at, p.Metres(2.5), p.Metres(0.14), float64(i)*math.Pi/6, 0.32, colour.Fade(0.55))
		}
		p.Disc(at, p.Metres(game.FlagReach), floor.Mix(paint.Night, 0.55))
		p.Ring(at, p.Metres(game.FlagReach), p.Metres(0.14), colour)
		TeamMark(p.Canvas, team, at, p.Metres(0.5), colour.Fade(0.45))
	}
}

// drawUnderFlags lights the floor under each flag, shows a dropped one's time, and has a carrier's own base beckon.
func drawUnderFlags(p *Pen) {
	for _, flag := range p.Scene.Flags {
		at, colour := p.At(flag.At), TeamColour(flag.Team)
		p.Glow(at, p.Metres(2.4), colour.Fade(0.55))
		if flag.ReturnsIn > 0 {
			left := min(flag.ReturnsIn/game.FlagReturnSeconds, 1)
			p.Ring(at, p.Metres(game.FlagReach), p.Metres(0.14), paint.Night.Fade(0.6))
			p.Arc(at, p.Metres(game.FlagReach), p.Metres(0.14), -math.Pi/2, 2*math.Pi*left, colour)
		}
		if flag.AtBase() && carriesFlag(p.Scene) && flag.Team == ownTeam(p.Scene) {
			p.Ripple(flag.Base, game.FlagReach, 3.5, math.Mod(p.Seconds(), 1), colour)
		}
	}
}

func ownTeam(scene *game.Scene) game.Team { return scene.Score(scene.Seat).Team }

// carriesFlag reports whether the scene's own player has one.
func carriesFlag(scene *game.Scene) bool {
	for _, flag := range scene.Flags {
		if flag.Carrier != 0 && flag.Carrier == scene.Seat {
			return true
		}
	}
	return false
}

func drawFlags(p *Pen) {
	const height, droppedLean, carriedLean = 2.1, 0.75, 0.85
	for _, flag := range p.Scene.Flags {
		foot := p.At(flag.At)
		cloth := bannerCloth{team: flag.Team, side: 1, wave: 5 * p.Seconds()}
		if flag.At.X > p.Scene.World.Level.Size.X/2 {
			cloth.side = -1
		}
		carrier := p.Scene.Player(flag.Carrier)
		switch {
		case carrier != nil: // it trails behind, and leans clear of the name above the ship
			cloth.side = -math.Copysign(1, math.Cos(carrier.Aim))
			cloth.lean = carriedLean
			cloth.wave *= 2.2
			foot = foot.Add(cloth.side*p.Metres(0.3), 0)
		case flag.ReturnsIn > 0:
			cloth.lean = droppedLean
			cloth.wave *= 0.3
		}
		if carrier == nil {
			p.Disc(p.ShadowOf(foot), p.Metres(0.2), DropShadow)
		}
		cloth.draw(p.Canvas, foot, p.Metres(height))
	}
}

// bannerCloth is how a flag hangs.
type bannerCloth struct {
	team game.Team
	side float64 // to which it flies: 1 is the right, and -1 the left
	lean float64 // of its pole, to that side, in radians
	wave float64 // the phase of its ripple
}

// draw draws the flag on a pole of some height, in canvas units.
func (b bannerCloth) draw(c *paint.Canvas, foot paint.Point, height float64) {
	const strips = 8
	up := -math.Pi/2 + b.side*b.lean
	top, hem := foot.Polar(up, 0.96*height), foot.Polar(up, 0.52*height)
	// along returns the point of the cloth at a share of its length from a point of the pole.
	along := func(from paint.Point, share float64) paint.Point {
		ripple := 0.07 * share * math.Sin(b.wave-5*share)
		return from.Add(b.side*0.66*height*share, (ripple+0.2*b.lean*share)*height)
	}
	colour := TeamColour(b.team)
	var edge [2 * (strips + 1)]paint.Point
	for i := range strips + 1 {
		edge[i] = along(top, float64(i)/strips)
		edge[len(edge)-1-i] = along(hem, float64(i)/strips)
	}
	c.Outline(edge[:], 0.07*height, paint.Night)
	for i := range strips {
		shade := 0.13 + 0.13*math.Cos(b.wave-5*float64(i)/strips)
		c.Polygon([]paint.Point{edge[i], edge[i+1], edge[len(edge)-2-i], edge[len(edge)-1-i]}, colour.Mix(paint.Night, shade))
	}
	c.Outline(edge[:], 0.025*height, colour.Mix(paint.Bright, 0.35))
	TeamMark(c, b.team, along(foot.Polar(up, 0.74*height), 0.48), 0.11*height, paint.Night.Fade(0.85))
	tip := foot.Polar(up, height)
	c.Line(foot, tip, 0.09*height, paint.Night)
	c.Line(foot, tip, 0.045*height, paint.Bright)
	c.Disc(tip, 0.05*height, paint.Bright)
}

func previewFlags(scene *game.Scene) {
	for _, flag := range scene.World.Level.Flags {
		scene.Flags = append(scene.Flags, game.Flag{Team: game.Team(flag.Team + 1), At: flag.At, Base: flag.At})
	}
}

// leadingCarrier returns the carrier who has come the furthest, or zero.
func leadingCarrier(scene *game.Scene) (seat schema.Seat) {
	furthest := -1.0
	for _, flag := range scene.Flags {
		if flag.Carrier != 0 && flag.At.Dist(flag.Base) > furthest {
			seat, furthest = flag.Carrier, flag.At.Dist(flag.Base)
		}
	}
	return seat
}

// flagLandmarks returns each flag, and its base while it is away from that.
func flagLandmarks(scene *game.Scene) (marks []Landmark) {
	for _, flag := range scene.Flags {
		if !flag.AtBase() {
			marks = append(marks, baseLandmark(flag.Team, flag.Base, flag.Team == ownTeam(scene) && carriesFlag(scene)))
		}
	}
	for _, flag := range scene.Flags {
		icon := func(c *paint.Canvas, at paint.Point, size float64) {
			bannerCloth{team: flag.Team, side: 1}.draw(c, at.Add(-0.5*size, 0.9*size), 1.9*size)
		}
		marks = append(marks, Landmark{At: flag.At, Colour: TeamColour(flag.Team), Icon: icon, PointedTo: true, Urgent: !flag.AtBase()})
	}
	return marks
}

func baseLandmark(team game.Team, at physics.Vec, pointedTo bool) Landmark {
	icon := func(c *paint.Canvas, at paint.Point, size float64) { c.Ring(at, 0.6*size, 0.2*size, TeamColour(team)) }
	return Landmark{At: at, Colour: TeamColour(team), Icon: icon, PointedTo: pointedTo}
}
