package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// The slice of a disc that a sword sweeps, from the fighter's middle.
const (
	SwordReach = 2.0 // metres
	SwordAngle = 2.7 // radians
)

const (
	recoverTicks = 26
	blameTicks   = 6 * TickRate
	blowDamage   = 14
	maxDamage    = 999
	knockAngle   = 0.66 // radians above the level
)

// How hard a blow is. Speeds are in metres a second.
const (
	leastKnock     = 6.5
	knockPerDamage = 0.115
	crateSpeed     = 11.0
	leastStunTicks = 12
	mostStunTicks  = 60
)

// swing starts a swing in Move, if the input has one. A stunned fighter may swing too: its player may not have seen the
// stun yet, and trading blows is fairer than losing one that they saw land.
func swing(step *netcode.Step, e *schema.Entity, in Input) {
	f := Fighters.Of(e)
	if !in.Swing {
		return
	}
	if f.Recover > 0 {
		step.Refuse(e.Owner, recovering)
		return
	}
	f.Recover = recoverTicks
	f.Shield = 0
	Swings.Emit(step, netcode.Event{Seat: e.Owner}, Swing{Leftward: f.FacesLeft.On()})
}

// Trace sweeps a sword through a picture: on a client the one on the screen, and on the server the same one, rewound.
func (m model) Trace(items []netcode.Item, swinger schema.Seat, packed schema.Input) netcode.Trace {
	for it, f := range Fighters.Drawn(items) {
		if it.Owner == swinger {
			f.turn(Def.Unpack(packed).GoX)
			way := physics.Vec{X: f.Facing() * SwordReach}
			return m.Strike(items, swinger, rigid.Arc{Way: way, Angle: SwordAngle, Ignores: machineGroup})
		}
	}
	return netcode.Trace{}
}

// land applies a swing that the server has traced to each fighter and crate that it struck.
func (r *rules) land(v *netcode.Verdict) {
	way := physics.Heading(knockAngle)
	if v.Trace.To.X < v.Trace.From.X {
		way.X = -way.X
	}
	for e := range rigid.Victims(r.room.State(), &v.Trace) {
		blow := Blow{At: rigid.At(e)}
		if f := Fighters.Of(e); f != nil {
			blow.Velocity = f.takeBlow(v.Shooter, way)
		} else {
			blow.Velocity = way.Scale(crateSpeed)
			aboveMiddle := blow.At.Add(physics.Vec{Y: CrateSize / 8}) // so that it tumbles
			r.model.PushAt(e, blow.Velocity.Scale(crateBody.Mass), aboveMiddle)
		}
		r.check(Blows.Tell(r.room, netcode.Event{Seat: v.Shooter, Subject: e.ID}, blow))
	}
}

// takeBlow hurts the fighter and sends it flying, the faster the more it has been hurt. It returns that velocity.
// Being away is no protection, since a player can bring that about.
func (f *Fighter) takeBlow(by schema.Seat, way physics.Vec) physics.Vec {
	if f.Shield > 0 {
		return physics.Vec{}
	}
	f.Damage = min(f.Damage+blowDamage, maxDamage)
	f.Stun = min(leastStunTicks+f.Damage/4, mostStunTicks)
	f.StruckBy = typed.Seat(by)
	f.Blame = blameTicks
	f.Grace = 0
	f.Rising = typed.FlagOf(false)
	f.HasAirJump = typed.FlagOf(true)
	speed := min(leastKnock+knockPerDamage*float64(f.Damage), physics.MaxSpeed)
	f.SetVelocity(way.Scale(speed))
	return f.Velocity()
}
