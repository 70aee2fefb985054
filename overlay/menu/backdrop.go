package menu

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// emptyWorld is the usual backdrop: the game's own world, with nobody in it.
type emptyWorld struct {
	env      *screen.Env
	tried    bool
	renderer overlay.Renderer // nil if the world cannot be drawn
	history  overlay.History
	bounds   paint.Rect
}

func (w *emptyWorld) draw(c *paint.Canvas, window paint.Rect) {
	if !w.tried {
		w.tried = true
		if err := w.try(window); err != nil {
			w.env.Client.Log.Info("the menus have a plain backdrop", "why", err)
		}
	}
	c.Fill(window, 0, paint.Night)
	if w.renderer == nil {
		return
	}
	// The world covers a window of any shape, and what sticks out is cut off.
	zoom := max(window.W/w.bounds.W, window.H/w.bounds.H)
	w.renderer.Draw(&overlay.Picture{
		Canvas:  c,
		Area:    paint.Around(window.Centre(), zoom*w.bounds.W, zoom*w.bounds.H),
		History: w.history,
		Model:   w.history.Last().Model,
		Focus:   &overlay.Focus{Centre: physics.Vec(w.bounds.Centre()), Zoom: 1},
	})
	c.Layer() // what dims the world must cover its text too
}

// try draws the world once where nobody sees it. A game's renderer may count on an entity that every match has, and panic
// without it. What it draws follows from the picture alone, so a renderer that passes once will always pass.
func (w *emptyWorld) try(window paint.Rect) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game cannot draw a world without entities: %v", cause)
		}
	}()
	game, setup := &w.env.Game, w.env.Game.Server.Setup
	model, err := game.Server.Game.NewModel(setup)
	if err != nil {
		return err
	}
	var unseen paint.Canvas
	unseen.Reset(window.W, window.H, 1)
	history := overlay.History{{View: core.View{Setup: setup, Model: model}}}
	picture := overlay.Picture{Canvas: &unseen, Area: window, History: history, Model: model, Focus: &overlay.Focus{Zoom: 1}}
	renderer := game.NewRenderer(&w.env.Keys)
	renderer.Draw(&picture)
	if picture.World.W > 0 && picture.World.H > 0 {
		w.renderer = renderer
		w.history = history
		w.bounds = picture.World
	}
	return nil
}
