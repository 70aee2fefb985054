package main

import (
	"math"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const ring, radius, pillar = 9.0, 0.5, 2.0 // metres

// Fields of a puck, after those of its body.
const (
	fGoX = rigid.FirstField + iota
	fGoY
	fReload
	fCloak
	fCoins
	fAway
)

const cGoX, cGoY, cFire, cAim = 0, 1, 2, 3 // controls

const reloadTicks, cloakTicks = 30, 300

var pucks = &schema.Schema{
	Kinds: []schema.Kind{{Name: "puck", Role: schema.Avatar, Fields: rigid.Fields(2*ring,
		schema.Field{Name: "go_x", Min: -1, Max: 1},
		schema.Field{Name: "go_y", Min: -1, Max: 1},
		schema.Field{Name: "reload", Max: reloadTicks, OwnerOnly: true},
		schema.Field{Name: "cloak", Max: cloakTicks},
		schema.Field{Name: "coins", Max: 999},
		schema.Field{Name: "away", Max: 1},
	)}},
	Controls: []schema.Control{
		cGoX:  {Name: "go_x", Min: -1, Max: 1, Mode: schema.Held},
		cGoY:  {Name: "go_y", Min: -1, Max: 1, Mode: schema.Held},
		cFire: {Name: "fire", Max: 1, Mode: schema.Trigger},
		cAim:  {Name: "aim", Min: -3142, Max: 3142, Mode: schema.Pulse}, // milliradians
	},
}

func newGame() *netcode.Game {
	g := &netcode.Game{Name: "shove/1", Schema: pucks, Reach: 2*radius + 0.1, Speed: 7}
	g.NewModel = func([]byte) (netcode.Model, error) {
		puck := &physics.Def{Shape: physics.Circle(radius), Mass: 1, Damping: 2, Bounce: 0.8, Upright: true}
		return model{rigid.NewWorld(g, []*physics.Shape{physics.Box(pillar, pillar)}, puck)}, nil
	}
	return g
}

type model struct{ *rigid.World }

func (m model) Move(step *netcode.Step) { m.Step(step, drive) }

func drive(step *netcode.Step, puck *schema.Entity) physics.Vec {
	const thrust = 14 // newtons
	f := &puck.Fields
	f[fReload], f[fCloak] = max(f[fReload]-1, 0), max(f[fCloak]-1, 0)
	if in, known := step.Input(puck.Owner); known {
		f[fGoX], f[fGoY] = in[cGoX], in[cGoY]
		if in[cFire] != 0 && f[fReload] > 0 {
			step.Refuse(puck.Owner, "reloading")
		} else if in[cFire] != 0 {
			f[fReload] = reloadTicks
		}
	}
	return physics.Vec{X: float64(f[fGoX]), Y: float64(f[fGoY])}.Unit().Scale(thrust)
}

func (m model) Trace(items []netcode.Item, shooter schema.Seat, in schema.Input) netcode.Trace {
	return m.Cast(items, shooter, aim(in).Scale(2*ring))
}

func aim(in schema.Input) physics.Vec { return physics.Heading(float64(in[cAim]) / 1000) }

func fire(in *schema.Input, from, to netcode.Point) {
	in[cFire], in[cAim] = 1, int32(math.Round(1000*math.Atan2(to.Y-from.Y, to.X-from.X)))
}
