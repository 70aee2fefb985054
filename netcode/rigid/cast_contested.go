package rigid

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// CastAtContested is [World.Cast] for a ray that is meant for the contested prop alone. Walls and shut gates stop it, and it
// passes every other body, since no screen shows those truly. The trace has the prop's pose even if the ray misses, and Miss
// is then the distance between the two. It is empty if the picture lacks the avatar or the prop.
func (w *World) CastAtContested(items []core.Item, shooter schema.Seat, way physics.Vec) core.Trace {
	at := slices.IndexFunc(items, func(it core.Item) bool { return w.schema.Kinds[it.Kind].Contested })
	if at < 0 {
		return core.Trace{}
	}
	prop := &items[at]
	var few []core.Item
	for i := range items {
		it := &items[i]
		if it == prop || it.IsAvatarOf(w.schema, shooter) || w.gate(it.Kind, it.ID) != nil {
			few = append(few, *it)
		}
	}
	t := w.Cast(few, shooter, way)
	shape, pose := w.Solid(prop)
	if t.From == t.To || t.Hit == prop.ID || shape == nil {
		return t
	}
	t.Miss = shape.SegmentDistance(pose, physics.Vec(t.From), physics.Vec(t.To))
	t.Poses = append(t.Poses, listing(prop, pose))
	return t
}
