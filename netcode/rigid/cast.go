package rigid

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// How close, in metres, an avatar must be for a trace to list it: to the ray, or to its line beyond where it was stopped.
const nearRay, nearLine = 4.0, 1.0

// shortestTrace is the length, in metres, of a ray that is stopped where it starts. It keeps the direction, which says at
// whom the ray was aimed.
const shortestTrace = 0.01

// Cast sends a ray from a seat's avatar through a picture, as far as way is long or until a wall, a gate or a body
// stops it. The trace is empty if the avatar is not in the picture.
func (w *World) Cast(items []core.Item, shooter schema.Seat, way physics.Vec) (t core.Trace) {
	own := slices.IndexFunc(items, func(it core.Item) bool { return it.IsAvatarOf(w.schema, shooter) })
	if own < 0 {
		return t
	}
	from := physics.Vec(items[own].At())
	wall, walled := w.physics.Ray(from, from.Add(way))
	reach := wall.Fraction
	for i := range items {
		if shape, pose := w.Solid(&items[i]); shape != nil && i != own {
			h, hit := shape.Ray(pose, from, from.Add(way))
			if hit && h.Fraction < reach && w.stops(&items[i], h) {
				reach = h.Fraction
				t.Hit = items[i].ID
			}
		}
	}
	reach = min(max(reach, shortestTrace/way.Len()), 1)
	t.From, t.To = core.Point(from), core.Point(from.Add(way.Scale(reach)))
	t.Walled = walled && t.Hit == 0
	w.rank(&t, items, own, way)
	return t
}

// Solid returns the shape with which an item stops rays, and its pose. The shape is nil if the item has none.
func (w *World) Solid(it *core.Item) (*physics.Shape, physics.Pose) {
	k := &w.kinds[it.Kind]
	if g := w.gate(it.Kind, it.ID); g != nil && it.Values[g.open] == 0 && !g.Def.Sensor {
		return g.Def.Shape, g.Pose
	}
	if k.def == nil || k.def.Sensor || it.Fade > 0 || k.carrier != 0 && it.Values[k.carrier] != 0 {
		return nil, physics.Pose{At: physics.Vec(it.At())}
	}
	return k.def.Shape, w.poseOf(it)
}

// stops reports whether an item that is solid stops a ray that has met it, which a one-way platform may not.
func (w *World) stops(it *core.Item, h physics.Hit) bool {
	if g := w.gate(it.Kind, it.ID); g != nil {
		return w.physics.Stops(g.Def, h)
	}
	return w.physics.Stops(w.kinds[it.Kind].def, h)
}

// rank gives a trace the poses of what it hit and of the avatars that it nearly did, nearest first. That includes
// those that it would have come close to had it gone its whole way.
func (w *World) rank(t *core.Trace, items []core.Item, own int, whole physics.Vec) {
	from, way := physics.Vec(t.From), physics.Vec(t.To).Sub(physics.Vec(t.From))
	miss := func(shape *physics.Shape, pose physics.Pose, way physics.Vec) float64 {
		along := min(max(pose.At.Sub(from).Dot(way.Unit()), 0), way.Len())
		return max(shape.Distance(pose, from.Add(way.Unit().Scale(along))), 1e-3)
	}
	for i := range items {
		it := &items[i]
		shape, pose := w.Solid(it)
		if shape == nil || i == own || it.ID != t.Hit && !w.isAvatar(it.Kind) {
			continue
		}
		missed := 0.0
		if it.ID != t.Hit {
			missed = miss(shape, pose, way)
		}
		if missed < nearRay || miss(shape, pose, whole) < nearLine {
			listed := listing(it, pose)
			listed.At = it.At() // a gate's entity need not be where its wall is
			listed.Miss = missed
			t.Poses = append(t.Poses, listed)
		}
	}
	slices.SortFunc(t.Poses, func(a, b core.Pose) int { return cmp.Compare(a.Miss, b.Miss) })
	if i := slices.IndexFunc(t.Poses, func(p core.Pose) bool { return w.isAvatar(p.Kind) }); i >= 0 {
		t.Nearest, t.Miss = t.Poses[i].ID, t.Poses[i].Miss
	}
	for i := range t.Poses {
		t.Poses[i].Miss = 0 // the trace of a ray has only its own
	}
}

func (w *World) isAvatar(kind uint8) bool { return w.schema.Kinds[kind].Role == schema.Avatar }

// Struck returns the body that a trace hit, as it is in a state. It is nil if there was none, or if that life is over.
// Of several victims it is the first: see [Victims].
func Struck(state *schema.State, t *core.Trace) *schema.Entity {
	p := t.Pose(t.Hit)
	if p == nil {
		return nil
	}
	return living(state, p)
}

// living returns the body of a pose as it is in a state, or nil if that life is over.
func living(state *schema.State, p *core.Pose) *schema.Entity {
	e := state.Find(p.ID)
	if !e.Same(&schema.Entity{ID: p.ID, Kind: p.Kind, Owner: p.Owner, Life: p.Life}) {
		return nil
	}
	return e
}
