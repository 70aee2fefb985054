package main

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

const ring, radius, pillar = 9.0, 0.5, 2.0 // metres

type puck struct {
	typed.Body
	GoX, GoY      int32 `net:"min=-1,max=1"`
	Reload        int32 `net:"max=30,timer,owner"`
	Coins         int32 `net:"max=999"`
	Cloaked, Away typed.Flag
}

type bolt struct {
	typed.Body
	Fuse int32 `net:"max=60,timer"`
}

type input struct {
	GoX, GoY    int32   `net:"min=-1,max=1"`
	Aim         float64 `net:"max=3.15,pulse"`
	Fire, Throw bool    `net:"trigger"`
	Cloak       bool
}

type words struct {
	Text string `net:"max=60"`
}

var (
	def   = typed.New[input]("shove/2")
	pucks = typed.Kind[puck](def, "puck", schema.Avatar,
		typed.Solid(physics.Def{Shape: physics.Circle(radius), Mass: 1, Damping: 2, Bounce: 0.8, Upright: true}))
	bolts = typed.Kind[bolt](def, "bolt", schema.Prop, typed.PerSeat(4))
	say   = typed.Request[words](def, "say")
	said  = typed.Event[words](def)
)

func newGame() *netcode.Game {
	return def.Game(netcode.Game{Reach: 2*radius + 0.1, Speed: 7, NewModel: func([]byte) (netcode.Model, error) {
		return model{def.Physics(physics.Box(pillar, pillar))}, nil
	}})
}

type model struct{ *rigid.World }

func (m model) Move(step *netcode.Step) {
	for e, b := range bolts.All(step.State) {
		thrower := func(other *schema.Entity) bool { return other.Owner == e.Owner }
		if b.Fuse--; m.Fly(step, e, physics.Flight{Bounce: 1}, thrower).Body != nil || b.Fuse == 0 {
			step.Remove(e.ID)
		}
	}
	m.Step(step, drive)
}

func drive(step *netcode.Step, e *schema.Entity) physics.Vec {
	p := pucks.Of(e)
	p.Reload = max(p.Reload-1, 0)
	if in, known := def.Input(step, e.Owner); known {
		p.GoX, p.GoY, p.Cloaked = in.GoX, in.GoY, typed.FlagOf(in.Cloak && p.Reload == 0)
		if (in.Fire || in.Throw) && p.Reload > 0 {
			step.Refuse(e.Owner, "reloading")
		} else if in.Fire || in.Throw {
			if p.Reload = 30; in.Throw {
				bolts.Spawn(step, e.Owner, bolt{typed.Launch(p.At(), physics.Heading(in.Aim).Scale(14)), 60})
			}
		}
	}
	return physics.Vec{X: float64(p.GoX), Y: float64(p.GoY)}.Unit().Scale(14) // newtons
}

func (m model) Trace(items []netcode.Item, shooter schema.Seat, packed schema.Input) (ray netcode.Trace) {
	if in := def.Unpack(packed); !in.Throw {
		ray = m.Cast(items, shooter, physics.Heading(in.Aim).Scale(2*ring))
	}
	return ray
}
