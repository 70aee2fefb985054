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
	Round  time.Duration // from MinRound to MaxRound; zero is the mode's usual
	Fog    bool          // walls hide players
	Seed   uint64
	Mode   Mode // which the map must fit
	WarmUp bool // the match opens with one, and each round with a countdown
}

// Rules is the half of the arena that only the server runs. It implements netcode.Rules.
type Rules struct {
	room    *netcode.Room
	state   *schema.State
	world   *World
	options Options
	dice    *rand.PCG
	rand    *rand.Rand

	players  []*player  // in order of joining
	departed []standing // of those who have left

	mode         mode
	programme    Programme // nil if there is none
	ballot       []string
	length, ends schema.Tick // of the round; or the end of the intermission
	held         schema.Tick // see now
	holding      bool        // Move stood still on this tick
	fog          bool        // walls hide players in this round
	unlogged     *Result     // of a round that has ended, until that is final
	// The next round is a warm-up; this one is, and so gives up its number; the last one was given up.
	warmingUp, warmedUp, restarted bool

	teamSight [Blue + 1][schema.MaxSeat + 1]schema.Tick // like a player's shownUntil
	teamOf    [schema.MaxSeat + 1]Team                  // as of the last look; NoTeam in a mode without
	fixtures
	economy
}

// player is what the rules remember of a seat, beyond its entities.
type player struct {
	seat              schema.Seat
	name, identity    string
	bot, away         bool
	blind             bool // they have had no body since a round or their side changed, so their eye means nothing
	awaited           bool // they were present when the server went down
	team              Team // kept through a mode without teams
	life              uint8
	spawnAt           schema.Tick
	eye               physics.Vec // where they look from: where they are, or where they died
	feats             feats
	switchAt, quietAt schema.Tick // when they may next change sides; when their allowance of chat is whole again

	played timeOnSides // in this round
	awayAt schema.Tick

	shownUntil [schema.MaxSeat + 1]schema.Tick // to this player, by the other's seat
	covers     covers
}

// covers is what last hid each other seat from a player.
type covers [schema.MaxSeat + 1][2][viewpoints]sightCover

// NewRules starts a match in a room of the game that New describes.
func NewRules(room *netcode.Room, options Options) *Rules {
	r := &Rules{room: room, state: room.State(), options: options, dice: rand.NewPCG(options.Seed, 0), warmingUp: options.WarmUp}
	r.rand = rand.New(r.dice)
	r.state.Put(schema.Entity{ID: idRound, Kind: kindRound})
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
	roster := r.room.Players()
	who := roster[slices.IndexFunc(roster, func(p netcode.Player) bool { return p.Seat == seat })]
	p := &player{seat: seat, name: who.Name, bot: who.Bot, team: r.pickSide(who.Bot), eye: r.world.Level.Spawns[0]}
	p.identity, r.players = r.identity(p), append(r.players, p)
	r.move(p, p.team)
	if r.restoreStanding(p); !p.bot {
		_ = r.room.Tell(netcode.Event{Kind: EventJoined, Seat: seat, Text: p.name})
	}
}

// Away implements netcode.Rules. The body stays where it is, and can be killed.
func (r *Rules) Away(seat schema.Seat) {
	p := r.player(seat)
	p.away, p.awayAt = true, r.state.Tick
}

// Resume implements netcode.Rules.
func (r *Rules) Resume(seat schema.Seat) { r.player(seat).away = false }

// Leave implements netcode.Rules.
func (r *Rules) Leave(seat schema.Seat) {
	if p := r.player(seat); !p.bot {
		r.keepStanding(p)
		_ = r.room.Tell(netcode.Event{Kind: EventLeft, Seat: seat, Text: p.name})
	}
	r.burnt += int(r.score(seat).Fields[fCoins])
	r.state.Remove(grenadeID(seat))
	r.state.Remove(playerID(seat))
	r.state.Remove(scoreID(seat))
	r.players = slices.DeleteFunc(r.players, func(p *player) bool { return p.seat == seat })
}

