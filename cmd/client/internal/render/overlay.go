package render

import (
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/physics"
)

func overlayConfig(v *view) overlay.Config {
	return overlay.Config{
		Game:       game.New(),
		Shape:      func(id schema.ID, kind uint8) overlay.Shape { return shape(v.Scene.World, id, kind) },
		Scenery:    func(*netcode.Frame) [][]netcode.Point { return scenery(v.Scene) },
		Hidden:     func(f *netcode.Frame, id schema.ID) bool { return hidden(v, f, id) },
		Describe:   art.Describe,
		FieldNotes: art.FieldNotes(),
		RequestNames: []string{
			game.RequestClaim: "claim", game.RequestBuy: "buy", game.RequestGive: "give",
			game.RequestChat: "chat", game.RequestSide: "side", game.RequestReady: "ready", game.RequestVote: "vote",
		},
	}
}

func outline(s *physics.Shape, pose physics.Pose) (points []netcode.Point) {
	for _, corner := range s.Corners() {
		points = append(points, netcode.Point(corner.Rotate(pose.Angle).Add(pose.At)))
	}
	return points
}

func shape(world *game.World, id schema.ID, kind uint8) overlay.Shape {
	s, _ := world.Solid(&netcode.Item{ID: id, Kind: kind})
	if s == nil {
		return overlay.Shape{}
	}
	far := physics.Vec{X: level.MaxSide}
	return overlay.Shape{Corners: outline(s, physics.Pose{}), Radius: far.X - s.Distance(physics.Pose{}, far)}
}

func scenery(scene *game.Scene) (outlines [][]netcode.Point) {
	l := scene.World.Level
	for _, w := range l.Walls {
		for _, piece := range w.Pieces {
			outlines = append(outlines, outline(piece, physics.Pose{}))
		}
	}
	for i, g := range l.Gates {
		if scene.Gates.Shut(i) {
			outlines = append(outlines, outline(g.Shape, g.Pose))
		}
	}
	return append(outlines, []netcode.Point{{}, {X: l.Size.X}, netcode.Point(l.Size), {Y: l.Size.Y}})
}

// hidden reports whether a frame's picture leaves out a player that the client knows of.
func hidden(v *view, f *netcode.Frame, id schema.ID) bool {
	scene := v.Scene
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
