package game

import "github.com/hindsight/hindsight/netcode/schema"

// This file gives each player a colour of their own. The rules know a colour only by its number.

// freeColour returns the first that nobody has.
func freeColour(state *schema.State) (colour int32) {
	var taken [MaxPlayers]bool
	for _, score := range scoreKind.All(state) {
		taken[score.Colour] = true
	}
	for colour < MaxPlayers-1 && taken[colour] {
		colour++
	}
	return colour
}

// chooseColour gives a player the colour that they ask for. A bot gives it up and takes theirs, but a person keeps it.
func (a *arena) chooseColour(seat schema.Seat, colour int32) (refusal string) {
	if colour < 0 || colour >= MaxPlayers {
		return "there is no such colour"
	}
	for _, other := range a.players {
		if other.seat == seat || a.score(other.seat).Colour != colour {
			continue
		}
		if !other.bot {
			return "another player has it"
		}
		a.score(other.seat).Colour = a.score(seat).Colour
	}
	a.score(seat).Colour = colour
	return ""
}
