package game

import (
	"cmp"
	"math"

	"github.com/hindsight/hindsight/physics"
)

// This file has how a bot gets about.

// walkTo heads for a place to stand, until that is within a slack. It climbs and drops through platforms, and hops over
// crates and the ends of the see-saw.
func (b *bot) walkTo(goal physics.Vec, slack float64) Input {
	feet := b.me.Feet()
	to := goal.Sub(feet)
	in := Input{GoX: direction(to.X, slack)}
	climbs := to.Y > 1.5 && math.Abs(to.X) < 4
	if !b.me.Standing() {
		in.Jump = climbs && b.me.Velocity().Y < 0 && b.me.HasAirJump.On()
		return in
	}
	blocked := math.Abs(b.me.Velocity().X) < runSpeed/2 && b.dice.IntN(12) == 0
	atSeesawEnd := feet.Y < 1.5 && math.Abs(math.Abs(feet.X)-SeesawWidth/2) < 0.7
	in.Jump = climbs && b.dice.IntN(6) == 0 || in.GoX != 0 && (blocked || atSeesawEnd)
	in.Drop = to.Y < -1.5 && feet.Y > 2
	return in
}

// lift returns the lift's deck.
func (b *bot) lift() Ledge {
	lift, _ := Lifts.Read(b.view.Item(Lifts.IDAt(0)))
	return Ledge{LiftX - LiftWidth/2, LiftX + LiftWidth/2, lift.At().Y + PlankThickness/2}
}

// isUnder reports whether feet could come down on the ledge with a little steering.
func (l Ledge) isUnder(feet physics.Vec) bool {
	const steering = 0.5
	return feet.X > l.Left-steering && feet.X < l.Right+steering && feet.Y > l.Top-0.3
}

func (b *bot) isOverTheVoid() bool {
	stage := Ledge{Towers[0].Left, Towers[1].Right, Towers[0].Top}
	return !b.me.Standing() && !stage.isUnder(b.me.Feet()) && !b.lift().isUnder(b.me.Feet())
}

// climbBack makes for the nearer tower, saves the air jump until it is needed, and grabs any rope on the way.
func (b *bot) climbBack() Input {
	feet := b.me.Feet()
	tower := Towers[0]
	if feet.X > 0 {
		tower = Towers[1]
	}
	return Input{
		GoX:  direction((tower.Left+tower.Right)/2-feet.X, 0),
		Jump: feet.Y < tower.Top+0.5 && b.me.Velocity().Y < 0,
		Grab: true,
	}
}

// rideToNest waits at the edge for the lift, rides it up, and steps off to where the heart is.
func (b *bot) rideToNest() Input {
	feet := b.me.Feet()
	lift := b.lift()
	stop := physics.Vec{X: Towers[1].Right - 0.8}
	switch {
	case b.me.At().Dist(heartHome) < heartReach/2:
		b.nextErrand = 0
		return Input{}
	case feet.Y > nest.Top-1:
		in := b.walkTo(heartHome, 0.2)
		in.Jump = b.me.Standing() && feet.X > nest.Right
		return in
	case lift.isUnder(feet):
		return Input{GoX: direction(LiftX-feet.X, 0.6)}
	case feet.X > stop.X-1 && lift.Top < feet.Y+1:
		return Input{GoX: 1, Jump: b.me.Standing()}
	}
	return b.walkTo(stop, 0.4)
}

// reachRope jumps for the rope over the see-saw.
func (b *bot) reachRope() Input {
	handle, _ := Handles.Read(b.view.Item(Handles.IDAt(1)))
	in := b.walkTo(handle.At(), 0.4)
	in.Grab = true
	return in
}

// swingAndLeap pumps a rope, and jumps off it on an upswing that leads to the stage.
func (b *bot) swingAndLeap() Input {
	at := b.me.At()
	speed := b.me.Velocity().X
	hook := Hooks[1]
	if at.Dist(Hooks[0]) < at.Dist(hook) {
		hook = Hooks[0]
	}
	out := at.X - hook.X
	in := Input{GoX: cmp.Or(direction(speed, 0), 1), Grab: true}
	upswing := math.Abs(out) > 2.5 && out*speed > 0
	if upswing && at.X > Hooks[0].X || b.me.Standing() {
		in.Jump = true
		b.nextErrand = 0
	}
	return in
}
