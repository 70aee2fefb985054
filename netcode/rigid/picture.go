package rigid

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// KeepOutOfWalls implements [core.Walled], for a world with the Fine solver. A Quick world's steps themselves let bodies
// into its walls, so it leaves a picture as it is.
func (w *World) KeepOutOfWalls(items []core.Item) {
	if w.config.Solver != physics.Fine {
		return
	}
	for i := range items {
		it := &items[i]
		k := &w.kinds[it.Kind]
		if k.def == nil || k.def.Mass == 0 || k.carrier != 0 && it.Values[k.carrier] != 0 {
			continue
		}
		body := physics.Body{Def: k.def}
		if w.groupsOf != nil {
			body.Groups, body.Ignores = w.groupsOf(w.entityOf(it))
		}
		at := w.physics.Outside(&body, w.poseOf(it))
		it.Values[x], it.Values[y] = at.X, at.Y
	}
}

func (w *World) poseOf(it *core.Item) physics.Pose {
	pose := physics.Pose{At: physics.Vec(it.At())}
	if w.kinds[it.Kind].turns {
		pose.Angle = it.Values[angle]
	}
	return pose
}

// entityOf rounds an item to an entity.
func (w *World) entityOf(it *core.Item) *schema.Entity {
	e := &schema.Entity{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life}
	fields := w.schema.Kinds[it.Kind].Fields
	for i := range fields {
		e.Fields[i] = int32(math.Round(it.Values[i] / fields[i].Unit()))
	}
	return e
}
