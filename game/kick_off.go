package game

import (
	"slices"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file protects a kick-off. All of it is in the shared step, but for the choice of the side.

// CentreCircle is the radius of the circle around the kick-off that the other side may not enter, in metres.
const CentreCircle = 3.0

// RefusedKickOff is why a weapon does nothing while the other side has yet to kick off.
const RefusedKickOff = "the other side has the kick-off"

const (
	// protectedTicks is how long a side has to play the ball, once the countdown is over.
	protectedTicks = 5 * TickRate
	// openingTicks is for how long the circle stays shut after that, so that everyone hears in time that it is about to open.
	openingTicks = TickRate / 4
)

// awaitsKickOff reports whether the ball has yet to be played by the side whose turn it is.
func (b *footballState) awaitsKickOff() bool { return b.Protected > openingTicks }

// open lets the other side in, after a moment.
func (b *footballState) open() { b.Protected = min(b.Protected, openingTicks) }

// excludes reports whether a seat is of the side that is kept out of the circle.
func (b *footballState) excludes(state *schema.State, seat schema.Seat) bool {
	score := scoreKind.For(state, seat)
	return b.Protected > 0 && score != nil && score.Team != b.KickOff
}

// mustWait reports whether a player may use no weapon, because the other side has yet to kick off.
func mustWait(step *netcode.Step, player *schema.Entity) bool {
	ball := footballKind.Get(step.State, idFootball)
	if ball == nil || !ball.awaitsKickOff() || !ball.excludes(step.State, player.Owner) {
		return false
	}
	step.Touch(player.ID, idFootball)
	return true
}

// guardKickOff runs in each shared step, after the players' inputs and before the bodies move.
func (w *World) guardKickOff(step *netcode.Step) {
	ball := footballKind.Get(step.State, idFootball)
	if ball == nil || ball.Protected == 0 {
		return
	}
	ball.Protected--
	if ball.Velocity() != (physics.Vec{}) {
		ball.open()
	}
	if ball.Protected == 0 {
		ball.KickOff = NoTeam
		return
	}
	for player := range PlayerKind.All(step.State) {
		if ball.excludes(step.State, player.Owner) {
			w.keepOut(step, player)
		}
	}
}

// keepOut takes from a player the speed that would carry them into the circle. One who is in it is eased out.
func (w *World) keepOut(step *netcode.Step, player *schema.Entity) {
	const easingSpeed = 6.0 // metres a second
	body := PlayerKind.Of(player)
	away := body.At().Sub(w.Level.KickOff())
	outward := away.Unit()
	least := min((CentreCircle+level.PlayerRadius-away.Len())*TickRate, easingSpeed)
	coming := body.Velocity().Add(headings[body.Move].Scale(thrust / TickRate)).Dot(outward)
	if coming < least {
		w.bodies.Push(player, outward.Scale((least-coming)*playerDef.Mass))
		step.Touch(player.ID, idFootball)
	}
}

// protectKickOff gives the ball to a side. Without one, the sides take turns from round to round.
func protectKickOff(a *arena, side Team) {
	if side != Orange && side != Blue {
		side = Orange
		if a.round().Number%2 == 0 {
			side = Blue
		}
	}
	ball := footballKind.Get(a.state, idFootball)
	ball.KickOff = side
	ball.Protected = protectedTicks + openingTicks
}

// waiveKickOff ends the protection if the side has nobody there to play the ball.
func waiveKickOff(a *arena) {
	ball := footballKind.Get(a.state, idFootball)
	if !slices.ContainsFunc(a.players, func(p *player) bool { return p.team == ball.KickOff && !p.away }) {
		ball.open()
	}
}
