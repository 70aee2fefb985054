// Package yardtest is a game whose view does not fit one packet: walkers who shoot at hundreds of props in a walled
// yard. The tests and benchmarks of several packages play it.
package yardtest

import (
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The kinds of entity.
const (
	Walker = iota
	Prop
)

// Fields after those of a body. A walker has the first three.
const (
	goX = rigid.FirstField + iota
	goY
	reload
)

// The fields of a prop.
const (
	Restless = rigid.FirstField + iota // it drives itself round and round
	Hidden                             // only its owner knows of it
	Label                              // it means nothing
)

const (
	controlX, controlY, controlFire, controlAim = 0, 1, 2, 3

	// FirstProp is the id of the first prop. A walker's id is its seat.
	FirstProp = schema.ID(schema.MaxSeat) + 1
	spacing   = 4.0 // metres between props
)

var declared = &schema.Schema{
	Kinds: []schema.Kind{
		Walker: {Name: "walker", Role: schema.Avatar, Fields: rigid.Fields(80,
			schema.Field{Name: "go_x", Min: -1, Max: 1},
			schema.Field{Name: "go_y", Min: -1, Max: 1},
			schema.Field{Name: "reload", Max: 30, OwnerOnly: true},
		)},
		Prop: {Name: "prop", Role: schema.Prop, Fields: rigid.Fields(80,
			schema.Field{Name: "restless", Max: 1},
			schema.Field{Name: "hidden", Max: 1},
			schema.Field{Name: "label", Max: 1<<20 - 1},
		)},
	},
	Controls: []schema.Control{
		controlX:    {Name: "go_x", Min: -1, Max: 1, Mode: schema.Held},
		controlY:    {Name: "go_y", Min: -1, Max: 1, Mode: schema.Held},
		controlFire: {Name: "fire", Max: 1, Mode: schema.Trigger},
		controlAim:  {Name: "aim", Min: -31416, Max: 31416, Mode: schema.Pulse},
	},
}

// Yard describes a world. Its props stand in a square grid.
type Yard struct {
	Props, Restless int
	// Priority, if set, is that of the rules.
	Priority func(seat schema.Seat, e *schema.Entity, nearness float64) float64
}

func (y Yard) columns() int { return int(math.Ceil(math.Sqrt(float64(y.Props)))) }

// place returns a point of the grid, whose middle is the origin.
func (y Yard) place(column, row float64) physics.Vec {
	middle := float64(y.columns()-1) / 2
	return physics.Vec{X: column - middle, Y: row - middle}.Scale(spacing)
}

// Game returns what the server and its clients share.
func (y Yard) Game() *netcode.Game {
	g := &netcode.Game{Name: "yard/1", Schema: declared, Reach: 1.2, Speed: 7}
	g.NewModel = func([]byte) (netcode.Model, error) {
		var walls []*physics.Shape
		half := spacing * float64(y.columns()+1) / 2
		outer := half + 1
		for i := range 4 {
			corners := []physics.Vec{{X: half, Y: -outer}, {X: outer, Y: -outer}, {X: outer, Y: outer}, {X: half, Y: outer}}
			for k := range corners {
				corners[k] = corners[k].Rotate(float64(i) * math.Pi / 2)
			}
			wall, err := physics.Polygon(corners)
			if err != nil {
				return nil, err
			}
			walls = append(walls, wall)
		}
		walker := &physics.Def{Shape: physics.Circle(0.5), Mass: 1, Damping: 2, Bounce: 0.3, Upright: true}
		prop := &physics.Def{Shape: physics.Circle(0.5), Mass: 1, Damping: 2, Bounce: 0.3, Upright: true}
		return model{rigid.NewWorld(g, walls, walker, prop)}, nil
	}
	return g
}

// Server returns the config of a server.
func (y Yard) Server() netcode.ServerConfig {
	return netcode.ServerConfig{Game: y.Game(), MaxPlayers: 32, NewRules: func(room *netcode.Room) netcode.Rules {
		for i := range y.Props {
			prop := room.State().Put(schema.Entity{ID: FirstProp + schema.ID(i), Kind: Prop})
			rigid.Place(prop, y.place(float64(i%y.columns()), float64(i/y.columns())))
			if (i+1)*y.Restless/y.Props > i*y.Restless/y.Props {
				prop.Fields[Restless] = 1
			}
		}
		return &rules{yard: y, room: room}
	}}
}

type model struct{ *rigid.World }

func (m model) Move(step *netcode.Step) { m.Step(step, drive) }

func drive(step *netcode.Step, e *schema.Entity) physics.Vec {
	f := &e.Fields
	if e.Kind == Prop {
		return physics.Heading(float64(step.State.Tick)/40 + float64(e.ID)).Scale(6 * float64(f[Restless]))
	}
	f[reload] = max(f[reload]-1, 0)
	if in, known := step.Input(e.Owner); known {
		f[goX], f[goY] = in[controlX], in[controlY]
		if in[controlFire] != 0 && f[reload] > 0 {
			step.Refuse(e.Owner, "reloading")
		} else if in[controlFire] != 0 {
			f[reload] = 30
		}
	}
	return physics.Vec{X: float64(f[goX]), Y: float64(f[goY])}.Unit().Scale(12)
}

func (m model) Trace(items []netcode.Item, shooter schema.Seat, in schema.Input) netcode.Trace {
	return m.Cast(items, shooter, physics.Heading(float64(in[controlAim])/10000).Scale(100))
}

type rules struct {
	netcode.BaseRules
	yard Yard
	room *netcode.Room
}

func (r *rules) Join(seat schema.Seat) {
	gaps := r.yard.columns() - 1
	at := r.yard.place(float64(int(seat)*7%gaps)+0.5, float64(int(seat)*7/gaps*3%gaps)+0.5)
	rigid.Place(r.room.State().Put(schema.Entity{ID: schema.ID(seat), Kind: Walker, Owner: seat}), at)
}

func (r *rules) Leave(seat schema.Seat) { r.room.State().Remove(schema.ID(seat)) }

func (r *rules) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		v.Trace = r.room.Model().(model).Trace(r.room.Rewind(v), v.Shooter, v.Input)
	}
}

func (r *rules) Sees(_ schema.Seat, e *schema.Entity) bool {
	return e.Kind != Prop || e.Fields[Hidden] == 0
}

func (r *rules) Priority(seat schema.Seat, e *schema.Entity, nearness float64) float64 {
	if r.yard.Priority == nil {
		return nearness
	}
	return r.yard.Priority(seat, e, nearness)
}

// Pilot returns a bot that wanders, and shoots at any body that it is shown, however far away.
func Pilot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	var held schema.Input
	dice := rand.New(rand.NewPCG(seed, 0))
	return func(_ *netcode.Client, view *netcode.View) schema.Input {
		if dice.IntN(60) == 0 {
			held[controlX], held[controlY] = dice.Int32N(3)-1, dice.Int32N(3)-1
		}
		in := held
		own := view.Item(schema.ID(view.Status.Seat))
		if own != nil && dice.IntN(40) == 0 {
			way := physics.Vec(view.Items[dice.IntN(len(view.Items))].At()).Sub(physics.Vec(own.At()))
			in[controlFire] = 1
			in[controlAim] = int32(math.Round(10000 * way.Angle()))
		}
		return in
	}
}
