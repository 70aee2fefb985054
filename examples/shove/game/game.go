// Package game is shove without a window: its state, its shared step, its rules and its bot. Pucks slide on a ring and
// shoot each other off it. A hit earns a coin, and a fall costs all of them.
package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Sizes, in metres.
const (
	Ring   = 9.0 // the radius of the floor
	Radius = 0.5 // of a puck
	Pillar = 2.0 // the width of the square in the middle
)

const (
	thrust      = 14.0 // newtons
	boltSpeed   = 14.0 // metres a second
	reloadTicks = 30
	fuseTicks   = 60
)

// Puck is a player.
type Puck struct {
	typed.Body
	GoX, GoY      int32 `net:"min=-1,max=1"`
	Reload        int32 `net:"max=30,timer,owner"`
	Coins         int32 `net:"max=999"`
	Cloaked, Away typed.Flag
}

// Bolt is what a player throws.
type Bolt struct {
	typed.Body
	Fuse int32 `net:"max=60,timer"`
}

// Input is one tick's controls.
type Input struct {
	GoX, GoY    int32   `net:"min=-1,max=1"`
	Aim         float64 `net:"max=3.15,pulse"`
	Fire, Throw bool    `net:"trigger"`
	Cloak       bool
}

// Words are a line of chat.
type Words struct {
	Text string `net:"max=60"`
}

var puckBody = physics.Def{Shape: physics.Circle(Radius), Mass: 1, Damping: 2, Bounce: 0.8, Upright: true}

// The declarations, through which the state, the input and the messages are read and written.
var (
	Def   = typed.New[Input]("shove/2")
	Pucks = typed.Kind[Puck](Def, "puck", schema.Avatar, typed.Solid(puckBody))
	Bolts = typed.Kind[Bolt](Def, "bolt", schema.Prop, typed.PerSeat(4))
	Say   = typed.Request[Words](Def, "say")
	Said  = typed.Event[Words](Def)

	reloading = typed.Refusal(Def, "reloading", "the gun was still reloading")
)

func newGame() *netcode.Game {
	return Def.Game(netcode.Game{Reach: 2*Radius + 0.1, Speed: 7, NewModel: newModel})
}

type model struct{ *rigid.World }

func newModel(_ []byte) (netcode.Model, error) {
	wall := physics.Box(Pillar, Pillar)
	return model{Def.Physics(wall)}, nil
}

// Geometry adds the ring to the walls and shapes that recordings hold. As a sensor it is drawn, but stops nothing.
func (m model) Geometry() *netcode.Geometry {
	geometry := m.World.Geometry()
	geometry.Walls = append(geometry.Walls, netcode.Wall{Shape: netcode.Shape{Radius: Ring, Sensor: true}})
	return geometry
}

func (m model) Move(step *netcode.Step) {
	for e, b := range Bolts.All(step.State) {
		isThrower := func(other *schema.Entity) bool { return other.Owner == e.Owner }
		flight := m.Fly(step, e, physics.Flight{Bounce: 1}, isThrower)
		b.Fuse--
		if flight.Body != nil || b.Fuse == 0 {
			step.Remove(e.ID)
		}
	}
	m.Step(step, drive)
}

// drive returns the force on a solid body.
func drive(step *netcode.Step, e *schema.Entity) physics.Vec {
	p := Pucks.Of(e)
	if p == nil {
		return physics.Vec{} // only pucks have an engine
	}
	if p.Reload > 0 {
		p.Reload--
	}
	in, known := Def.Input(step, e.Owner)
	if known {
		p.GoX = in.GoX
		p.GoY = in.GoY
		p.Cloaked = typed.FlagOf(in.Cloak && p.Reload == 0)
		attack(step, e.Owner, p, in)
	}
	way := physics.Vec{X: float64(p.GoX), Y: float64(p.GoY)}
	return way.Unit().Scale(thrust)
}

// attack starts a shot or a throw, if the input has one.
func attack(step *netcode.Step, seat schema.Seat, p *Puck, in Input) {
	if !in.Fire && !in.Throw {
		return
	}
	if p.Reload > 0 {
		step.Refuse(seat, reloading)
		return
	}
	p.Reload = reloadTicks
	if in.Throw {
		velocity := physics.Heading(in.Aim).Scale(boltSpeed)
		Bolts.Spawn(step, seat, Bolt{Body: typed.Launch(p.At(), velocity), Fuse: fuseTicks})
	}
}

func (m model) Trace(items []netcode.Item, shooter schema.Seat, packed schema.Input) netcode.Trace {
	in := Def.Unpack(packed)
	if in.Throw {
		return netcode.Trace{} // a bolt is judged where it lands
	}
	ray := physics.Heading(in.Aim).Scale(2 * Ring)
	return m.Cast(items, shooter, ray)
}
