package brawltest

import (
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Rules furnish the level, and bring back whatever falls into the pit.
type Rules struct {
	server.BaseRules
	Room *server.Room
	// Hides, if set, reports whether an entity is hidden from a seat.
	Hides func(schema.Seat, *schema.Entity) bool
}

// NewRules furnishes a room, unless a checkpoint has.
func NewRules(room *server.Room) *Rules {
	if len(room.State().Entities) > 0 {
		return &Rules{Room: room}
	}
	thing := func(x, y float64) Thing { return Thing{typed.BodyAt(physics.Vec{X: x, Y: y}, 0)} }
	hinge := func(def typed.Hinge) {
		_, err := Hinges.Join(room, 0, def)
		if err != nil {
			panic(err)
		}
	}
	Lifts.Spawn(room, 0, Thing{typed.BodyAt(LiftAt(room.CurrentTick()), 0)})
	seesaw, _ := Seesaws.Spawn(room, 0, thing(-11, 3))
	hinge(typed.Hinge{Body: seesaw, At: physics.Vec{X: -11, Y: 3}, Min: -0.25, Max: 0.25})
	var above schema.ID
	for y := -8.0; y < -3; y++ {
		link, _ := Links.Spawn(room, 0, thing(-6, y+0.55))
		hinge(typed.Hinge{Body: link, To: above, At: physics.Vec{X: -6, Y: y + 0.05}})
		above = link
	}
	for y := 3.5; y > 1; y-- {
		Crates.Spawn(room, 0, thing(14, y))
	}
	Crates.Spawn(room, 0, thing(0, -1.5))
	return &Rules{Room: room}
}

// Join implements [server.Rules].
func (r *Rules) Join(seat schema.Seat) {
	r.Put(seat, physics.Vec{X: -7 + 2*float64(seat%5), Y: 3})
}

// Put spawns a seat's fighter afresh at a place.
func (r *Rules) Put(seat schema.Seat, at physics.Vec) {
	Fighters.Spawn(r.Room, seat, Fighter{Particle: typed.ParticleAt(at)})
}

// Leave implements [server.Rules].
func (r *Rules) Leave(seat schema.Seat) { r.Room.Remove(Fighters.ID(seat)) }

// Sees implements [server.Rules].
func (r *Rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	return r.Hides == nil || !r.Hides(seat, e)
}

// Tick implements [server.Rules].
func (r *Rules) Tick(fired []*core.Verdict) {
	const pit = 9
	r.judge(fired)
	for e, f := range Fighters.All(r.Room.State()) {
		if f.At().Y > pit {
			r.Join(e.Owner)
		}
	}
	for e, crate := range Crates.All(r.Room.State()) {
		if crate.At().Y > pit {
			r.Room.Spawn(Crates.Make(e.ID, 0, e.Life+1, Thing{typed.BodyAt(physics.Vec{Y: -5}, 0)}))
		}
	}
}

// NewPilot returns a player who runs about, jumps, drops and swings at random.
func NewPilot(seed uint64) func(*client.Client, *core.View) schema.Input {
	dice := rand.New(rand.NewPCG(seed, 0))
	goal, swinging := 0.0, 0
	return func(_ *client.Client, view *core.View) schema.Input {
		if dice.IntN(100) == 0 {
			goal = -14 + 26*dice.Float64()
		}
		swinging--
		if dice.IntN(150) == 0 {
			swinging = 80
		}
		in := Input{Jump: dice.IntN(40) == 0, Drop: dice.IntN(100) == 0, Rope: swinging > 0}
		me, _ := Fighters.Read(view.Item(Fighters.ID(view.Status.Seat)))
		if way := goal - me.At().X; math.Abs(way) > 0.6 {
			in.GoX = int32(math.Copysign(1, way))
		}
		return Def.Pack(in)
	}
}
