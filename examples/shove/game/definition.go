package game

import (
	"time"

	"github.com/hindsight/hindsight/netcode/host"
)

// Definition returns the game, for its window and its server.
func Definition() host.Game {
	return host.Game{
		Title:      "Shove",
		Game:       newGame(),
		Map:        "the ring",
		NewRules:   newRules,
		Stateless:  true, // the coins are in the state, so a match survives a crash
		NewBot:     newBot,
		Bots:       4,
		Spectators: 16,
		// Where a cloaked puck was stops mattering within seconds. After that, a download can have everything.
		Sharing: host.Sharing{Reveal: true, Delay: 5 * time.Second},
	}
}
