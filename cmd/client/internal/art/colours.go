package art

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// DropShadow is the colour of the shadow under whatever stands on the floor.
const DropShadow paint.Colour = 0x00000055

var (
	playerColours = [game.MaxPlayers]paint.Colour{
		paint.Cyan, paint.Orange, paint.Green, paint.Pink, 0xf4e85aff, paint.Violet, paint.Red, 0x3ee6c4ff,
		0x6b8dffff, 0xffc2a1ff, 0xb6e33dff, 0xd45cf0ff, 0xe6e6f0ff, 0xd0a12eff, 0x2fa7b8ff, 0xd9638cff,
	}
	// These two stay apart with every common kind of colour blindness. Each team has a mark as well.
	teamColours = [...]paint.Colour{game.NoTeam: paint.Muted, game.Orange: 0xffa21fff, game.Blue: 0x4aa8ffff}
)

// SeatColour returns a seat's colour, which is its team's if it has one.
func SeatColour(scene *game.Scene, seat schema.Seat) paint.Colour {
	s := scene.Score(seat)
	if s.Seat == 0 || s.Team != game.NoTeam {
		return TeamColour(s.Team)
	}
	return playerColours[s.Colour]
}

// TeamColour returns a team's colour.
func TeamColour(t game.Team) paint.Colour {
	if int(t) >= len(teamColours) { // a recording may claim any team
		return paint.Muted
	}
	return teamColours[t]
}

// TeamMark draws a team's sign: a diamond for Orange, two bars for Blue, and a dot without teams.
func TeamMark(c *paint.Canvas, team game.Team, at paint.Point, radius float64, colour paint.Colour) {
	switch team {
	case game.Orange:
		c.Box(at, 1.55*radius, 1.55*radius, math.Pi/4, 0, 0, colour)
	case game.Blue:
		c.Box(at.Add(0, -0.52*radius), 1.8*radius, 0.6*radius, 0, 0, 0, colour)
		c.Box(at.Add(0, 0.52*radius), 1.8*radius, 0.6*radius, 0, 0, 0, colour)
	default:
		c.Disc(at, 0.8*radius, colour)
	}
}
