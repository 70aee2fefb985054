// Package menu has the screens outside a match, for any game: the main menu, hosting, finding and joining games, the list
// of recordings, the settings, and what a guest sees on arriving at a page.
//
// A game gets them all from a zero [Config], and fills in only what it wants to be its own.
package menu

import (
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Config is what a game adds to the menus. Every field is optional. Its functions run on the frame loop.
type Config struct {
	// Tagline is a line under the game's title.
	Tagline string
	// Backdrop fills the window behind the menus, which dim it. The default is the game's world with no entities in it, as its
	// renderer draws that. If the renderer panics on such a picture, the backdrop is plain.
	Backdrop func(c *paint.Canvas, window paint.Rect)
	// NewChooser, if set, starts a choice of match from the player's last one. The main menu then has a card for what Play
	// starts, and the host's form has the chooser's rows in the place of its row for bots. The venue says which of the two
	// is asking, and the chooser may set its Web.
	NewChooser func(env *screen.Env, v *screen.Venue) Chooser
	// SettingsRows has a function for each row of the game's own settings.
	SettingsRows []func(*screen.Env, *form.Form)
	// Tutorial, if set, gives the main menu a row "Learn to play", and returns the screen that it leads to.
	Tutorial func(env *screen.Env) screen.Screen
	// Help draws how to play, over an area. The default is [HowToPlay].
	Help func(env *screen.Env, area paint.Rect)
}

// Chooser is the part of a form that chooses what to play.
type Chooser interface {
	// Rows declares its rows of the form, and RowCount returns how many those are.
	Rows(f *form.Form)
	RowCount() int
	// Preview shows the choice in an area, or why it cannot be played.
	Preview(c *paint.Canvas, area paint.Rect)
	// Choose puts the choice into a venue, and remembers it for the next time. It reports false if it cannot be played.
	Choose(env *screen.Env, v *screen.Venue) bool
}

// Menus makes the screens of one window. Its methods Menu, Failed, Replays and Join are those of a [screen.Navigator]. It
// belongs to the frame loop.
type Menus struct {
	env    *screen.Env
	config Config

	relayPassword string // as last typed, which is kept only until the window closes
}

// New returns the menus of the window that has an env.
func New(env *screen.Env, config Config) *Menus {
	if config.Backdrop == nil {
		config.Backdrop = (&emptyWorld{env: env}).draw
	}
	if config.Help == nil {
		config.Help = HowToPlay
	}
	return &Menus{env: env, config: config}
}
