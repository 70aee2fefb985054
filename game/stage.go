package game

import (
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// These methods stage a scene, for a demonstration or a test. Like all of Rules they belong to the room's goroutine.

// Place starts a new life for a seat at a point, at rest, whole, fully armed and open to fire. It does nothing for an
// empty seat.
func (r *Rules) Place(seat schema.Seat, at physics.Vec) {
	p := r.player(seat)
	if p == nil {
		return
	}
	r.play.losesBody(r.arena, p, nil)
	p.life++
	body := PlayerState{sliding: slidingAt(at), Health: MaxHealth, Ammo: MaxAmmo}
	r.state.Put(PlayerKind.Make(PlayerKind.ID(seat), seat, p.life, body))
}

// Arm gives a living player one of the weapons that are picked up, as a rack does.
func (r *Rules) Arm(seat schema.Seat, w *Weapon) {
	if player := r.state.Find(PlayerKind.ID(seat)); player != nil && w.replaces != nil {
		hand{player}.take(w)
	}
}

// Shove moves a living player by a distance, and adds to their velocity.
func (r *Rules) Shove(seat schema.Seat, by, velocity physics.Vec) {
	e := r.state.Find(PlayerKind.ID(seat))
	if body := PlayerKind.Of(e); body != nil {
		body.SetAt(body.At().Add(by))
		r.world.bodies.Push(e, velocity.Scale(playerDef.Mass))
	}
}

// Kill has one seat kill another's living player, with all that follows from that.
func (r *Rules) Kill(victim, killer schema.Seat) {
	if r.body(victim) != nil && r.player(killer) != nil {
		r.combat.kill(victim, killer, mainWeapon())
	}
}

// SetGate opens or shuts one of the level's gates.
func (r *Rules) SetGate(gate int, open bool) {
	if gate >= 0 && gate < len(r.world.Level.Gates) {
		gateKind.Get(r.state, gateKind.IDAt(gate)).Open = typed.FlagOf(open)
	}
}

// Roll puts the football, if there is one, at a point with a velocity. That ends a kick-off.
func (r *Rules) Roll(at, velocity physics.Vec) {
	e := r.state.Find(idFootball)
	if ball := footballKind.Of(e); ball != nil {
		*ball = footballState{rolling: rollingAt(physics.Pose{At: at})}
		ball.SetVelocity(velocity)
		e.Life++
	}
}
