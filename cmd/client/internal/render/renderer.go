package render

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// renderer is an Arena as the library's tools draw through it.
type renderer struct{ Arena }

// NewRenderer returns the arena's [overlay.Renderer].
func NewRenderer(keys *controls.Keys) overlay.Renderer {
	return &renderer{Arena{Audience: Audience{Keys: keys}}}
}

// show makes a picture's frame the one to draw. It reports false for a picture that is not of the arena's world.
func (r *renderer) show(p *overlay.Picture) bool {
	world, _ := p.Model.(*game.World)
	if world == nil {
		return false
	}
	r.Show(world, p.History)
	return true
}

func (r *renderer) Draw(p *overlay.Picture) {
	if !r.show(p) {
		p.World = paint.Rect{W: 1, H: 1}
		p.Camera = overlay.AimCamera(p.Area, p.World, physics.Vec{}, nil)
		return
	}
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
	}
	p.Camera = r.Camera
	p.World = Bounds(r.Scene.World.Level)
}

func (r *renderer) DrawScores(p *overlay.Picture) {
	if p.HUD == nil || !r.show(p) {
		return
	}
	r.Recorded = p.HUD.Recorded
	if p.HUD.Scores || p.HUD.Results && r.Scene.Round.Over {
		r.Scoreboard(p.Canvas, p.Area)
	}
}

// mapMargin is how many metres are shown around a map.
const mapMargin = 0.3

// Bounds returns a map with the margin that is shown around it.
func Bounds(l *level.Level) paint.Rect {
	return paint.Rect{W: l.Size.X, H: l.Size.Y}.Inset(-mapMargin, -mapMargin)
}
