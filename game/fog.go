package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// A client draws itself ahead of its newest snapshot, so the server must send whoever it could touch or see from
// wherever it may have got to by then.
const (
	horizon = 0.25 // seconds: enough for a round trip of 150 ms
	// With damping, a speed carries a player this many seconds' worth within the horizon: (1 - e^-dh) / d.
	horizonCarry = 0.19
	// And thrust carries them this far: thrust * (horizon - horizonCarry) / d.
	horizonThrust = thrust * (horizon - horizonCarry) / playerDamping

	// sightMargin is added to a target's radius. It is less than any wall is thick.
	sightMargin = 0.4
	// lingerTicks keeps a player at the edge of sight from flickering, and spares most of the rays.
	lingerTicks = 12
)

// Sees implements netcode.Rules.
func (r *Rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	return e.Kind != kindPlayer || !r.options.Fog || e.Fields[fRevealed] > 0 || r.player(seat).shownUntil[e.Owner] > r.state.Tick
}

// leeway returns how far a player can stray from their course within the horizon.
func leeway(body *schema.Entity) float64 {
	if float64(body.Fields[fDashWait]) > horizon*TickRate {
		return horizonThrust
	}
	return horizonThrust + dashSpeed*horizonCarry
}

func course(body *schema.Entity) physics.Vec {
	return position(body).Add(motion(body).Velocity().Scale(horizonCarry))
}

// look works out who is shown to whom.
func (r *Rules) look() {
	if !r.options.Fog {
		return
	}
	gates, now := r.gates(), r.state.Tick
	for _, p := range r.players {
		viewer := r.body(p.seat)
		for _, other := range r.players {
			target := r.body(other.seat)
			if target == nil {
				p.shownUntil[other.seat] = 0 // the next life starts somewhere else
			} else if other != p && p.shownUntil[other.seat] <= now+lingerTicks/2 && r.mayMeet(p.eye, viewer, target, gates) {
				p.shownUntil[other.seat] = now + lingerTicks
			}
		}
	}
}

// mayMeet reports whether a viewer, who is nil if dead, could touch or see a target within the horizon.
func (r *Rules) mayMeet(eye physics.Vec, viewer, target *schema.Entity, gates Gates) bool {
	at := position(target)
	sees := func(from physics.Vec) bool { return r.world.InSight(from, at, level.PlayerRadius+sightMargin, gates) }
	if viewer == nil {
		return sees(eye)
	}
	// One runs a straight course relative to the other, and each can leave theirs by their leeway.
	closest := physics.Vec{}.DistToSegment(at.Sub(eye), course(target).Sub(course(viewer)))
	if closest <= 2*level.PlayerRadius+leeway(viewer)+leeway(target) || sees(eye) {
		return true
	}
	ahead, toward := course(viewer), at.Sub(eye).Unit().Scale(leeway(viewer))
	// A narrow gap between two walls can fall between any fixed rays, so these sweep along their ways as ticks pass.
	sweep := [...]float64{0.95, 0.45, 0.95, 0.7, 0.95, 0.2}[r.state.Tick%6]
	for _, stray := range [...]physics.Vec{{}, toward.Perp(), toward.Perp().Scale(-1), toward.Rotate(0.8), toward.Rotate(-0.8)} {
		goal := ahead.Add(stray)
		if sees(eye.Lerp(goal, sweep*r.world.Reach(eye, goal, gates))) {
			return true
		}
	}
	return false
}
