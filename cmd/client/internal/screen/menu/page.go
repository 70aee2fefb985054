package menu

import (
	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// page is what the screens outside a match have in common: a form on a card, over the default map.
type page struct {
	form.Form
	backdrop render.Arena
}

func (p *page) Close() {}

// begin draws the backdrop, and lets the gamepad steer.
func (p *page) begin(env *screen.Env) {
	env.SteerMenus()
	if p.backdrop.Scene.World == nil {
		m, err := rotation.OpenMap(assets.DefaultMap)
		if err != nil {
			return // the built-in map is tested, and a menu works without it
		}
		p.backdrop.ShowEmpty(m.Level, game.FreeForAll)
	}
	l := p.backdrop.Scene.World.Level
	// The map covers a window of any shape, and what sticks out is cut off.
	window := env.UI.Bounds()
	zoom := max(window.W/l.Size.X, window.H/l.Size.Y)
	p.backdrop.Draw(&env.UI.Canvas, paint.Around(window.Centre(), zoom*l.Size.X, zoom*l.Size.Y))
	env.UI.Fill(env.UI.Bounds(), 0, paint.Night.Fade(0.5))
}

// card shows a number of rows on a card, under a title and a note.
func (p *page) card(env *screen.Env, title, note string, width float64, count int, rows func()) {
	p.begin(env)
	env.Narrow = width <= 520
	screen.Sheet(env, &p.Form, title, note, width, count, rows)
}

// faultRows returns how many rows form.Fault takes for a text.
func faultRows(fault string) int {
	if fault == "" {
		return 0
	}
	return 1
}
