package render

import (
	"math"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// figure is a player who is to be drawn.
type figure struct {
	*game.Player
	who netcode.Player
	lit float64 // see litShare
}

// eachPlayer calls draw for those who can be seen, with the player's own ship last.
func eachPlayer(p *art.Pen, draw func(*art.Pen, figure)) {
	for _, own := range []bool{false, true} {
		for i := range p.Scene.Players {
			player := &p.Scene.Players[i]
			isOwn := player.Seat == p.Own
			if isOwn == own && !player.Shadowed {
				who, _ := p.Frame.Player(player.Seat)
				draw(p, figure{player, who, litShare(p.Scene, player)})
			}
		}
	}
}

// isTeamMate reports whether a player is another one of the scene's own team.
func isTeamMate(s *game.Scene, p *game.Player) bool {
	return p.Seat != s.Seat && p.Team != game.NoTeam && p.Team == s.Score(s.Seat).Team
}

// litShare returns how much of a player the scene's eye can see, from 0 to 1, so that they fade in round a corner.
func litShare(s *game.Scene, p *game.Player) float64 {
	const samples = 7
	if !s.Round.Fog || s.Seat == 0 || p.Seat == s.Seat || isTeamMate(s, p) {
		return 1
	}
	across := p.At.Sub(s.Eye).Unit().Perp().Scale(level.PlayerRadius)
	seen := 0.0
	for i := range samples {
		sample := p.At.Add(across.Scale(2*float64(i)/(samples-1) - 1))
		if s.World.Reach(s.Eye, sample, s.Gates) == 1 {
			seen++
		}
	}
	if seen == 0 {
		return 0.6 // behind a wall, but given away by a shot or a team-mate
	}
	return min(0.25+seen/4, 1)
}

func drawBody(p *art.Pen, f figure) {
	at := p.At(f.At)
	r := p.Metres(level.PlayerRadius)
	colour := p.Colour(f.Seat)
	if f.who.Away {
		colour = colour.Mix(paint.Faint, 0.75)
	}
	ink := colour.Fade(f.lit)
	if p.Scene.Round.Fog && isTeamMate(p.Scene, f.Player) {
		p.Glow(at, 7*r, paint.Bright.Fade(0.14)) // their sight is shared
	}
	if f.Seat == p.Own {
		p.Glow(at, 4*r, paint.Bright.Fade(0.5))
		p.Glow(at, 2.6*r, ink)
	}
	drawWake(p, f, ink)
	p.Disc(p.ShadowOf(at), r, art.DropShadow.Fade(f.lit))
	// The bubble is the circle that can be hit, and nothing solid is drawn outside it.
	p.Disc(at, r, colour.Mix(paint.Night, 0.68).Fade(f.lit))
	p.Ring(at, r, max(0.1*r, 1.3), ink)
	drawHull(p.Canvas, at, r, f.Aim, ink)
	art.TeamMark(p.Canvas, f.Team, at.Polar(f.Aim, -0.08*r), 0.3*r, paint.Night.Fade(0.75*f.lit))
	if f.Shield > 0 {
		drawShield(p, f)
	}
	if f.Guarded {
		for i := range 6 {
			p.Arc(at, 1.35*r, 1.5, 4*p.Seconds()+float64(i)*math.Pi/3, 0.5, ink)
		}
	}
	if f.Seat == p.Own {
		drawOwnRing(p, at)
	}
}

// drawShield draws a hexagon in the coins' colour, which nobody can take for the white ring. It thins as it wears.
func drawShield(p *art.Pen, f figure) {
	r := p.Metres(level.PlayerRadius)
	var corners [6]paint.Point
	for i := range corners {
		corners[i] = p.At(f.At).Polar(float64(i)*math.Pi/3, 1.42*r)
	}
	p.Outline(corners[:], 1+0.14*r*float64(f.Shield)/game.ShieldPoints, paint.Amber.Fade(0.85*f.lit))
}

// drawWake draws the trail of a dash, and the flame of thrust.
func drawWake(p *art.Pen, f figure, ink paint.Colour) {
	at := p.At(f.At)
	r := p.Metres(level.PlayerRadius)
	if f.Dashing {
		for i := 1.0; i <= 4; i++ {
			earlier := f.At.Sub(f.Velocity.Scale(0.022 * i))
			p.Disc(p.At(earlier), r*(1-0.1*i), ink.Fade(0.32-0.06*i))
		}
	}
	if f.Thrust.Len() > 0 {
		back := f.Thrust.Scale(-1).Angle()
		flicker := 1.75 + 0.2*math.Sin(47*p.Seconds()+float64(f.Seat))
		p.Beam(at.Polar(back, r), at.Polar(back, flicker*r), 1.1*r, ink.Fade(0.9))
		p.Line(at.Polar(back, r), at.Polar(back, 0.75*flicker*r), 0.22*r, paint.Bright.Fade(0.8*f.lit))
	}
}

// The corners of a hull, as shares of the radius that can be hit, and the width of its edge.
const (
	hullNose, hullWing, hullNotch = 0.8, 0.78, 0.42
	hullEdge                      = 0.2
	wingAngle                     = 2.3 // from the aim
)

// drawHull draws a dart, which nothing else on a map looks like, within a radius.
func drawHull(c *paint.Canvas, at paint.Point, r, aim float64, colour paint.Colour) {
	nose, notch := at.Polar(aim, hullNose*r), at.Polar(aim, -hullNotch*r)
	for _, side := range []float64{-1, 1} {
		wing := at.Polar(aim+side*wingAngle, hullWing*r)
		c.Polygon([]paint.Point{nose, wing, notch}, colour)
		c.Line(nose, wing, hullEdge*r, colour)
		c.Line(wing, notch, hullEdge*r, colour)
	}
}
