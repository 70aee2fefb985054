// Package shell is a window for any game. A game gives its definition, a function that reads input and one that draws a
// frame. [Main] is then its whole program: the menus, hosting, joining, finding games, the overlay, freezes, clips, the
// viewer and the lab, on the desktop and as a page.
package shell

import (
	"cmp"
	"errors"
	"flag"
	"slices"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// Game is all that a window needs to know of a game. Only Server and Input are required.
type Game struct {
	// Server is the game's definition, which its headless program has too.
	Server host.Game
	// Actions are what the game's keys do. The help lists them, and players can give them other keys.
	Actions []*controls.Action
	// MoveVerb is the word for what the actions that move do, in the help and the list of keys: "Run", for instance.
	// The default is "Move".
	MoveVerb string
	// Input makes a player's input for one frame. It is not called while a menu or a freeze has the keys. With two
	// players at the screen it is called for each, so it must keep no state of one.
	Input func(*controls.Player) schema.Input
	// Look draws the game. Without its Draw, the game is shown as its walls and shapes.
	Look overlay.Look
	// Follow is the camera that stays with the player on a phone. The zero value suits bodies of about a metre.
	Follow overlay.Follower
	// Help is a few sentences on how to play.
	Help string

	// Listen, if set, is the default of the flag -listen. The window then opens on a match that it hosts there, and not
	// on the menu.
	Listen string

	// The rest is for a game with screens and sentences of its own.

	// Menu is what the game adds to the screens outside a match.
	Menu menu.Config
	// Viewer is what it adds to replays and freezes.
	Viewer viewer.Config
	// Lab is what it adds to the lab, such as scenes.
	Lab lab.Config
	// Play, if set, returns the screen of a match, in the place of [play.New]'s. It adds to the config, and gives
	// that to [play.NewMatch].
	Play func(*screen.Env, *screen.Session, play.Config) screen.Screen
	// NewRenderer, if set, takes the place of Look.
	NewRenderer func(*controls.Keys) overlay.Renderer
	// MapName names the map that a frame is on, for a game that has more than Server.Map.
	MapName func(*core.Frame) string
	// Configure may change the game and the options of a server that the window starts, as the venue's Match says.
	Configure func(screen.Venue, *host.Game, *host.Options) error
	// LastMatch returns the Match of a venue that the command line asks for, and not the menu.
	LastMatch func(s settings.Settings, hosted bool) any
	// Settings is the game's own part of the settings file, as a new player has it.
	Settings settings.Own
	// Flags adds the game's own flags. The function that it returns applies them to the settings, for this run only.
	Flags func(*flag.FlagSet) (apply func(*settings.Settings))
	// Opened is called when a real window is about to open, as for starting the sound. What it returns is called at the end.
	Opened func() (closed func())
	// Command is the program's name in its help and its errors. The default is its title, as one word.
	Command string
}

// withDefaults returns the game with what it left out filled in, or else what it lacks.
func (g Game) withDefaults() (Game, error) {
	if g.Server.Game == nil {
		return g, errors.New("a game in a window needs Server.Game")
	}
	var err error
	g.Server, err = g.Server.WithDefaults()
	if err != nil {
		return g, err
	}
	if g.Input == nil && g.Play == nil {
		return g, errors.New("a game in a window needs Input")
	}
	if err := controls.Validate(g.actions()); err != nil {
		return g, err
	}
	g.Command = cmp.Or(g.Command, cli.OneWord(g.Server.Title))
	if g.NewRenderer == nil {
		g.NewRenderer = func(keys *controls.Keys) overlay.Renderer { return g.Look.NewRenderer(g.Server.Game, keys) }
	}
	if g.MapName == nil {
		g.MapName = func(*core.Frame) string { return g.Server.Map }
	}
	return g, nil
}

// SettingsFormat describes the game's settings file.
func (g *Game) SettingsFormat() settings.Format {
	return settings.Format{Actions: g.actions(), Own: g.Settings}
}

// forScreens returns what the screens know of the game.
func (g *Game) forScreens() screen.Game {
	return screen.Game{
		Server:      g.Server,
		Settings:    g.SettingsFormat(),
		NewRenderer: g.NewRenderer,
		Input:       g.Input,
		Help:        g.Help,
		MapName:     g.MapName,
		Configure:   g.Configure,
	}
}

// actions returns the game's own, and the one that adds a second player if the game allows that.
func (g Game) actions() []*controls.Action {
	shared := g.Server.Game
	if shared == nil || !shared.AllowPartner || slices.Contains(g.Actions, controls.Partner) {
		return g.Actions
	}
	return append(slices.Clip(g.Actions), controls.Partner)
}
