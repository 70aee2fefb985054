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

// Sees implements netcode.Rules. A team shares what any of it sees.
func (r *Rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	if e.Kind != kindPlayer || !r.fog || e.Fields[fRevealed] > 0 {
		return true
	}
	if team := r.teamOf[seat]; team != NoTeam {
		return team == r.teamOf[e.Owner] || r.teamSight[team][e.Owner] > r.state.Tick
	}
	return r.player(seat).shownUntil[e.Owner] > r.state.Tick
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

// lookout is what the fog needs to know of a player on one tick, worked out once for all the pairs that they are in.
type lookout struct {
	*player
	alive  bool
	course physics.Vec // where they are heading, if alive
	leeway float64
	ahead  physics.Vec // where on that course they look from
}

// viewpoints is how many places a player looks from: where they are, on their course, and four off it.
const viewpoints = 6

// strays are the turns from the way to a target by which a viewer may leave their course.
var strays = [viewpoints - 2]physics.Vec{{Y: 1}, {Y: -1}, physics.Heading(0.8), physics.Heading(-0.8)}

// look works out who is shown to whom.
func (r *Rules) look() {
	if !r.fog {
		return
	}
	gates, now := r.gates(), r.state.Tick
	lookouts := make([]lookout, 0, MaxPlayers)
	for _, p := range r.players {
		l := lookout{player: p}
		r.teamOf[p.seat] = Team(r.score(p.seat).Fields[fTeam])
		if body := r.body(p.seat); body != nil {
			l.alive, l.course, l.leeway = true, course(body), leeway(body)
			l.ahead = r.viewpoint(p.eye, l.course, gates)
		}
		lookouts = append(lookouts, l)
	}
	clear(r.teamSight[:])
	for i := range lookouts {
		viewer := &lookouts[i]
		team := r.teamOf[viewer.seat]
		for j := range lookouts {
			target := &lookouts[j]
			until := &viewer.shownUntil[target.seat]
			if !target.alive || viewer.blind && !viewer.alive || team != NoTeam && team == r.teamOf[target.seat] {
				*until = 0 // the next life starts somewhere else
			} else if i != j && *until <= now+lingerTicks/2 && r.mayMeet(viewer, target, gates) {
				*until = now + lingerTicks
			}
			r.teamSight[team][target.seat] = max(r.teamSight[team][target.seat], *until)
		}
	}
}

// viewpoint returns a place on the way from an eye to a goal, short of any wall. A narrow gap between two walls can
// fall between any fixed rays, so it sweeps along that way as ticks pass.
func (r *Rules) viewpoint(eye, goal physics.Vec, gates Gates) physics.Vec {
	sweep := sweeps[r.state.Tick%schema.Tick(len(sweeps))]
	return eye.Lerp(goal, sweep*r.world.Reach(eye, goal, gates))
}

// sweeps is the same on every other tick, so odd and even ticks each remember their own covers.
var sweeps = [...]float64{0.95, 0.45, 0.95, 0.7, 0.95, 0.2}

// mayMeet reports whether a viewer could touch or see a living target within the horizon.
func (r *Rules) mayMeet(viewer, target *lookout, gates Gates) bool {
	eye, at, covers := viewer.eye, target.eye, &viewer.covers[target.seat][r.state.Tick%2]
	sees := func(from physics.Vec, n int) bool {
		return r.world.inSight(from, at, level.PlayerRadius+sightMargin, gates, &covers[n])
	}
	if !viewer.alive {
		return sees(eye, 0)
	}
	// One runs a straight course relative to the other, and each can leave theirs by their leeway.
	closest := physics.Vec{}.DistToSegment(at.Sub(eye), target.course.Sub(viewer.course))
	if closest <= 2*level.PlayerRadius+viewer.leeway+target.leeway || sees(eye, 0) || sees(viewer.ahead, 1) {
		return true
	}
	toward := at.Sub(eye).Unit().Scale(viewer.leeway)
	for n, turn := range strays {
		goal := viewer.course.Add(toward.Scale(turn.X)).Add(toward.Perp().Scale(turn.Y))
		if sees(r.viewpoint(eye, goal, gates), 2+n) {
			return true
		}
	}
	return false
}
