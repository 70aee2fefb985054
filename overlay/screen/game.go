package screen

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/settings"
)

// Game is what the screens know of the game that they show. The shell fills it in, with every default.
type Game struct {
	// Server has the game's title, and what the server and its clients share.
	Server   host.Game
	Settings settings.Format
	// NewRenderer returns a renderer for one pane.
	NewRenderer func(*controls.Keys) overlay.Renderer
	// Input makes a player's input for one frame, from their controls.
	Input func(*controls.Player) schema.Input
	// Help is a few sentences on how to play, for the sheet that lists the keys.
	Help string
	// MapName returns the name of the map that a frame is on.
	MapName func(*core.Frame) string
	// Configure, unless it is nil, changes the game and the options of a server that this process starts for a venue.
	Configure func(Venue, *host.Game, *host.Options) error
}
