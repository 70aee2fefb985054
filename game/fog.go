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

// fog is the part of the rules that hides players behind walls.
type fog struct {
	*arena
	on        bool // in this round
	viewers   [schema.MaxSeat + 1]*viewer
	teamSight [Blue + 1]sightings
	teamOf    [schema.MaxSeat + 1]Team // as of the last look; NoTeam in a mode without
	exposed   [schema.MaxSeat + 1]bool // by the mode, as of the last look
}

// sightings says until which tick each seat is shown.
type sightings [schema.MaxSeat + 1]schema.Tick

// viewer is what the fog remembers of a seat.
type viewer struct {
	shownUntil sightings
	covers     [schema.MaxSeat + 1][2][viewpoints]sightCover // what last hid each other seat
}

func (f *fog) join(p *player) { f.viewers[p.seat] = &viewer{} }

func (f *fog) leave(p *player) { f.viewers[p.seat] = nil }

// startRound forgets the walls of the last round.
func (f *fog) startRound(on bool) {
	f.on = on
	for _, p := range f.players {
		clear(f.viewers[p.seat].covers[:])
	}
}

// forget hides from a player all that they have been shown.
func (f *fog) forget(p *player) { f.viewers[p.seat].shownUntil = sightings{} }

// sees reports whether a seat is sent an entity. A team shares what any of it sees.
func (f *fog) sees(seat schema.Seat, e *schema.Entity) bool {
	body := PlayerKind.Of(e)
	if body == nil || !f.on || body.Revealed > 0 || f.exposed[e.Owner] {
		return true
	}
	if team := f.teamOf[seat]; team != NoTeam {
		return team == f.teamOf[e.Owner] || f.teamSight[team][e.Owner] > f.state.Tick
	}
	return f.viewers[seat].shownUntil[e.Owner] > f.state.Tick
}

// leeway returns how far a player can stray from their course within the horizon.
func leeway(player *schema.Entity) float64 {
	if float64(*dashWait.Of(player)) > horizon*TickRate {
		return horizonThrust
	}
	return horizonThrust + dashSpeed*horizonCarry
}

// lookout is what the fog needs to know of a player on one tick, worked out once for all the pairs that they are in.
type lookout struct {
	*player
	*viewer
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
func (f *fog) look() {
	if !f.on {
		return
	}
	gates, now := f.gates(), f.state.Tick
	lookouts := make([]lookout, 0, MaxPlayers)
	for _, p := range f.players {
		f.teamOf[p.seat] = f.score(p.seat).Team
		f.exposed[p.seat] = f.play.exposes(f.arena, p)
		lookouts = append(lookouts, f.lookoutOf(p, gates))
	}
	clear(f.teamSight[:])
	for i := range lookouts {
		viewer := &lookouts[i]
		team := f.teamOf[viewer.seat]
		for j := range lookouts {
			target := &lookouts[j]
			until := &viewer.shownUntil[target.seat]
			mates := team != NoTeam && team == f.teamOf[target.seat]
			if !target.alive || viewer.blind && !viewer.alive || mates {
				*until = 0 // the next life starts somewhere else
			} else if i != j && *until <= now+lingerTicks/2 && f.mayMeet(viewer, target, gates) {
				*until = now + lingerTicks
			}
			f.teamSight[team][target.seat] = max(f.teamSight[team][target.seat], *until)
		}
	}
}

func (f *fog) lookoutOf(p *player, gates Gates) lookout {
	l := lookout{player: p, viewer: f.viewers[p.seat]}
	e := f.state.Find(PlayerKind.ID(p.seat))
	if body := PlayerKind.Of(e); body != nil {
		l.alive = true
		l.course = body.At().Add(body.Velocity().Scale(horizonCarry))
		l.leeway = leeway(e) + hookLeeway(f.state, p.seat)
		l.ahead = f.viewpoint(p.eye, l.course, gates)
	}
	return l
}

// viewpoint returns a place on the way from an eye to a goal, short of any wall. A narrow gap between two walls can
// fall between any fixed rays, so it sweeps along that way as ticks pass.
func (f *fog) viewpoint(eye, goal physics.Vec, gates Gates) physics.Vec {
	sweep := sweeps[f.state.Tick%schema.Tick(len(sweeps))]
	return eye.Lerp(goal, sweep*f.world.Reach(eye, goal, gates))
}

// sweeps is the same on every other tick, so odd and even ticks each remember their own covers.
var sweeps = [...]float64{0.95, 0.45, 0.95, 0.7, 0.95, 0.2}

// mayMeet reports whether a viewer could touch or see a living target within the horizon.
func (f *fog) mayMeet(viewer, target *lookout, gates Gates) bool {
	eye, at := viewer.eye, target.eye
	covers := &viewer.covers[target.seat][f.state.Tick%2]
	sees := func(from physics.Vec, n int) bool {
		return f.world.inSight(from, at, level.PlayerRadius+sightMargin, gates, &covers[n])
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
		if sees(f.viewpoint(eye, goal, gates), 2+n) {
			return true
		}
	}
	return false
}
