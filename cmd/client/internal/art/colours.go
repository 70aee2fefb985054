package art

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

// DropShadow is the colour of the shadow under whatever stands on the floor.
const DropShadow paint.Colour = 0x00000055

// teamColours stay apart with every common kind of colour blindness. Each team has a mark as well.
var teamColours = [...]paint.Colour{game.NoTeam: paint.Muted, game.Orange: 0xffa21fff, game.Blue: 0x4aa8ffff}

// ColourNames has the name of each colour that a player can have, by its number.
var ColourNames = [game.MaxPlayers]string{
	"sky", "coral", "pink", "mint", "olive", "lavender", "teal", "violet",
	"sand", "lime", "red", "orange", "purple", "heather", "green", "pear",
}

// SeatColour returns a seat's colour, which is its team's if it has one.
func SeatColour(scene *game.Scene, seat schema.Seat) paint.Colour {
	s := scene.Score(seat)
	if s.Seat == 0 || s.Team != game.NoTeam {
		return TeamColour(s.Team)
	}
	return PlayerColour(s.Colour)
}

// PlayerColour returns the colour that has a number in ColourNames.
func PlayerColour(number int) paint.Colour { return overlay.SeatColour(schema.Seat(number + 1)) }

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
