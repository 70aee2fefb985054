package game

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	spawnAmmo    = 8
	respawnTicks = 3 * TickRate
	guardTicks   = 90 // a player who has just spawned takes no damage, unless they fire
)

// respawn brings back the dead whose time has come, unless their owner is away. It also puts back whoever has been
// squeezed through the outer wall.
func respawn(a *arena) {
	waiting := a.over() || a.evening().paused()
	for _, p := range a.players {
		body := a.body(p.seat)
		due := body == nil && !p.away && !waiting && a.now() >= p.spawnAt
		if due || body != nil && !a.onFloor(body.At()) {
			body = spawn(a, p)
		}
		if body != nil {
			p.eye = body.At()
			p.blind = false
		}
		a.score(p.seat).Respawn = a.secondsUntil(p.spawnAt)
	}
}

// spawn gives a player a new life: afresh, or with all that they have if they are alive.
func spawn(a *arena, p *player) *PlayerState {
	at := a.play.spawn(a, p)
	id := PlayerKind.ID(p.seat)
	tell(a.room, spawnEvent, netcode.Event{Seat: p.seat, Subject: id}, place{at})
	p.life++
	if alive := a.state.Find(id); alive != nil {
		a.play.losesBody(a, p, nil)
		alive.Life = p.life
		PlayerKind.Of(alive).sliding = slidingAt(at)
		return PlayerKind.Of(alive)
	}
	toMiddle := a.world.Level.Size.Scale(0.5).Sub(at)
	body := PlayerState{sliding: slidingAt(at), Aim: steps(toMiddle.Angle(), aimSteps), Health: MaxHealth, Ammo: spawnAmmo}
	if a.mode.traits().harm {
		body.Guarded = guardTicks
	}
	return PlayerKind.Of(a.state.Put(PlayerKind.Make(id, p.seat, p.life, body)))
}

// safestSpawn prefers a place that is free, out of sight and far from every foe, with some chance in it.
func safestSpawn(a *arena, seat schema.Seat, places []physics.Vec) (best physics.Vec) {
	const whim = 3.0
	bestScore := math.Inf(-1)
	for _, at := range places {
		score := safety(a, seat, at) + whim*a.rand.Float64()
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

// safety rates a place for a seat to spawn at: roughly, how many metres away the nearest foe is.
func safety(a *arena, seat schema.Seat, at physics.Vec) float64 {
	const farEnough, blocked = 16.0, 100.0
	score, gates := farEnough, a.gates()
	for i := range a.state.Entities {
		e := &a.state.Entities[i]
		if a.world.bodies.Def(e) == nil || e.Owner == seat {
			continue
		}
		distance := rigid.At(e).Dist(at)
		switch {
		case distance < level.PlayerRadius+level.BallRadius:
			score = min(score, distance-blocked)
		case PlayerKind.Of(e) == nil || a.allied(seat, e.Owner):
		case a.world.InSight(rigid.At(e), at, level.PlayerRadius, gates):
			score = min(score, distance/3)
		default:
			score = min(score, distance)
		}
	}
	return score
}

// hasTeamSpawns returns why a map has no place for each team to spawn, or nil.
func hasTeamSpawns(l *level.Level) (err error) {
	for _, team := range []Team{Orange, Blue} {
		if len(l.TeamSpawns[team.index()]) == 0 {
			err = errors.Join(err, fmt.Errorf(`it has no spawn whose property "team" is %s`, strings.ToLower(team.String())))
		}
	}
	return err
}
