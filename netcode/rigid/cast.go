package rigid

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// nearRay is how close to a ray, in metres, an avatar must be for a trace to list it.
const nearRay = 4.0

// Cast sends a ray from a seat's avatar through a picture, as far as way is long or until a wall or a body stops it.
// The trace is empty if the avatar is not in the picture.
func (w *World) Cast(items []netcode.Item, shooter schema.Seat, way physics.Vec) (t netcode.Trace) {
	own := slices.IndexFunc(items, func(it netcode.Item) bool { return it.Owner == shooter && w.isAvatar(it.Kind) })
	if own < 0 {
		return t
	}
	from := physics.Vec(items[own].At())
	reach, _ := w.physics.Cast(from, from.Add(way))
	for i := range items {
		it := &items[i]
		if i == own || w.defs[it.Kind] == nil {
			continue
		}
		p := netcode.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life, At: it.At(), Angle: it.Values[angle], Weight: it.Weight}
		t.Poses = append(t.Poses, p)
		if f, hit := w.defs[p.Kind].Shape.Cast(poseOf(p), from, from.Add(way)); hit && f < reach {
			reach, t.Hit = f, p.ID
		}
	}
	t.From, t.To = netcode.Point(from), netcode.Point(from.Add(way.Scale(reach)))
	w.rank(&t)
	return t
}

// rank keeps the poses of what was hit and of the avatars that nearly were, nearest first.
func (w *World) rank(t *netcode.Trace) {
	from, way := physics.Vec(t.From), physics.Vec(t.To).Sub(physics.Vec(t.From))
	miss := func(p netcode.Pose) float64 {
		if p.ID == t.Hit {
			return 0
		}
		along := min(max(physics.Vec(p.At).Sub(from).Dot(way.Unit()), 0), way.Len())
		return max(w.defs[p.Kind].Shape.Distance(poseOf(p), from.Add(way.Unit().Scale(along))), 1e-3)
	}
	t.Poses = slices.DeleteFunc(t.Poses, func(p netcode.Pose) bool { return p.ID != t.Hit && (!w.isAvatar(p.Kind) || miss(p) >= nearRay) })
	slices.SortFunc(t.Poses, func(a, b netcode.Pose) int { return cmp.Compare(miss(a), miss(b)) })
	if i := slices.IndexFunc(t.Poses, func(p netcode.Pose) bool { return w.isAvatar(p.Kind) }); i >= 0 {
		t.Nearest, t.Miss = t.Poses[i].ID, miss(t.Poses[i])
	}
}

func (w *World) isAvatar(kind uint8) bool { return w.schema.Kinds[kind].Role == schema.Avatar }

func poseOf(p netcode.Pose) physics.Pose { return physics.Pose{At: physics.Vec(p.At), Angle: p.Angle} }

// Struck returns the body that a trace hit, as it is in a state. It is nil if there was none, or if that life is over.
func Struck(state *schema.State, t *netcode.Trace) *schema.Entity {
	p, e := t.Pose(t.Hit), state.Find(t.Hit)
	if p == nil || !e.Same(&schema.Entity{ID: p.ID, Kind: p.Kind, Owner: p.Owner, Life: p.Life}) {
		return nil
	}
	return e
}
