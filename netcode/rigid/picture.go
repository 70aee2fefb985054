package rigid

import (
	"github.com/hindsight/hindsight/netcode/core"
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
			body.Groups, body.Ignores = w.groupsOf(new(it.Entity(w.schema)))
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

// listing returns a body of a picture, at a pose, as a trace lists it.
func listing(it *core.Item, pose physics.Pose) core.Pose {
	return core.Pose{
		ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life,
		At: core.Point(pose.At), Angle: pose.Angle, Weight: it.Weight,
	}
}
