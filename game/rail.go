package game

import (
	"slices"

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
	if in[cThrow] != 0 {
		return netcode.Trace{}
	}
	for i := range items {
		if it := &items[i]; it.Kind == kindPlayer && it.Owner == shooter {
			return w.rigid.Cast(items, shooter, shotHeading(physics.Vec(it.At()), in).Scale(railRange))
		}
	}
	return netcode.Trace{}
}

// Solid returns the shape with which an item stops bodies and shots, and its pose. The shape is nil if it has none.
func (w *World) Solid(it *netcode.Item) (*physics.Shape, physics.Pose) { return w.rigid.Solid(it) }

// KickSpeed is what a shot adds to the football's, in metres a second.
const KickSpeed = 11.0

// strike sends the football away from the point where a shot met it, as a cue ball would. So a shot at its edge turns it.
func strike(ball *schema.Entity, middle, point physics.Vec) {
	push(ball, middle.Sub(point).Unit().Scale(KickSpeed*footballDef.Mass), position(ball))
}

// kick is a shot that Move has found to hit the football.
type kick struct {
	seat  schema.Seat
	trace netcode.Trace
}

// kick has a shot move the football at once. Everything is drawn predicted while there is one, so nothing needs rewinding.
func (w *World) kick(step *netcode.Step, player *schema.Entity, in schema.Input) {
	ball := step.State.Find(idFootball)
	if ball == nil || ball.Kind != kindFootball {
		return
	}
	w.items = netcode.AppendItems(w.items[:0], arena, step.State, step.State, 0)
	if trace := w.Trace(w.items, player.Owner, in); trace.Hit == idFootball {
		strike(ball, position(ball), physics.Vec(trace.To))
		step.Touch(player.ID, idFootball)
		w.kicks, w.touches = append(w.kicks, kick{player.Owner, trace}), append(w.touches, player.Owner)
	}
}

// shoot judges every shot of a tick before it applies any, so that two players can kill each other.
func (r *Rules) shoot(fired []*netcode.Verdict) {
	kicked := func(v *netcode.Verdict) int {
		return slices.IndexFunc(r.world.kicks, func(k kick) bool { return k.seat == v.Shooter })
	}
	for _, v := range fired {
		if i := kicked(v); !v.Impact && i >= 0 {
			v.Trace = r.world.kicks[i].trace
		} else if !v.Impact && v.Input[cThrow] == 0 {
			v.Trace = r.world.Trace(r.room.Rewind(v), v.Shooter, v.Input)
		}
	}
	for _, v := range fired {
		if v.Impact {
			r.blast(v)
			continue
		} else if v.Input[cThrow] != 0 {
			continue
		}
		feats := &r.player(v.Shooter).feats
		feats.Shots++
		from, to := physics.Vec(v.Trace.From), physics.Vec(v.Trace.To)
		beam := netcode.Event{Kind: EventBeam, Seat: v.Shooter, Subject: playerID(v.Shooter), Args: pointArgs(to, from)}
		// The shot met a body of the past. It takes effect on that body now, if the same life goes on.
		pose, target := v.Trace.Pose(v.Trace.Hit), rigid.Struck(r.state, &v.Trace)
		if target == nil || defOf(target.Kind) == nil || kicked(v) >= 0 {
			_ = r.room.Tell(beam)
			continue
		}
		way := shotHeading(from, v.Input)
		if target.Kind != kindPlayer {
			_ = r.room.Tell(beam)
			if target.Kind == kindFootball {
				strike(target, physics.Vec(pose.At), to)
				r.world.touches = append(r.world.touches, v.Shooter)
			} else {
				push(target, way.Scale(propPush), position(target).Add(to.Sub(physics.Vec(pose.At))))
			}
			continue
		}
		beam.Args[argVictim] = int32(target.Owner)
		if beam.Args[argDamage] = r.wound(target, v.Shooter, railDamage); beam.Args[argDamage] > 0 {
			feats.Hits++
		}
		_ = r.room.Tell(beam)
		push(target, way.Scale(knockback), position(target))
		if target.Fields[fHealth] == 0 {
			r.kill(target, v.Shooter, false)
		}
	}
}

// wound returns the damage done, which a shield takes first. A team-mate is only shoved.
func (r *Rules) wound(player *schema.Entity, by schema.Seat, damage int32) int32 {
	f := &player.Fields
	if r.allied(player.Owner, by) {
		return 0
	}
	if f[fRevealed] = revealTicks; f[fGuarded] > 0 || !r.mode.traits().harm {
		return 0
	}
	absorbed := min(f[fShield], damage)
	f[fShield] -= absorbed
	f[fHealth] = max(f[fHealth]-(damage-absorbed), 0)
	return damage
}
