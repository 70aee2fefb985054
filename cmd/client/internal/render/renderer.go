package render

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// renderer is an Arena as the library's tools draw through it.
type renderer struct{ Arena }

// NewRenderer returns the arena's [overlay.Renderer].
func NewRenderer(keys *controls.Keys) overlay.Renderer { return &renderer{Arena{Keys: keys}} }

func (r *renderer) Draw(p *overlay.Picture) {
	world := p.Model.(*game.World)
	r.Show(world, p.History)
	r.Focus = p.Focus
	if hud := p.HUD; hud == nil {
		r.Arena.Draw(p.Canvas, p.Area)
	} else {
		r.Note = hud.Note
		r.Alert = hud.Alert
		r.Recorded = hud.Recorded
		r.Quiet = hud.Quiet
		r.Screen(p.Canvas, p.Area)
		p.Strip = r.Strip
		if hud.Scores || hud.Results && r.Scene.Round.Over {
			r.Scoreboard(p.Canvas, p.Area)
		}
	}
	p.Camera = r.Camera
	p.World = Bounds(world.Level)
}

// mapMargin is how many metres are shown around a map.
const mapMargin = 0.3

// Bounds returns a map with the margin that is shown around it.
func Bounds(l *level.Level) paint.Rect {
	return paint.Rect{W: l.Size.X, H: l.Size.Y}.Inset(-mapMargin, -mapMargin)
}
