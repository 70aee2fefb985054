package render

import (
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
)

func overlayConfig(v *view) overlay.Config {
	var world *game.World
	var shapes *netcode.Geometry // of that world
	geometry := func() *netcode.Geometry {
		if now := v.Scene.World; now != nil && now != world {
			world, shapes = now, now.Geometry()
		}
		return shapes
	}
	return overlay.Config{
		Game:       game.New(),
		Geometry:   geometry,
		Hidden:     func(f *netcode.Frame, id schema.ID) bool { return hidden(v, f, id) },
		Describe:   art.Describe,
		FieldNotes: art.FieldNotes(),
	}
}

// hidden reports whether a frame's picture leaves out a player that the client knows of.
func hidden(v *view, f *netcode.Frame, id schema.ID) bool {
	scene := v.Scene
	if scene.World == nil {
		return false
	}
	if f != v.Frame {
		scene = v.sceneOf(f)
	}
	i := slices.IndexFunc(scene.Players, func(p game.Player) bool { return p.ID == id })
	if i >= 0 {
		return scene.Players[i].Shadowed
	}
	// A snapshot can hold a player that the picture has not reached yet.
	return !slices.ContainsFunc(f.Items, func(it netcode.Item) bool { return it.ID == id })
}
