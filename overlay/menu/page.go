package menu

import (
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// page is what the screens outside a match have in common: a form on a card, over the backdrop.
type page struct {
	form.Form
	menus *Menus
}

func (m *Menus) page() page { return page{menus: m} }

func (p *page) Close() {}

// begin draws the backdrop, and lets the gamepad steer.
func (p *page) begin(env *screen.Env) {
	env.SteerMenus()
	p.menus.config.Backdrop(&env.UI.Canvas, env.UI.Bounds())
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
