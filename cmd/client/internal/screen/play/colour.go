package play

import (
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
}

// askForColour asks for the colour in the settings: once on taking a seat, and again whenever the setting changes.
func (p *Screen) askForColour(env *screen.Env, status netcode.Status) {
	colour, chosen := prefs.Of(env.Settings).ChosenColour()
	seated := !status.Spectator && p.live.Score(status.Seat).Seat != 0
	wish := colourWish{status.Seat, colour}
	if !chosen || !seated || wish == p.colour {
		return
	}
	p.colour = wish
	p.Request(env, game.ChooseColour(colour))
}
