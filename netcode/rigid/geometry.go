package rigid

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// Geometry implements [core.Shaped]: it returns the walls, the shape of each kind that is a body, and the gates.
func (w *World) Geometry() *core.Geometry {
	g := &core.Geometry{Kinds: make([]core.Shape, len(w.schema.Kinds))}
	for _, wall := range w.walls {
		g.Walls = append(g.Walls, core.Wall{Shape: outline(wall)})
	}
	for i := range g.Kinds {
		if def := w.kinds[i].def; def != nil {
			g.Kinds[i] = outline(def.Shape)
		}
	}
	for _, gate := range w.gates {
		g.Entities = append(g.Entities, core.EntityShape{
			Shape: outline(gate.Def.Shape), ID: gate.ID, Kind: gate.Kind, Open: gate.Open,
			Fixed: core.Spot{At: core.Point(gate.Pose.At), Angle: gate.Pose.Angle, Known: true},
		})
	}
	return g
}

func outline(s *physics.Shape) (shape core.Shape) {
	for _, corner := range s.Corners() {
		shape.Corners = append(shape.Corners, core.Point(corner))
	}
	if shape.Corners == nil {
		shape.Radius = s.Radius()
	}
	return shape
}
