package game

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// What a player can hold.
const (
	MaxHealth = 100
	MaxAmmo   = 12
)

const (
	spawnAmmo    = 8
	respawnTicks = 3 * TickRate
	guardTicks   = 90 // a player who has just spawned takes no damage, unless they fire
)

// Options are a host's choices for a match.
type Options struct {
	Round time.Duration // from MinRound to MaxRound
	Fog   bool          // walls hide players
	Seed  uint64
}

// Rules is the half of the arena that only the server runs. It implements netcode.Rules.
type Rules struct {
	room    *netcode.Room
	state   *schema.State
	world   *World
	options Options
	rand    *rand.Rand

	players []*player // in order of joining
	ends    schema.Tick
	fixtures
	economy
}

// player is what the rules remember of a seat, beyond its entities.
type player struct {
	seat    schema.Seat
	away    bool
	life    uint8
	spawnAt schema.Tick
	eye     physics.Vec // where they look from: where they are, or where they died

	result   Result      // of the last round that they were seated for
	resultAt schema.Tick // when that ended
	awayAt   schema.Tick

	shownUntil [schema.MaxSeat + 1]schema.Tick               // to this player, by the other's seat
	covers     [schema.MaxSeat + 1][2][viewpoints]sightCover // likewise: what hid them last
}

// NewRules starts a match in a room of the game that New describes.
func NewRules(room *netcode.Room, options Options) *Rules {
	r := &Rules{
		room: room, state: room.State(), world: room.Model().(*World), options: options,
		rand: rand.New(rand.NewPCG(options.Seed, 0)),
	}
	r.state.Put(schema.Entity{ID: idRound, Kind: kindRound}).Fields[fFog] = bit(options.Fog)
	r.startRound()
	return r
}

func (r *Rules) player(seat schema.Seat) *player {
	return r.players[slices.IndexFunc(r.players, func(p *player) bool { return p.seat == seat })]
}

func (r *Rules) body(seat schema.Seat) *schema.Entity { return r.state.Find(playerID(seat)) }

func (r *Rules) score(seat schema.Seat) *schema.Entity { return r.state.Find(scoreID(seat)) }

// Join implements netcode.Rules.
func (r *Rules) Join(seat schema.Seat) {
	var colour int32
	for colour < MaxPlayers-1 && slices.ContainsFunc(r.players, func(p *player) bool { return r.score(p.seat).Fields[fColour] == colour }) {
		colour++
	}
	r.state.Put(schema.Entity{ID: scoreID(seat), Kind: kindScore, Owner: seat}).Fields[fColour] = colour
	r.players = append(r.players, &player{seat: seat, eye: r.world.Level.Spawns[0]})
}

// Away implements netcode.Rules. The body stays where it is, and can be killed.
func (r *Rules) Away(seat schema.Seat) {
	p := r.player(seat)
	p.away, p.awayAt = true, r.state.Tick
}

// Resume implements netcode.Rules.
func (r *Rules) Resume(seat schema.Seat) {
	// A player counts as away only after some silence, and a result sent during that may have been lost too.
	const unnoticed = 3 * TickRate
	p := r.player(seat)
	p.away = false
	if p.resultAt != 0 && p.resultAt >= p.awayAt-unnoticed {
		r.room.Repeat(p.result.event(seat), p.resultAt)
	}
}

// Leave implements netcode.Rules.
func (r *Rules) Leave(seat schema.Seat) {
	r.burnt += int(r.score(seat).Fields[fCoins])
	r.state.Remove(playerID(seat))
	r.state.Remove(scoreID(seat))
	r.players = slices.DeleteFunc(r.players, func(p *player) bool { return p.seat == seat })
}

// Tick implements netcode.Rules.
func (r *Rules) Tick(fired []*netcode.Verdict) {
	r.shoot(fired)
	r.keepTime()
	r.workSwitches()
	r.offerPickups()
	r.ageCaches()
	r.recoverProps()
	for _, p := range r.players {
		body := r.body(p.seat)
		// Whoever is dead waits for their owner. Whoever has been squeezed through the outer wall is put back.
		if body == nil && !p.away && !r.over() && r.state.Tick >= p.spawnAt || body != nil && !r.onFloor(body) {
			body = r.spawn(p, body)
		}
		if body != nil {
			p.eye = position(body)
		}
		r.score(p.seat).Fields[fRespawn] = secondsUntil(p.spawnAt, r.state.Tick)
	}
	r.look()
}

func secondsUntil(then, now schema.Tick) int32 { return int32(max(then-now+TickRate-1, 0) / TickRate) }

func (r *Rules) onFloor(e *schema.Entity) bool {
	p, size := position(e), r.world.Level.Size
	return p.X > 0 && p.Y > 0 && p.X < size.X && p.Y < size.Y
}

// spawn gives a player a new life: afresh, or with all that the old body had.
func (r *Rules) spawn(p *player, old *schema.Entity) *schema.Entity {
	p.life++
	at := r.safestSpawn(p.seat)
	e := placed(playerID(p.seat), kindPlayer, at)
	e.Owner, e.Life = p.seat, p.life
	e.Fields[fHealth], e.Fields[fAmmo], e.Fields[fGuarded] = MaxHealth, spawnAmmo, guardTicks
	e.Fields[fAim] = steps(r.world.Level.Size.Scale(0.5).Sub(at).Angle(), aimSteps)
	if old != nil {
		copy(e.Fields[fAim:], old.Fields[fAim:])
	}
	r.room.Emit(netcode.Event{Kind: EventSpawn, Seat: p.seat, Subject: e.ID, Args: pointArgs(at, physics.Vec{})})
	return r.state.Put(e)
}

// safestSpawn prefers a place that is free, out of sight and far from everyone, with some chance in it.
func (r *Rules) safestSpawn(seat schema.Seat) (best physics.Vec) {
	const farEnough, whim, blocked = 16.0, 3.0, 100.0
	gates, bestScore := r.gates(), math.Inf(-1)
	for _, at := range r.world.Level.Spawns {
		score := farEnough
		for i := range r.state.Entities {
			e := &r.state.Entities[i]
			if defOf(e.Kind) == nil || e.Owner == seat {
				continue
			}
			switch d := position(e).Dist(at); {
			case d < level.PlayerRadius+level.BallRadius:
				score = min(score, d-blocked)
			case e.Kind != kindPlayer:
			case r.world.InSight(position(e), at, level.PlayerRadius, gates):
				score = min(score, d/3)
			default:
				score = min(score, d)
			}
		}
		score += whim * r.rand.Float64()
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

func (r *Rules) kill(body *schema.Entity, killer schema.Seat) {
	victim, at := body.Owner, position(body)
	r.state.Remove(body.ID)
	r.player(victim).spawnAt = r.state.Tick + respawnTicks
	r.score(victim).Fields[fDeaths]++
	r.score(killer).Fields[fKills]++
	r.dropCache(at, killer)
	// The cache shows everyone where it happened, so the event need not hide that.
	e := netcode.Event{Kind: EventKill, Seat: killer, Args: pointArgs(at, physics.Vec{})}
	e.Args[argVictim] = int32(victim)
	r.room.Emit(e)
}
