package game

import (
	"fmt"
	"math"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Input is what a player intends for one tick. It is all that a client may say about the world.
type Input struct {
	Move physics.Vec // only its direction counts, to the nearest of 16
	Aim  float64     // radians
	Dash bool
	Fire bool    // the main weapon
	Use  *Weapon // another weapon, or nil; it comes before Fire
	// Target is the point that a weapon is aimed at. If the shooter's own position was mispredicted, a point is still on
	// the target where an angle would not be.
	Target physics.Vec
}

const (
	directions = 16
	aimSteps   = 1024
)

// controls are the start of an input as netcode carries it. The target and each weapon's trigger follow.
type controls struct {
	Move int32 `net:"max=16"` // one of the directions, from 1; zero is none
	Aim  int32 `net:"max=1023,sticky,unhurried"`
	Dash bool  `net:"pulse"`
}

var targetControl *typed.AddedControl[physics.Vec]

func declareTarget(def *definition) {
	const unit, margin = 1.0 / 128, 68.0 // metres
	options := fmt.Sprintf("min=%g,max=%g,step=%g,pulse", -margin, level.MaxSide+margin-unit, unit)
	targetControl = typed.Control[physics.Vec](def, "target", options)
}

// Pack returns the input as netcode carries it.
func (in Input) Pack() schema.Input {
	c := controls{Aim: steps(in.Aim, aimSteps), Dash: in.Dash}
	if in.Move.Unit() != (physics.Vec{}) {
		c.Move = 1 + steps(in.Move.Angle(), directions)
	}
	packed := declared.Pack(c)
	weapon := in.Use
	if weapon == nil && in.Fire {
		weapon = mainWeapon()
	}
	if weapon != nil {
		weapon.trigger.Set(&packed, true)
		targetControl.Set(&packed, in.Target)
	}
	return packed
}

// command is an input as the step and the rules read it.
type command struct {
	controls
	weapon *Weapon // whose trigger it pulls, or nil
	target physics.Vec
}

func unpack(packed schema.Input) command {
	return command{controls: declared.Unpack(packed), weapon: WeaponUsed(packed), target: targetControl.Get(packed)}
}

// heading returns the direction of a shot from a point: at its target, unless that is under the shooter.
func (c command) heading(from physics.Vec) physics.Vec {
	to := c.target.Sub(from)
	if to.Len() < level.PlayerRadius/2 {
		return aimHeading(c.Aim)
	}
	return to.Unit()
}

// headingIn is heading from where a picture has a seat's player. It is zero if the picture lacks them.
func (c command) headingIn(items []netcode.Item, seat schema.Seat) physics.Vec {
	for i := range items {
		if it := &items[i]; it.Kind == PlayerKind.Index() && it.Owner == seat {
			return c.heading(physics.Vec(it.At()))
		}
	}
	return physics.Vec{}
}

// steps returns which of n directions, a power of two, lies nearest to an angle.
func steps(angle float64, n int32) int32 {
	return int32(math.Round(angle/(2*math.Pi)*float64(n))) & (n - 1)
}

// headings has the unit vector of each value of the move control, and zero for none.
var headings = func() (h [directions + 1]physics.Vec) {
	for i := range directions {
		h[i+1] = physics.Heading(2 * math.Pi * float64(i) / directions)
	}
	return h
}()

func aimAngle(aim int32) float64 { return 2 * math.Pi * float64(aim) / aimSteps }

func aimHeading(aim int32) physics.Vec { return physics.Heading(aimAngle(aim)) }
