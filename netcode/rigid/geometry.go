package rigid

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// Geometry implements [core.Shaped]: it returns the walls, the shape of each kind that is a body, and the gates.
func (w *World) Geometry() *core.Geometry {
	g := &core.Geometry{Kinds: make([]core.Shape, len(w.schema.Kinds))}
	for _, wall := range w.config.Walls {
		shape := outline(&physics.Def{Shape: wall.Shape, Sensor: wall.Sensor, OneWay: wall.OneWay})
		for i, corner := range shape.Corners {
			shape.Corners[i] = core.Point(physics.Vec(corner).Rotate(wall.Pose.Angle))
		}
		g.Walls = append(g.Walls, core.Wall{Shape: shape, At: core.Point(wall.Pose.At)})
	}
	for i := range g.Kinds {
		if def := w.kinds[i].def; def != nil {
			g.Kinds[i] = outline(def)
		}
	}
	for _, gate := range w.gates {
		g.Entities = append(g.Entities, core.EntityShape{
			Shape: outline(gate.Def), ID: gate.ID, Kind: gate.Kind, Open: gate.Open,
			Fixed: core.Spot{At: core.Point(gate.Pose.At), Angle: gate.Pose.Angle, Known: true},
		})
	}
	return g
}

func outline(def *physics.Def) core.Shape {
	s := def.Shape
	shape := core.Shape{Sensor: def.Sensor, OneWay: def.OneWay}
	for _, corner := range s.Corners() {
		shape.Corners = append(shape.Corners, core.Point(corner))
	}
	if shape.Corners == nil {
		shape.Radius = s.Radius()
	}
	return shape
}
