// Package brawltest is a small side-view game for tests, with a lift, a see-saw, a chain, crates, one-way platforms,
// ropes and weapons. Y points down.
package brawltest

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Fighter is a player's avatar.
type Fighter struct {
	typed.Particle
	GoX  int32 `net:"min=-1,max=1"`
	Left typed.Flag

	Swing  int32 `net:"max=24,timer"`
	Stun   int32 `net:"max=15,timer"`
	Wounds int32 `net:"max=999"`
}

// Thing is any other body.
type Thing struct{ typed.Body }

// Input is what a player does.
type Input struct {
	GoX        int32 `net:"min=-1,max=1"`
	Jump, Drop bool  `net:"pulse"`
	Rope       bool  `net:"sticky"` // so that an outage does not let go of it
	Attack     bool  `net:"trigger"`
	Weapon     int32 `net:"max=4"`
}

// Sizes, in metres.
const (
	FighterWidth  = 0.8
	FighterHeight = 1.4
	LiftWidth     = 4.0
	LiftHeight    = 0.5
	FloorY        = 4.0
)

// The game's declarations.
var (
	Def = typed.New[Input]("brawltest/1")

	Fighters = typed.Kind[Fighter](Def, "fighter", schema.Avatar,
		typed.Solid(physics.Def{Shape: physics.Box(FighterWidth, FighterHeight), Mass: 1, Upright: true}))
	Lifts = typed.Kind[Thing](Def, "lift", schema.Prop, typed.Count(1),
		typed.Solid(physics.Def{Shape: physics.Box(LiftWidth, LiftHeight), Kinematic: true}))
	Seesaws = typed.Kind[Thing](Def, "seesaw", schema.Prop, typed.Count(1),
		typed.Solid(physics.Def{Shape: physics.Box(6, 0.3), Mass: 6, SpinDamping: 2, Friction: 0.8}))
	Links = typed.Kind[Thing](Def, "link", schema.Prop, typed.Count(5),
		typed.Solid(physics.Def{Shape: physics.Box(0.2, 1), Mass: 0.5, Damping: 0.5}))
	Crates = typed.Kind[Thing](Def, "crate", schema.Prop, typed.Count(400),
		typed.Solid(physics.Def{Shape: physics.Box(1, 1), Mass: 1, Friction: 0.6}))

	Hinges = typed.Kind[typed.Joint](Def, "hinge", schema.Abstract, typed.Count(64))
	Ropes  = typed.Kind[typed.Joint](Def, "rope", schema.Abstract, typed.PerSeat(1))
)

// Walls are those of the level: a floor of tiles with a pit at x = 3 to 11, two platforms, and a box around them.
func Walls() []physics.Wall {
	block := func(x, y, width, height float64) physics.Wall {
		return physics.Wall{Shape: physics.Box(width, height), Pose: physics.Pose{At: physics.Vec{X: x, Y: y}}}
	}
	walls := []physics.Wall{block(13, 5, 4, 2), block(0, -8.5, 30, 1), block(-15.5, -1.5, 1, 15), block(15.5, -1.5, 1, 15)}
	for x := -14.0; x < 3; x += 2 {
		walls = append(walls, block(x, 5, 2, 2))
	}
	for _, platform := range []physics.Wall{block(-3.5, 1.6, 5, 0.2), block(-0.5, -0.9, 5, 0.2)} {
		platform.OneWay = true
		walls = append(walls, platform)
	}
	return walls
}

// NewGame returns the game.
func NewGame() *core.Game {
	return Def.Game(core.Game{Reach: 1.6, Speed: 14, NewModel: func([]byte) (core.Model, error) {
		world, err := Def.World(physics.Config{Gravity: physics.Vec{Y: 30}, Walls: Walls()})
		return Model{world}, err
	}})
}

// LiftAt returns where the lift is after a tick.
func LiftAt(tick schema.Tick) physics.Vec {
	return physics.Vec{X: 7 + 1.9*math.Sin(float64(tick)/40), Y: 1.5 + 2*math.Sin(float64(tick)/55)}
}

// Model is the shared step.
type Model struct{ *rigid.World }

// Move implements [core.Model].
func (m Model) Move(step *core.Step) {
	for e := range Lifts.All(step.State) {
		m.MoveTo(e, physics.Pose{At: LiftAt(step.State.Tick)})
	}
	m.Step(step, m.drive)
}

func (m Model) drive(step *core.Step, e *schema.Entity) physics.Vec {
	const runSpeed, jumpSpeed, groundGrip, airGrip = 7.0, 14.0, 1.2, 0.35
	f := Fighters.Of(e)
	if f == nil {
		return physics.Vec{}
	}
	in, known := Def.Input(step, e.Owner)
	if known {
		f.GoX = in.GoX
		if in.GoX != 0 {
			f.Left = typed.FlagOf(in.GoX < 0)
		}
		m.holdRope(step, e, in.Rope)
	}
	attack(step, e.Owner, f, in)
	if f.Stun > 0 {
		return physics.Vec{}
	}
	if in.Drop {
		m.DropThrough(step, e)
	}
	ground, grounded := m.Ground(step, e)
	velocity, grip := f.Velocity(), 0.0
	if grounded {
		grip = groundGrip
	} else if f.GoX != 0 {
		grip = airGrip
	}
	wanted := ground.Velocity.X + runSpeed*float64(f.GoX)
	velocity.X += min(max(wanted-velocity.X, -grip), grip)
	if grounded && in.Jump {
		velocity.Y = -jumpSpeed
	}
	f.SetVelocity(velocity)
	return physics.Vec{}
}

// holdRope throws a rope up and ahead when the key goes down, and lets go of it when the key comes up.
func (m Model) holdRope(step *core.Step, e *schema.Entity, held bool) {
	if !held {
		step.Remove(Ropes.ID(e.Owner))
		return
	}
	if Ropes.For(step.State, e.Owner) != nil {
		return
	}
	way := physics.Vec{X: 6, Y: -12}
	if Fighters.Of(e).Left.On() {
		way.X = -way.X
	}
	hook, caught, ok := m.RayFrom(step, e, way)
	if !ok {
		return
	}
	length := max(0.8*hook.Dist(rigid.At(e)), 1)
	_, err := Ropes.Join(step, e.Owner, typed.Rope{Body: e.ID, To: caught, Hook: hook, Length: length})
	if err != nil {
		panic(err)
	}
}
