// Package tanks_test is a game unlike the arena, built on the netcode's exported names alone: two teams of tanks,
// bouncing shells, hidden mines, a flag to carry, chat, accounts, spectators and a change of map.
package tanks_test

import (
	"encoding/json"
	"errors"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

const shellSpeed = 30 // metres a second

type team int32

type tank struct {
	typed.Body
	Turret      typed.Angle
	Drive, Turn int32 `net:"min=-1,max=1"`
	Team        team  `net:"max=1"`
	Armour      int32 `net:"max=3"`
	Reload      int32 `net:"max=20,timer,owner"`
}

type shell struct {
	typed.Body `net:"speed=40"`
	Fuse       int32 `net:"max=120,timer"`
	Bounced    typed.Flag
}

type mine struct {
	typed.Point
	Team team `net:"max=1"`
}

type flag struct {
	typed.Point
	Carrier typed.Carrier
}

type score struct {
	Red, Blue int32 `net:"max=99"`
}

type input struct {
	Drive, Turn int     `net:"min=-1,max=1"`
	Aim         float64 `net:"max=3.15,sticky"`
	Fire        bool    `net:"trigger"`
	Lay         bool    `net:"pulse"`
}

type chat struct {
	Text   string `net:"max=200"`
	ToTeam bool
}

type bang struct{ At physics.Vec }

var (
	def   = typed.New[input]("tanks/1")
	tanks = typed.Kind[tank](def, "tank", schema.Avatar,
		typed.Solid(physics.Def{Shape: physics.Box(1.4, 1), Mass: 2, Damping: 3, SpinDamping: 6}))
	shells = typed.Kind[shell](def, "shell", schema.Prop, typed.PerSeat(6))
	mines  = typed.Kind[mine](def, "mine", schema.Scenery, typed.PerSeat(2))
	flags  = typed.Kind[flag](def, "flag", schema.Prop, typed.Count(1))
	scores = typed.Kind[score](def, "score", schema.Abstract, typed.Count(1))

	say     = typed.Request[chat](def, "say")
	repair  = typed.Request[struct{}](def, "repair")
	said    = typed.Event[chat](def)
	fired   = typed.Event[bang](def)
	bounced = typed.Event[bang](def)
)

// field is a map: a walled square around the origin, with a thin wall across x = Wall unless that is zero.
type field struct {
	Half, Wall float64
	Notes      []byte // to make it long
}

func (f field) setup() []byte {
	data, _ := json.Marshal(f) // numbers and bytes always encode
	return data
}

type model struct {
	*rigid.World
	field field
}

func newGame() *netcode.Game {
	return def.Game(netcode.Game{Reach: 1.8, Speed: 6, NewModel: func(setup []byte) (netcode.Model, error) {
		var f field
		if err := json.Unmarshal(setup, &f); err != nil || f.Half < 10 || f.Half > 200 {
			return nil, errors.New("the map is no field")
		}
		var walls []*physics.Shape
		wall := func(x0, y0, x1, y1 float64) {
			shape, _ := physics.Polygon([]physics.Vec{
				{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1},
			}) // it is a rectangle
			walls = append(walls, shape)
		}
		for _, at := range []float64{-f.Half - 1, f.Half} {
			wall(at, -f.Half, at+1, f.Half)
			wall(-f.Half, at, f.Half, at+1)
		}
		if f.Wall != 0 {
			wall(f.Wall, -f.Half, f.Wall+0.05, f.Half)
		}
		return model{def.Physics(walls...), f}, nil
	}})
}

func (m model) Move(step *netcode.Step) {
	for e, s := range shells.All(step.State) {
		impact := m.Fly(step, e, physics.Flight{Bounce: 1}, func(other *schema.Entity) bool {
			return other.Owner == e.Owner && !s.Bounced.On()
		})
		if impact.Wall {
			s.Bounced = typed.FlagOf(true)
			bounced.Emit(step, netcode.Event{Seat: e.Owner, Subject: e.ID}, bang{impact.At})
		}
		s.Fuse--
		if impact.Body != nil || s.Fuse == 0 {
			step.Remove(e.ID)
		}
	}
	for _, f := range flags.All(step.State) {
		for e, t := range tanks.All(step.State) {
			if f.Carrier == 0 && t.At().Dist(f.At()) < 1 {
				f.Carrier = typed.Carrier(e.ID)
			}
		}
	}
	m.Step(step, m.drive)
}

func (m model) drive(step *netcode.Step, e *schema.Entity) physics.Vec {
	t := tanks.Of(e)
	t.Reload = max(t.Reload-1, 0)
	if in, known := def.Input(step, e.Owner); known {
		t.Drive, t.Turn, t.Turret = int32(in.Drive), int32(in.Turn), typed.Radians(in.Aim)
		if in.Lay {
			mines.Spawn(step, e.Owner, mine{typed.PointAt(t.At()), t.Team})
		}
		if in.Fire {
			fire(step, e, t)
		}
	}
	m.Turn(6 * float64(t.Turn))
	return physics.Heading(t.Angle()).Scale(36 * float64(t.Drive))
}

func fire(step *netcode.Step, e *schema.Entity, t *tank) {
	if t.Reload > 0 {
		step.Refuse(e.Owner, "reloading")
		return
	}
	id, ok := shells.Spawn(step, e.Owner, shell{
		Body: typed.Launch(t.At(), physics.Heading(t.Turret.Radians()).Scale(shellSpeed)), Fuse: 120,
	})
	if !ok {
		step.Refuse(e.Owner, "too many shells")
		return
	}
	t.Reload = 20
	fired.Emit(step, netcode.Event{Seat: e.Owner, Subject: id}, bang{t.At()})
}
