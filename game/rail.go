package game

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	railRange = 2 * level.MaxSide
	// nearRay is how close to a shot a player must be for its trace to list them.
	nearRay = 4.0

	railDamage = 40
	knockback  = 6.0 // newton-seconds
	propPush   = 9.0
)

// Trace implements netcode.Tracer: it casts the rail through a picture. The client calls it with what was on the
// screen and the server with its rewind of that, so any difference between the two lies in the pictures.
func (w *World) Trace(items []netcode.Item, shooter schema.Seat, in schema.Input) (t netcode.Trace) {
	i := slices.IndexFunc(items, func(it netcode.Item) bool { return it.ID == playerID(shooter) })
	if i < 0 {
		return t
	}
	from := physics.Vec(items[i].At())
	to := from.Add(shotHeading(from, in).Scale(railRange))
	reach, _ := w.physics.Cast(from, to)
	for i := range items {
		if shape, pose := w.Solid(&items[i]); shape != nil && items[i].ID != playerID(shooter) {
			if f, hit := shape.Cast(pose, from, to); hit && f < reach {
				reach, t.Hit = f, items[i].ID
			}
		}
	}
	to = from.Lerp(to, reach)
	t.From, t.To = netcode.Point(from), netcode.Point(to)

	miss := func(p netcode.Pose) float64 {
		if p.ID == t.Hit {
			return 0
		}
		return max(physics.Vec(p.At).DistToSegment(from, to)-level.PlayerRadius, 1e-3)
	}
	for i := range items {
		it := &items[i]
		_, pose := w.Solid(it)
		p := netcode.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life, At: it.At(), Angle: pose.Angle, Weight: it.Weight}
		if it.ID == t.Hit || it.Kind == kindPlayer && it.Owner != shooter && miss(p) < nearRay {
			t.Poses = append(t.Poses, p)
		}
	}
	slices.SortFunc(t.Poses, func(a, b netcode.Pose) int { return cmp.Compare(miss(a), miss(b)) })
	if i := slices.IndexFunc(t.Poses, func(p netcode.Pose) bool { return p.Kind == kindPlayer }); i >= 0 {
		t.Nearest, t.Miss = t.Poses[i].ID, miss(t.Poses[i])
	}
	return t
}

// Solid returns the shape with which an item stops bodies and shots, and its pose. The shape is nil if it has none.
func (w *World) Solid(it *netcode.Item) (*physics.Shape, physics.Pose) {
	pose := physics.Pose{At: physics.Vec(it.At())}
	switch it.Kind {
	case kindPlayer:
		return playerDef.Shape, pose
	case kindCrate, kindBall:
		pose.Angle = it.Values[fAngle]
		return defOf(it.Kind).Shape, pose
	case kindGate:
		if g, ok := index(it.ID, idGate, len(w.gates)); ok && it.Values[fOpen] == 0 {
			return w.gates[g].Shape, w.Level.Gates[g].Pose
		}
	}
	return nil, pose
}

// shoot judges every shot of a tick before it applies any, so that two players can kill each other.
func (r *Rules) shoot(fired []*netcode.Verdict) {
	for _, v := range fired {
		v.Trace = r.world.Trace(r.room.Rewind(v), v.Shooter, v.Input)
	}
	for _, v := range fired {
		from, to := physics.Vec(v.Trace.From), physics.Vec(v.Trace.To)
		beam := netcode.Event{Kind: EventBeam, Seat: v.Shooter, Subject: playerID(v.Shooter), Args: pointArgs(to, from)}
		// The shot met a body of the past. It takes effect on that body now, if the same life goes on.
		pose, target := v.Trace.Pose(v.Trace.Hit), r.state.Find(v.Trace.Hit)
		if pose == nil || target == nil || target.Life != pose.Life || defOf(target.Kind) == nil {
			r.room.Emit(beam)
			continue
		}
		way := shotHeading(from, v.Input)
		if target.Kind != kindPlayer {
			r.room.Emit(beam)
			push(target, way.Scale(propPush), position(target).Add(to.Sub(physics.Vec(pose.At))))
			continue
		}
		beam.Args[argVictim] = int32(target.Owner)
		beam.Args[argDamage] = wound(target)
		r.room.Emit(beam)
		push(target, way.Scale(knockback), position(target))
		if target.Fields[fHealth] == 0 {
			r.kill(target, v.Shooter)
		}
	}
}

// wound returns the damage done, which a shield takes first.
func wound(player *schema.Entity) int32 {
	f := &player.Fields
	f[fRevealed] = revealTicks
	if f[fGuarded] > 0 {
		return 0
	}
	absorbed := min(f[fShield], railDamage)
	f[fShield] -= absorbed
	f[fHealth] = max(f[fHealth]-(railDamage-absorbed), 0)
	return railDamage
}
