package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// A grenade flies, bounces and shoves in the shared step, so all of that is predicted. Only its damage is the rules'.

// BlastRadius is how far a grenade reaches, in metres.
const BlastRadius = 3.4

const (
	fuseTicks      = 66
	throwWaitTicks = 4 * TickRate // longer than the fuse, so a seat has one grenade at a time
	// throwCarry is how many seconds' worth of its first speed a grenade covers before it goes off.
	throwCarry = 0.66

	// At the middle of a blast. At its edge each is a third of that.
	blastDamage = 60
	blastPush   = 13.0 // newton-seconds
)

var (
	grenadeFlight = physics.Flight{Damping: 1, Bounce: 0.75}
	fixedCrateDef = &physics.Def{Shape: crateDef.Shape} // to a grenade, a crate is a wall
)

func throw(step *netcode.Step, player *schema.Entity, in schema.Input) {
	f, from := &player.Fields, position(player)
	if f[fThrowWait] > 0 || step.Find(grenadeID(player.Owner)) != nil {
		step.Refuse(player.Owner, RefusedCooldown)
		return
	}
	e := placed(grenadeID(player.Owner), kindGrenade, from)
	e.Owner, e.Life, e.Fields[fFuse] = player.Owner, uint8(step.State.Tick), fuseTicks
	setMotion(&e, motion(&e).WithVelocity(shotHeading(from, in).Scale(min(from.Dist(target(in))/throwCarry, physics.MaxSpeed-0.1))))
	step.Spawn(e)
	f[fThrowWait], f[fRevealed], f[fGuarded] = throwWaitTicks, revealTicks, 0
	step.Emit(netcode.Event{Kind: EventThrown, Seat: player.Owner, Subject: e.ID, Args: pointArgs(from, physics.Vec{})})
}

// fly moves a grenade, which goes off when its fuse ends or it meets another player or a ball.
func (w *World) fly(step *netcode.Step, grenade *schema.Entity) {
	w.obstacles = w.obstacles[:0]
	for i := range step.State.Entities {
		e := &step.State.Entities[i]
		if g, ok := index(e.ID, idGate, len(w.gates)); ok && e.Kind == kindGate && e.Fields[fOpen] == 0 {
			w.obstacles = append(w.obstacles, physics.Body{Def: w.gates[g], Motion: physics.Place(w.Level.Gates[g].Pose)})
		} else if e.Kind == kindCrate {
			w.obstacles = append(w.obstacles, physics.Body{Def: fixedCrateDef, Motion: motion(e)})
		} else if def := defOf(e.Kind); def != nil && e.Owner != grenade.Owner {
			w.obstacles = append(w.obstacles, physics.Body{Def: def, Motion: motion(e)})
		}
	}
	m, impact := w.physics.Fly(motion(grenade), grenadeFlight, w.obstacles)
	setMotion(grenade, m)
	if grenade.Fields[fFuse]--; impact.Body != nil || grenade.Fields[fFuse] <= 0 {
		w.explode(step, grenade)
	}
}

// strength returns that of a blast at a distance, from 1 down to a third.
func strength(distance float64) float64 { return 1 - 2.0/3*min(distance/BlastRadius, 1) }

func (w *World) explode(step *netcode.Step, grenade *schema.Entity) {
	at, gates, struck, prop := position(grenade), w.shutGates(step.State), false, schema.ID(0)
	for i := range step.State.Entities {
		e := &step.State.Entities[i]
		if g, ok := index(e.ID, idGate, len(w.gates)); ok && w.gates[g].Shape.Distance(w.Level.Gates[g].Pose, at) < BlastRadius {
			step.Touch(grenade.ID, e.ID) // it may shield someone
		}
		if defOf(e.Kind) == nil || position(e).Dist(at) > BlastRadius || w.Reach(at, position(e), gates) < 1 {
			continue
		}
		push(e, position(e).Sub(at).Unit().Scale(blastPush*strength(position(e).Dist(at))), position(e))
		switch step.Touch(grenade.ID, e.ID); {
		case e.Kind == kindFootball:
			prop, w.touches = e.ID, append(w.touches, grenade.Owner)
		case e.Kind == kindPlayer && e.Owner != grenade.Owner:
			struck = true
			step.Hit(grenade.ID, e.ID, netcode.Point(at), netcode.Point(position(e)))
		}
	}
	if !struck {
		step.Hit(grenade.ID, prop, netcode.Point(at), netcode.Point(at))
	}
	step.Emit(netcode.Event{Kind: EventBlast, Seat: grenade.Owner, Subject: grenade.ID, Args: pointArgs(at, physics.Vec{})})
	step.Remove(grenade.ID)
}

// blast applies the verdict on a grenade's end.
func (r *Rules) blast(v *netcode.Verdict) {
	target := rigid.Struck(r.state, &v.Trace)
	if target == nil || target.Kind != kindPlayer || r.score(v.Shooter) == nil {
		return
	}
	from, to := physics.Vec(v.Trace.From), physics.Vec(v.Trace.To)
	e := netcode.Event{Kind: EventScorched, Seat: v.Shooter, Subject: target.ID, Args: pointArgs(to, from)}
	e.Args[argVictim], e.Args[argDamage] = int32(target.Owner), r.wound(target, v.Shooter, int32(blastDamage*strength(from.Dist(to))))
	_ = r.room.Tell(e)
	if e.Args[argDamage] > 0 {
		r.player(v.Shooter).feats.Blasts++
	}
	if target.Fields[fHealth] == 0 {
		// The killcam shows the victim where the thrower is, so everyone is shown that, as after a shot.
		if thrower := r.body(v.Shooter); thrower != nil {
			thrower.Fields[fRevealed] = revealTicks
		}
		r.kill(target, v.Shooter, true)
	}
}
