package game

import (
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// errand is what a bot has set out to do.
type errand int

const (
	fight errand = iota
	rideLift
	swingOnRope
)

// bot plays from the view that a person would have. It can be beaten because it looks for its foe only a few times a
// second, and takes a moment to swing.
type bot struct {
	dice   *rand.Rand
	view   *netcode.View
	me     Fighter
	foe    Fighter // as last looked at
	hasFoe bool
	errand errand

	// These count ticks down to zero.
	nextLook, nextErrand, windUp int32
}

func newBot(seed uint64) host.Bot {
	b := &bot{dice: rand.New(rand.NewPCG(seed, 0))}
	return func(view *netcode.View, _ func(netcode.Request)) schema.Input { return Def.Pack(b.play(view)) }
}

func (b *bot) play(view *netcode.View) Input {
	seat := view.Status.Seat
	me, alive := Fighters.Read(view.Item(Fighters.ID(seat)))
	if !alive || me.Entering() {
		return Input{}
	}
	b.view = view
	b.me = me
	countDown(&b.nextLook, &b.nextErrand)
	if b.nextLook == 0 {
		b.lookForFoe()
	}
	if b.nextErrand == 0 {
		b.chooseErrand()
	}

	var in Input
	switch {
	case view.Item(Grips.ID(seat)) != nil:
		in = b.swingAndLeap()
	case b.isOverTheVoid():
		in = b.climbBack()
	case b.errand == rideLift:
		in = b.rideToNest()
	case b.errand == swingOnRope:
		in = b.reachRope()
	default:
		in = b.chase()
	}
	in.HoldJump = true
	in.LetGo = !in.Grab
	b.attack(&in)
	return in
}

// lookForFoe notes the nearest fighter who can be hurt. It leaves a newcomer alone until they have moved.
func (b *bot) lookForFoe() {
	b.nextLook = 6 + b.dice.Int32N(10)
	b.hasFoe = false
	for it, other := range Fighters.Drawn(b.view.Items) {
		if it.Owner == b.view.Status.Seat || other.Shield > 0 || other.Away.On() || !other.HasMoved() {
			continue
		}
		if !b.hasFoe || b.me.At().Dist(other.At()) < b.me.At().Dist(b.foe.At()) {
			b.foe = other
			b.hasFoe = true
		}
	}
}

func (b *bot) chooseErrand() {
	heart, _ := Hearts.Read(b.view.Item(Hearts.IDAt(0)))
	wantsHeart := heart.Wait == 0 && b.me.Damage > 2*blowDamage && b.dice.IntN(3) == 0
	foeIsUpThere := b.hasFoe && b.foe.Standing() && (b.foe.At().Y > nest.Top || b.foe.At().X > nest.Right)
	switch {
	case b.me.At().Y < nest.Top && (wantsHeart || foeIsUpThere):
		b.errand = rideLift
		b.nextErrand = 14 * TickRate
	case b.dice.IntN(8) == 0:
		b.errand = swingOnRope
		b.nextErrand = 4 * TickRate
	default:
		b.errand = fight
		b.nextErrand = 2*TickRate + b.dice.Int32N(2*TickRate)
	}
}

// chase goes after the foe as far as the edge of the stage, and stops a sword's length away.
// It takes a fight that is near a newcomer to the other tower.
func (b *bot) chase() Input {
	newcomer, near := b.nearNewcomer()
	if near {
		return b.walkTo(physics.Vec{X: math.Copysign(Towers[1].Left+1, -newcomer.X)}, 1)
	}
	if !b.hasFoe {
		return b.walkTo(physics.Vec{X: Towers[0].Right - 2}, 1)
	}
	goal := b.foe.Feet()
	goal.X = min(max(goal.X, Towers[0].Left+1), Towers[1].Right-1)
	return b.walkTo(goal, 0.6*SwordReach)
}

// attack turns to the foe and swings, once they have seemed to be in reach for a moment.
func (b *bot) attack(in *Input) {
	to := b.foe.At().Sub(b.me.At())
	if !b.hasFoe || to.Len() > SwordReach+0.6 || b.me.Recover > 0 || b.me.Stun > 0 {
		b.windUp = 14 + b.dice.Int32N(28)
		return
	}
	countDown(&b.windUp)
	_, nearNewcomer := b.nearNewcomer()
	if b.windUp == 0 && !nearNewcomer {
		in.Swing = true
		in.GoX = direction(to.X, 0)
	}
}

// nearNewcomer returns the place of somebody who has yet to move, if a swing could catch them.
func (b *bot) nearNewcomer() (at physics.Vec, near bool) {
	const margin = 1.5 // metres, for the size of a body and for the bot's own motion
	for _, other := range Fighters.Drawn(b.view.Items) {
		if !other.HasMoved() && b.me.At().Dist(other.At()) < SwordReach+margin {
			return other.At(), true
		}
	}
	return physics.Vec{}, false
}

// direction returns the sign of an offset, or zero if that is within a slack.
func direction(offset, slack float64) int32 {
	switch {
	case offset > slack:
		return 1
	case offset < -slack:
		return -1
	}
	return 0
}
