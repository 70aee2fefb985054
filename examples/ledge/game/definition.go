package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
)

const maxPlayers = 8

// Definition returns the game, for its window and its server.
func Definition() host.Game {
	return host.Game{
		Title:      "Ledge",
		Game:       newGame(),
		Map:        "the towers",
		NewRules:   newRules,
		Stateless:  true, // the scores and the round are in the state, so a match survives a crash
		NewBot:     newBot,
		Bots:       4,
		MaxPlayers: maxPlayers,
		Spectators: 16,
		Sharing:    host.Sharing{Reveal: true}, // nothing is secret, so a download has all that it takes to verify it
	}
}

func newGame() *netcode.Game {
	return Def.Game(netcode.Game{
		NewModel:     newModel,
		TickRate:     TickRate,
		Reach:        1.4,
		Speed:        runSpeed,
		YUp:          true,
		AllowPartner: true,
	})
}
