package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	railRange = 2 * level.MaxSide

	railDamage = 40
	knockback  = 6.0 // newton-seconds
	propPush   = 9.0
)

// Trace implements netcode.Tracer: it casts the rail through a picture. The client calls it with what was on the
// screen and the server with its rewind of that, so any difference between the two lies in the pictures.
func (w *World) Trace(items []netcode.Item, shooter schema.Seat, in schema.Input) netcode.Trace {
	aim := func(from physics.Vec) physics.Vec { return shotHeading(from, in).Scale(railRange) }
	return rigid.Scene{Schema: arena, Walls: w.physics, Solid: w.Solid}.Cast(items, shooter, aim)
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
		pose, target := v.Trace.Pose(v.Trace.Hit), rigid.Struck(r.state, &v.Trace)
		if target == nil || defOf(target.Kind) == nil {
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
