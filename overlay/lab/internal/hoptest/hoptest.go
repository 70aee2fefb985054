// Package hoptest is a small side-view game for the lab's tests. Its frogs count what their players do.
package hoptest

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/physics"
)

// Speed is how fast a frog walks, in metres a second.
const Speed = 3

// Frog is a player's avatar.
type Frog struct {
	typed.Body
	Hops, Spits, Croaks int32 `net:"max=999"`
	Aim                 int32 `net:"min=-400,max=400"` // of the last spit, in hundredths of a radian
}

// Input is a player's controls.
type Input struct {
	GoX, GoY int32   `net:"min=-1,max=1"`
	Hop      bool    `net:"pulse"`
	Spit     bool    `net:"trigger"`
	Aim      float64 `net:"max=4,pulse"`
}

// The game's declarations.
var (
	Def   = typed.New[Input]("hop/1")
	Frogs = typed.Kind[Frog](Def, "frog", schema.Avatar)
	Croak = typed.Request[struct{ Loud bool }](Def, "croak")
)

// The game's actions. Hop has a key for each of two players, Spit has the mouse, and Call has one key, which is the lab's too.
var (
	Hop  = &controls.Action{Name: "hop", Title: "Hop", Keys: controls.Keyboard(ebiten.KeySpace, ebiten.KeyEnter)}
	Spit = &controls.Action{Name: "spit", Title: "Spit", Keys: []controls.Button{controls.Mouse(ebiten.MouseButtonLeft)}}
	Call = &controls.Action{Name: "croak", Title: "Croak", Keys: controls.Keyboard(ebiten.KeyC)}

	Actions = []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right, Hop, Spit, Call}
)

// Game returns the game's definition. It has 25 ticks a second, so that nothing can count on 60.
func Game(yUp bool) host.Game {
	const rate = 25
	newModel := func([]byte) (core.Model, error) { return model{rate}, nil }
	return host.Game{
		Title:    "Hop",
		Game:     Def.Game(core.Game{TickRate: rate, Reach: 1, Speed: Speed, YUp: yUp, NewModel: newModel}),
		NewRules: func(room *server.Room) server.Rules { return &Rules{room: room} },
		Bots:     4,
	}
}

// ReadInput is the game's input function.
func ReadInput(p *controls.Player) schema.Input {
	way := p.Direction()
	in := Input{GoX: int32(way.X), GoY: int32(way.Y), Hop: p.Pressed(Hop), Spit: p.Pressed(Spit)}
	me := p.Frame.Item(Frogs.ID(p.Frame.Status.Seat))
	if me != nil {
		in.Aim = p.Aim(physics.Vec(me.At())) // on every frame, so that a later one could overwrite a spit's
	}
	if p.Pressed(Call) {
		_, _ = Croak.Send(p.Client, struct{ Loud bool }{true}) // a test sees whether it came
	}
	return Def.Pack(in)
}

type model struct{ rate float64 }

func (m model) Move(step *core.Step) {
	for e, frog := range Frogs.All(step.State) {
		in, known := Def.Input(step, e.Owner)
		if !known {
			continue
		}
		way := physics.Vec{X: float64(in.GoX), Y: float64(in.GoY)}
		frog.SetAt(frog.At().Add(way.Scale(Speed / m.rate)))
		if in.Hop {
			frog.Hops++
		}
		if in.Spit {
			frog.Spits++
			frog.Aim = int32(math.Round(100 * in.Aim))
		}
	}
}

// Rules are the game's.
type Rules struct {
	// Broken makes the next tick panic.
	Broken bool

	room *server.Room
}

// Join implements server.Rules.
func (r *Rules) Join(seat schema.Seat) {
	Frogs.Spawn(r.room, seat, Frog{Body: typed.BodyAt(physics.Vec{X: 8*float64(seat) - 12}, 0)})
}

// Away implements server.Rules.
func (*Rules) Away(schema.Seat) {}

// Resume implements server.Rules.
func (*Rules) Resume(schema.Seat) {}

// Leave implements server.Rules.
func (r *Rules) Leave(seat schema.Seat) { r.room.Remove(Frogs.ID(seat)) }

// Sees implements server.Rules.
func (*Rules) Sees(schema.Seat, *schema.Entity) bool { return true }

// Tick implements server.Rules.
func (r *Rules) Tick([]*core.Verdict) {
	if r.Broken {
		panic("the pond is dry")
	}
}

// Handle implements server.Rules.
func (r *Rules) Handle(seat schema.Seat, _ core.Request) (refusal string) {
	Frogs.For(r.room.State(), seat).Croaks++
	return ""
}
