package menu

import "github.com/hindsight/hindsight/overlay/screen"

// hostedGame is what the menus need of the game's server.
type hostedGame struct {
	Setup            []byte
	Bots, MaxPlayers int
	OwnBots          bool
}

func hosted(*screen.Env) hostedGame { return hostedGame{MaxPlayers: 16} }
