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

	// sightRadius is that of a target. It is more than a player's, by less than any wall is thick.
	sightRadius = level.PlayerRadius + 0.4
	// lingerTicks keeps a player at the edge of sight from flickering, and spares most of the rays.
	lingerTicks = 12
	// recheckTicks is how long before a player would be hidden again the fog starts to look for them.
	recheckTicks = lingerTicks / 2
	// coverTicks is how often the fog looks for a wall that hides more, while the one that it knows leaves rays to cast.
	coverTicks = 4
)

// fog is the part of the rules that hides players behind walls.
type fog struct {
	*arena
	on        bool // in this round
	viewers   [schema.MaxSeat + 1]*viewer
	teamSight [2]sightings
	teamOf    [schema.MaxSeat + 1]Team // as of the last look; NoTeam in a mode without
	exposed   [schema.MaxSeat + 1]bool // by the mode, as of the last look
}

// sightings says until which tick each seat is shown.
type sightings [schema.MaxSeat + 1]schema.Tick

// viewer is what the fog remembers of a seat.
type viewer struct {
	shownUntil sightings                 // unless the seat is in a team
	covers     [MaxPlayers]physics.Cover // what last hid each other player, by remainder of the seat
}

func (f *fog) join(p *player) { f.viewers[p.seat] = &viewer{} }

func (f *fog) leave(p *player) { f.viewers[p.seat] = nil }

// forget hides from a player all that they have seen themselves. What their team sees stays.
func (f *fog) forget(p *player) { f.viewers[p.seat].shownUntil = sightings{} }

// sees reports whether a seat is sent an entity. A team shares what any of it sees.
func (f *fog) sees(seat schema.Seat, e *schema.Entity) bool {
	body := PlayerKind.Of(e)
	if body == nil || !f.on || body.Revealed > 0 || f.exposed[e.Owner] {
		return true
	}
	return f.mates(seat, e.Owner) || f.sightingsOf(seat)[e.Owner] > f.state.Tick
}

func (f *fog) mates(one, other schema.Seat) bool {
	return f.teamOf[one] != NoTeam && f.teamOf[one] == f.teamOf[other]
}

// sightingsOf returns those of a seat's team, or else its own.
func (f *fog) sightingsOf(seat schema.Seat) *sightings {
	if team := f.teamOf[seat]; team != NoTeam {
		return &f.teamSight[team.index()]
	}
	return &f.viewers[seat].shownUntil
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
	seat   schema.Seat
	eye    physics.Vec
	alive  bool
	blind  bool
	shown  *sightings
	covers *[MaxPlayers]physics.Cover

	// If alive.
	revealed bool        // to all, for so long yet that nobody needs to look for them
	course   physics.Vec // where they are heading
	leeway   float64
}

// viewpoints is how many places a player looks from: where they are, on their course, and four off it.
const viewpoints = 6

// strays are the turns from the way to a target by which a viewer may leave their course.
var strays = [viewpoints - 2]physics.Vec{{Y: 1}, {Y: -1}, physics.Heading(0.8), physics.Heading(-0.8)}

// sweeps are the shares of the way to each goal from which a viewer looks, on one tick after another. A narrow gap between two
// walls could fall between any fixed rays.
var sweeps = [...]float64{0.95, 0.45, 0.95, 0.7, 0.95, 0.2}

// look works out who is shown to whom.
func (f *fog) look() {
	if !f.on {
		return
	}
	lookouts := make([]lookout, 0, MaxPlayers)
	for _, p := range f.players {
		f.teamOf[p.seat] = f.score(p.seat).Team
		f.exposed[p.seat] = f.play.exposes(f.arena, p)
		lookouts = append(lookouts, f.lookoutOf(p))
	}
	now := f.state.Tick
	search := search{world: f.world, gates: f.gates(), tick: now}
	for i := range lookouts {
		viewer := &lookouts[i]
		if viewer.blind {
			f.forget(f.players[i])
		}
		for j := range lookouts {
			target := &lookouts[j]
			until := &viewer.shown[target.seat]
			switch {
			case !target.alive:
				*until = 0 // the next life starts somewhere else
			case target.revealed || *until > now+recheckTicks || viewer.blind || i == j:
			case f.mates(viewer.seat, target.seat):
				*until = 0
			case search.mayMeet(viewer, target):
				*until = now + lingerTicks
			}
		}
	}
}

func (f *fog) lookoutOf(p *player) lookout {
	l := lookout{seat: p.seat, eye: p.eye, shown: f.sightingsOf(p.seat), covers: &f.viewers[p.seat].covers}
	e := f.state.Find(PlayerKind.ID(p.seat))
	body := PlayerKind.Of(e)
	if body == nil {
		l.blind = p.blind
		return l
	}
	l.alive = true
	l.revealed = body.Revealed > recheckTicks
	l.course = body.At().Add(body.Velocity().Scale(horizonCarry))
	l.leeway = leeway(e) + hookLeeway(f.state, p.seat)
	return l
}

// search looks for players on one tick.
type search struct {
	world *World
	gates Gates
	tick  schema.Tick
}

// mayMeet reports whether a viewer could touch or see a living target within the horizon.
func (s *search) mayMeet(viewer, target *lookout) bool {
	eye, at := viewer.eye, target.eye
	cover := &viewer.covers[target.seat%MaxPlayers]
	if !viewer.alive {
		return s.world.inSight(eye, at, sightRadius, s.gates, cover)
	}
	// One runs a straight course relative to the other, and each can leave theirs by their leeway.
	closest := physics.Vec{}.DistToSegment(at.Sub(eye), target.course.Sub(viewer.course))
	if closest <= 2*level.PlayerRadius+viewer.leeway+target.leeway {
		return true
	}
	goals := [viewpoints]physics.Vec{eye, viewer.course}
	toward := at.Sub(eye).Unit().Scale(viewer.leeway)
	for n, turn := range strays {
		goals[2+n] = viewer.course.Add(toward.Scale(turn.X)).Add(toward.Perp().Scale(turn.Y))
	}
	return s.seesOnTheWay(eye, &goals, at, cover)
}

// seesOnTheWay reports whether a target is in sight from a viewpoint on the way from an eye to any of some goals. One wall
// usually hides the target from most of those ways, which then need no rays.
func (s *search) seesOnTheWay(eye physics.Vec, goals *[viewpoints]physics.Vec, at physics.Vec, cover *physics.Cover) bool {
	screens, open := s.world.screens, s.gates.open()
	sweep := sweeps[s.tick%schema.Tick(len(sweeps))]
	shadow := screens.Shadow(cover, at, sightRadius, open)
	castRays := false
	for _, goal := range goals {
		if shadow.Hides(eye, eye.Lerp(goal, sweep)) {
			continue
		}
		castRays = true
		from := eye
		if goal != eye {
			wall, _ := screens.RayThrough(eye, goal, open)
			from = eye.Lerp(goal, sweep*wall.Fraction)
		}
		if s.world.inSight(from, at, sightRadius, s.gates, cover) {
			return true
		}
	}
	if castRays && s.tick%coverTicks == 0 {
		screens.Widen(cover, eye, at, sightRadius, open)
	}
	return false
}
