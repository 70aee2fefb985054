package menu

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// page is what the screens outside a match have in common: a form on a card, over the backdrop.
type page struct {
	form.Form
	menus *Menus

	waitingSince time.Time // when wait was first called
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
	screen.Sheet(env, &p.Form, title, note, width, count, rows)
}

// wait shows a card for something that is under way, and reports whether the player has cancelled that. Whatever has started
// it may come twice, so Enter does not cancel, and nor does a click in the first moment.
func (p *page) wait(env *screen.Env, title string) (cancelled bool) {
	const deaf = 500 * time.Millisecond
	if p.waitingSince.IsZero() {
		p.waitingSince = env.Now
	}
	p.Idle = true
	p.card(env, title, "", 520, 1, func() { cancelled = p.Command("Cancel", "Esc") })
	const turnMillis = 1250
	angle := 2 * math.Pi * float64(env.Now.UnixMilli()%turnMillis) / turnMillis
	env.UI.Arc(env.UI.Bounds().Centre().Add(0, -104), 14, 3, angle, 4, paint.Cyan)
	return cancelled && env.Now.Sub(p.waitingSince) > deaf || env.Escaped()
}

// faultRows returns how many rows form.Fault takes for a text.
func faultRows(fault string) int {
	if fault == "" {
		return 0
	}
	return 1
}
