package play

import (
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/screen"
)

// colourWish is a colour that was asked for, and for which seat.
type colourWish struct {
	seat   schema.Seat
	colour int
	taken  bool // by another person, when that was last looked at
}

// askForColour asks for the colour in the settings: on taking a seat, whenever the setting changes, and when another person
// who had that colour gives it up.
func (p *Screen) askForColour(env *screen.Env, status netcode.Status, players []netcode.Player) {
	colour, chosen := prefs.Of(env.Settings).ChosenColour()
	seated := !status.Spectator && p.live.Score(status.Seat).Seat != 0
	if !chosen || !seated {
		return
	}
	taken := slices.ContainsFunc(players, func(other netcode.Player) bool {
		return other.Seat != status.Seat && !other.Bot && p.live.Score(other.Seat).Colour == colour
	})
	last := p.colour
	p.colour = colourWish{status.Seat, colour, taken}
	freed := last.taken && !taken
	if freed || last.seat != status.Seat || last.colour != colour {
		p.Request(env, game.ChooseColour(colour))
	}
}
