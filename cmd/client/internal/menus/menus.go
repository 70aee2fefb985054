// Package menus has what the arena adds to the library's menus.
package menus

import (
	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/tutorial"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Config returns the arena's part of the menus, for one window.
func Config() menu.Config {
	return menu.Config{
		Tagline:      "A physics arena that shows you its netcode",
		Backdrop:     new(backdrop).draw,
		NewChooser:   newChoice,
		SettingsRows: prefs.Rows(),
		Tutorial:     func(env *screen.Env) screen.Screen { return env.Go.Join(screen.Venue{Match: tutorial.Match{}}) },
		Help:         render.Help,
	}
}

// backdrop is the default map, with its props and without players.
type backdrop struct{ arena render.Arena }

func (b *backdrop) draw(c *paint.Canvas, window paint.Rect) {
	if b.arena.Scene.World == nil {
		m, err := rotation.OpenMap(assets.DefaultMap)
		if err != nil {
			return // the built-in map is tested, and a menu works without it
		}
		b.arena.ShowEmpty(m.Level, game.FreeForAll)
	}
	// The map covers a window of any shape, and what sticks out is cut off.
	size := b.arena.Scene.World.Level.Size
	zoom := max(window.W/size.X, window.H/size.Y)
	b.arena.Draw(c, paint.Around(window.Centre(), zoom*size.X, zoom*size.Y))
}
