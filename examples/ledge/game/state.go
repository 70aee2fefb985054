// Package game is ledge without a window: its state, its shared step, its rules and its bot. Fighters knock each other off
// two towers with swords, and fly further the more damage they have taken. Lengths are in metres, and Y points up.
package game

import (
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// TickRate is the number of ticks in a second.
const TickRate = 60

// Fighter is a player.
type Fighter struct {
	typed.Particle
	GoX        int32 `net:"min=-1,max=1"`
	FacesLeft  typed.Flag
	Rising     typed.Flag // in a jump that letting go of the key would cut short
	HasAirJump typed.Flag
	Away       typed.Flag
	Damage     int32      `net:"max=999"`
	Score      int32      `net:"max=99"`
	StruckBy   typed.Seat // who scores if the fighter falls while Blame lasts

	// These count ticks down to zero.
	Grace    int32 `net:"max=7"`        // the fighter may still jump as if from the ground
	JumpWish int32 `net:"max=7,timer"`  // a jump that was asked for too early is remembered
	Regrab   int32 `net:"max=31,timer"` // a rope cannot be grabbed again
	Recover  int32 `net:"max=31,timer"` // the sword cannot be swung again
	Stun     int32 `net:"max=63,timer"`
	Shield   int32 `net:"max=255,timer"`
	Blame    int32 `net:"max=511,timer"`
	Novice   int32 `net:"max=2047,timer"` // the player is shown their keys; it starts to count at their first move
}

// Thing is a body with no state but its motion.
type Thing struct{ typed.Body }

// Heart mends all the damage of whoever takes it.
type Heart struct {
	typed.Point
	Wait int32 `net:"max=1023,timer"` // ticks until it is there
}

// Round is how far the match has come.
type Round struct {
	Number int32 `net:"max=9999"`
	Left   int32 `net:"max=16383,timer"` // ticks of play, or of the results
	Over   typed.Flag
	Winner typed.Seat // zero for a draw
}

// Input is one tick's controls.
type Input struct {
	GoX      int32 `net:"min=-1,max=1"`
	Jump     bool  `net:"pulse"`
	HoldJump bool
	Drop     bool
	Swing    bool `net:"trigger"`
	// Letting go of a rope has a control of its own. During an outage, and after a restart, the server has an input of
	// zeros for the player, and that must not drop them.
	Grab, LetGo bool
}

// Swing is the event of a sword being swung.
type Swing struct{ Leftward bool }

// Leap is the event of a jump.
type Leap struct {
	From  physics.Vec `net:"max=64,step=0.05"`
	InAir bool
}

// Blow is the event of a sword meeting a fighter or a crate, which is its subject.
type Blow struct {
	At       physics.Vec `net:"max=64,step=0.05"`
	Velocity physics.Vec `net:"max=20,step=0.1"` // with which the victim leaves; zero if a shield took the blow
}

// Fall is the event of a fighter leaving the stage.
type Fall struct {
	At         physics.Vec `net:"max=64,step=0.05"`
	Scorer     int32       `net:"max=63"` // a seat, or zero if nobody is to blame
	AfterRound bool        // the round was over, so it does not count
}

// Mend is the event of a fighter taking the heart.
type Mend struct {
	Damage int32 `net:"max=999"`
}

// The declarations, through which the state, the input and the events are read and written.
var (
	Def = typed.New[Input]("ledge/1")

	Fighters = typed.Kind[Fighter](Def, "fighter", schema.Avatar, typed.Solid(fighterBody))
	Lifts    = typed.Kind[Thing](Def, "lift", schema.Prop, typed.Count(1), typed.Solid(liftBody))
	Seesaws  = typed.Kind[Thing](Def, "seesaw", schema.Prop, typed.Count(1), typed.Solid(seesawBody))
	Crates   = typed.Kind[Thing](Def, "crate", schema.Prop, typed.Count(len(crateHomes)), typed.Solid(crateBody))
	Handles  = typed.Kind[Thing](Def, "handle", schema.Prop, typed.Count(len(Hooks)), typed.Solid(handleBody))
	Hearts   = typed.Kind[Heart](Def, "heart", schema.Scenery, typed.Count(1))
	Rounds   = typed.Kind[Round](Def, "round", schema.Abstract, typed.Count(1))

	Hinges = typed.Kind[typed.Joint](Def, "hinge", schema.Abstract, typed.Count(1))
	Ropes  = typed.Kind[typed.Joint](Def, "rope", schema.Abstract, typed.Count(len(Hooks)))
	Grips  = typed.Kind[typed.Joint](Def, "grip", schema.Abstract, typed.PerSeat(1))

	entering   = typed.Refusal(Def, "entering", "a new life had only just begun")
	recovering = typed.Refusal(Def, "recovering", "it was too soon after the last swing")

	Swings = typed.Event[Swing](Def)
	Leaps  = typed.Event[Leap](Def)
	Blows  = typed.Event[Blow](Def)
	Falls  = typed.Event[Fall](Def)
	Mends  = typed.Event[Mend](Def)
)
