package brawltest

import (
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The values of Input.Weapon.
const (
	Sword = iota
	Bomb
	Spear
	Scattergun
	Sabre // a sword that a stun does not stop, so that two who swing at about the same time trade blows
)

// SwordReach is in metres, from a fighter's middle.
const SwordReach = 1.7

// attack counts down a fighter's waits, and refuses an attack during either.
func attack(step *core.Step, seat schema.Seat, f *Fighter, in Input) {
	const recovery = 24
	f.Swing = max(f.Swing-1, 0)
	f.Stun = max(f.Stun-1, 0)
	switch {
	case !in.Attack:
	case f.Stun > 0 && in.Weapon != Sabre:
		step.Refuse(seat, "stunned")
	case f.Swing > 0:
		step.Refuse(seat, "recovering")
	default:
		f.Swing = recovery
	}
}

// Trace implements [core.Tracer].
func (m Model) Trace(items []core.Item, shooter schema.Seat, packed schema.Input) core.Trace {
	in := Def.Unpack(packed)
	ahead := physics.Vec{X: float64(in.GoX)}
	for it, f := range Fighters.Drawn(items) {
		if it.Owner == shooter && in.GoX == 0 {
			ahead.X = f.facing()
		}
	}
	switch in.Weapon {
	case Bomb:
		return m.Strike(items, shooter, rigid.Circle{Offset: ahead, Radius: 1.5})
	case Spear:
		return m.Strike(items, shooter, rigid.Box{Way: ahead.Scale(2.2), Width: 0.4})
	case Scattergun:
		return m.Strike(items, shooter, rigid.Spread{Way: ahead.Scale(5), Angle: 1.2, Rays: 7})
	}
	return m.Strike(items, shooter, rigid.Arc{Way: ahead.Scale(SwordReach), Angle: 2.2})
}

func (f *Fighter) facing() float64 {
	if f.Left.On() {
		return -1
	}
	return 1
}

// judge casts each attack, and then stuns its victims and knocks them away.
func (r *Rules) judge(fired []*core.Verdict) {
	const stun, knock = 15, 7.0
	if len(fired) == 0 {
		return
	}
	model := r.Room.Model().(Model)
	for _, v := range fired {
		v.Trace = model.Trace(r.Room.Rewind(v), v.Shooter, v.Input)
	}
	for _, v := range fired {
		for e, pose := range rigid.Victims(r.Room.State(), &v.Trace) {
			model.Push(e, physics.Vec{X: math.Copysign(knock, pose.At.X-v.Trace.From.X), Y: -0.8 * knock})
			if f := Fighters.Of(e); f != nil {
				f.Stun = stun
				f.Wounds = min(f.Wounds+1, 999)
			}
		}
	}
}

// NewFighter returns a player who closes in on the nearest foe, jumps and turns without warning, and attacks from about the
// edge of a sword's reach.
func NewFighter(seed uint64, weapon int32) func(*client.Client, *core.View) schema.Input {
	dice := rand.New(rand.NewPCG(seed, 1))
	retreat := 0
	return func(_ *client.Client, view *core.View) schema.Input {
		me, _ := Fighters.Read(view.Item(Fighters.ID(view.Status.Seat)))
		way := physics.Vec{X: 100}
		for it, foe := range Fighters.Drawn(view.Items) {
			to := foe.At().Sub(me.At())
			if it.Owner != view.Status.Seat && to.Len() < way.Len() {
				way = to
			}
		}
		retreat--
		if dice.IntN(90) == 0 {
			retreat = 20
		}
		in := Input{Weapon: weapon, GoX: int32(math.Copysign(1, way.X)), Jump: dice.IntN(40) == 0, Drop: dice.IntN(100) == 0}
		if retreat > 0 {
			in.GoX = -in.GoX
		} else if me.Swing == 0 && me.Stun == 0 {
			in.Attack = way.Len() < 2.3 && dice.IntN(8) == 0
		}
		return Def.Pack(in)
	}
}