// Tick implements netcode.Rules.
func (r *Rules) Tick(fired []*netcode.Verdict) {
	if r.holding {
		r.held++
		r.awaitReturns()
		r.holding = r.round().Fields[fHold] > 0
	} else {
		r.shoot(fired)
		r.countTimeOnSides()
		r.keepTime()
		r.workSwitches()
		r.offerPickups()
		r.ageCaches()
		r.recoverProps()
	}
	r.balance(false)
	for _, p := range r.players {
		body := r.body(p.seat)
		// Whoever is dead waits for their owner. Whoever has been squeezed through the outer wall is put back.
		if body == nil && !p.away && !r.over() && r.now() >= p.spawnAt || body != nil && !r.onFloor(body) {
			body = r.spawn(p, body)
		}
		if body != nil {
			p.eye, p.blind = position(body), false
		}
		r.score(p.seat).Fields[fRespawn] = secondsUntil(p.spawnAt, r.now())
	}
	r.look()
	r.logResult()
}

func secondsUntil(then, now schema.Tick) int32 { return int32(max(then-now+TickRate-1, 0) / TickRate) }

func (r *Rules) onFloor(e *schema.Entity) bool {
	p, size := position(e), r.world.Level.Size
	return p.X > 0 && p.Y > 0 && p.X < size.X && p.Y < size.Y
}

// spawn gives a player a new life: afresh, or with all that the old body had.
func (r *Rules) spawn(p *player, old *schema.Entity) *schema.Entity {
	p.life++
	at := r.mode.spawn(r, p)
	e := placed(playerID(p.seat), kindPlayer, at)
	e.Owner, e.Life = p.seat, p.life
	e.Fields[fHealth], e.Fields[fAmmo], e.Fields[fGuarded] = MaxHealth, spawnAmmo, guardTicks*bit(r.mode.traits().harm)
	e.Fields[fAim] = steps(r.world.Level.Size.Scale(0.5).Sub(at).Angle(), aimSteps)
	if old != nil {
		copy(e.Fields[fAim:], old.Fields[fAim:])
	}
	_ = r.room.Tell(netcode.Event{Kind: EventSpawn, Seat: p.seat, Subject: e.ID, Args: pointArgs(at, physics.Vec{})})
	return r.state.Put(e)
}

// safestSpawn prefers a place that is free, out of sight and far from every foe, with some chance in it.
func (r *Rules) safestSpawn(seat schema.Seat, places []physics.Vec) (best physics.Vec) {
	const farEnough, whim, blocked = 16.0, 3.0, 100.0
	gates, bestScore := r.gates(), math.Inf(-1)
	for _, at := range places {
		score := farEnough
		for i := range r.state.Entities {
			e := &r.state.Entities[i]
			if defOf(e.Kind) == nil || e.Owner == seat {
				continue
			}
			switch d := position(e).Dist(at); {
			case d < level.PlayerRadius+level.BallRadius:
				score = min(score, d-blocked)
			case e.Kind != kindPlayer || r.allied(seat, e.Owner):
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

func (r *Rules) kill(body *schema.Entity, killer schema.Seat, byGrenade bool) {
	victim, at := body.Owner, position(body)
	r.state.Remove(body.ID)
	r.player(victim).spawnAt, r.player(victim).feats.Streak = r.now()+respawnTicks, 0
	if by := r.player(killer); r.phase() != WarmUp {
		r.score(victim).Fields[fDeaths]++
		r.score(killer).Fields[fKills]++
		by.feats.Streak++
		by.feats.BestStreak = max(by.feats.BestStreak, by.feats.Streak)
		r.mode.killed(r, by)
		r.dropCache(at, killer)
	}
	// The cache shows everyone where it happened, so the event need not hide that.
	e := netcode.Event{Kind: EventKill, Seat: killer, Args: pointArgs(at, physics.Vec{})}
	e.Args[argVictim], e.Args[argByGrenade] = int32(victim), bit(byGrenade)
	_ = r.room.Tell(e)
}
