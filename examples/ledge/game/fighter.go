package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Speeds, in metres a second.
const (
	runSpeed     = 8.0
	jumpSpeed    = 14.2 // which clears 3.2 m
	airJumpSpeed = 12.5
	hopSpeed     = 5.5 // what is left of a jump once its key is let go
)

// The most that a fighter's speed changes in a tick.
const (
	groundGrip = 1.5
	airGrip    = 0.65
	skidGrip   = 0.4  // on the ground, stunned
	tumbleGrip = 0.05 // in the air, stunned
)

// Times, in ticks.
const (
	graceTicks    = 7
	jumpWishTicks = 7
	enterTicks    = 50  // of floating, at the start of a life
	shieldTicks   = 160 // from the start of a life
	noviceTicks   = 20 * TickRate
)

// HasMoved reports whether the fighter's player has pressed anything since they joined.
func (f *Fighter) HasMoved() bool { return f.Novice < noviceTicks }

// Entering reports whether the fighter still floats where it came in.
func (f *Fighter) Entering() bool { return f.Shield > shieldTicks-enterTicks }

// Standing reports whether the fighter is on the ground.
func (f *Fighter) Standing() bool { return f.Grace == graceTicks }

// Feet returns the middle of the fighter's underside.
func (f *Fighter) Feet() physics.Vec { return f.At().Sub(physics.Vec{Y: FighterHeight / 2}) }

// Facing returns -1 for left and 1 for right.
func (f *Fighter) Facing() float64 {
	if f.FacesLeft.On() {
		return -1
	}
	return 1
}

func (f *Fighter) turn(goX int32) {
	f.GoX = goX
	if goX != 0 {
		f.FacesLeft = typed.FlagOf(goX < 0)
	}
}

// run brings the fighter toward the speed that its player asks for, over ground that may be moving.
func (f *Fighter) run(grounded bool, groundSpeed float64) {
	velocity := f.Velocity()
	wanted := groundSpeed + runSpeed*float64(f.GoX)
	grip := airGrip
	switch {
	case f.Stun > 0 && grounded:
		wanted = groundSpeed
		grip = skidGrip
	case f.Stun > 0:
		grip = tumbleGrip
	case grounded:
		grip = groundGrip
	case velocity.X*float64(f.GoX) > runSpeed:
		return // the speed of a leap from a rope is kept
	}
	velocity.X += min(max(wanted-velocity.X, -grip), grip)
	f.SetVelocity(velocity)
}

// jump starts a jump, or cuts one short. The key may come a moment after leaving an edge, or a moment before landing.
func jump(step *netcode.Step, e *schema.Entity, in Input) {
	f := Fighters.Of(e)
	if in.Jump {
		f.JumpWish = jumpWishTicks
	}
	velocity := f.Velocity()
	canJump := f.Stun == 0 && (f.Grace > 0 || f.HasAirJump.On())
	switch {
	case f.JumpWish > 0 && canJump:
		inAir := f.Grace == 0
		speed := jumpSpeed
		if inAir {
			speed = airJumpSpeed
			f.HasAirJump = typed.FlagOf(false)
		}
		velocity.Y = max(velocity.Y, speed)
		f.Grace = 0
		f.JumpWish = 0
		f.Rising = typed.FlagOf(true)
		Leaps.Emit(step, netcode.Event{Seat: e.Owner}, Leap{From: f.Feet(), InAir: inAir})
	case f.Rising.On() && (!in.HoldJump || velocity.Y <= 0):
		velocity.Y = min(velocity.Y, hopSpeed)
		f.Rising = typed.FlagOf(false)
	}
	f.SetVelocity(velocity)
}
