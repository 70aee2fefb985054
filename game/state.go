// Package game is the arena: its state and input, the shared step that both sides run, and the server's rules.
// docs/arena.md says how to add a weapon or a mode.
package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// TickRate is the number of ticks a second.
const TickRate = 60

// MaxPlayers is how many players, people and bots together, a match holds.
const MaxPlayers = 16

// New describes the arena to netcode.
func New() *netcode.Game {
	g := declared.Game(netcode.Game{
		TickRate: TickRate,
		NewModel: func(setup []byte) (netcode.Model, error) {
			world, err := worldOf(setup)
			if err != nil {
				return nil, err
			}
			return world, nil
		},
		Reach:       level.PlayerRadius + level.BallRadius + 0.1,
		AvatarReach: 2*level.PlayerRadius + 0.05,
		Speed:       thrust / playerDamping,
		InputDelay:  footballDelay,
	})
	for kind := range uint8(len(g.Schema.Kinds)) {
		if kind != PlayerKind.Index() { // the fog hides nothing else
			g.Public = append(g.Public, kind)
		}
	}
	return g
}

// What a kind starts with, if it has a place. Each range is that of the largest map, and 4 m around it.
type (
	// fixed never moves.
	fixed struct {
		typed.Point `net:"min=-4,max=123.998"`
	}
	// sliding moves without turning.
	sliding struct {
		typed.Particle `net:"min=-4,max=123.998"`
	}
	// rolling moves and turns.
	rolling struct {
		typed.Body `net:"min=-4,max=123.998"`
	}
)

type roundState struct {
	Number  int32 `net:"max=2147483647"`
	Over    typed.Flag
	Seconds int32
	Fog     typed.Flag
	Mode    Mode
	Phase   Phase
	Hold    int32 `net:"max=1023,timer"` // ticks for which the world stands still
	Paused  typed.Flag
	Orange  int32 `net:"max=9999"`
	Blue    int32 `net:"max=9999"`
}

// score returns a team's kills or goals.
func (r *roundState) score(t Team) *int32 {
	if t == Blue {
		return &r.Blue
	}
	return &r.Orange
}

type scoreState struct {
	Kills    int32 `net:"max=9999"`
	Deaths   int32 `net:"max=9999"`
	Colour   int32
	Coins    int32 `net:"owner"`
	Respawn  int32 `net:"max=7,owner"` // seconds
	Team     Team
	Ready    typed.Flag
	Goals    int32 `net:"max=255"`
	Assists  int32 `net:"max=255"`
	Vote     int32
	Wins     int32
	Points   int32
	Award    int32
	AwardFor int32
}

// PlayerState is a living player in the state. Its timers count ticks down. The waits for the dash and for each weapon
// follow it.
type PlayerState struct {
	sliding
	Aim      int32 `net:"turn=1024"`
	Move     int32 // the direction of thrust, as in the input
	Health   int32
	Shield   int32
	Dashing  int32 `net:"timer"`
	Guarded  int32 `net:"timer"`
	Revealed int32 `net:"timer"`
	Ammo     int32 `net:"owner"`
}

type gateState struct {
	fixed
	Open typed.Flag
}

type switchState struct {
	fixed
	Pressed typed.Flag
}

type pickupState struct {
	fixed
	Wait int32 `net:"max=15"` // seconds until it is back
}

type cacheState struct {
	fixed
	Worth  int32
	Keeper typed.Seat // for whom it is reserved
}

// The first id of each kind. Map objects follow in the map's order, and players by seat.
const (
	idRound  schema.ID = 1
	idGate             = idRound + 1
	idSwitch           = idGate + level.MaxGates
	idPickup           = idSwitch + level.MaxSwitches
	idCache            = idPickup + level.MaxPickups
	idProp             = idCache + cacheIDs
	idPlayer           = idProp + level.MaxProps + 1
	idScore            = idPlayer + schema.ID(schema.MaxSeat) + 1
	// idTable is where the ids of the table's own kinds start.
	idTable = idScore + schema.ID(schema.MaxSeat)
)

// PlayerKind is the kind of entity that players steer.
var PlayerKind *typed.Entities[PlayerState]

// The other kinds that every mode has.
var (
	roundKind           *typed.Entities[roundState]
	scoreKind           *typed.Entities[scoreState]
	crateKind, ballKind *typed.Entities[rolling]
	gateKind            *typed.Entities[gateState]
	switchKind          *typed.Entities[switchState]
	pickupKind          *typed.Entities[pickupState]
	cacheKind           *typed.Entities[cacheState]
)

// A player weighs one kilogram, so that its forces read as accelerations and its impulses as speeds.
const playerDamping = 2.5

var (
	playerDef = physics.Def{
		Shape: physics.Circle(level.PlayerRadius),
		Mass:  1, Damping: playerDamping, Friction: 0.1, Bounce: 0.35, Upright: true,
	}
	crateDef = physics.Def{
		Shape: physics.Box(level.CrateSide, level.CrateSide),
		Mass:  1.2, Damping: 3, SpinDamping: 3.5, Friction: 0.4, Bounce: 0.1,
	}
	ballDef = physics.Def{
		Shape: physics.Circle(level.BallRadius),
		Mass:  4, Damping: 0.45, SpinDamping: 0.8, Friction: 0.4, Bounce: 0.7,
	}
)

// solid returns the options of a kind that collides, followed by some more.
func solid(body physics.Def, more ...typed.Option) []typed.Option {
	return append([]typed.Option{typed.Solid(body), typed.Coasts(body.Damping, body.SpinDamping)}, more...)
}

func declareKinds(def *definition) {
	roundKind = typed.Kind[roundState](def, "round", schema.Abstract, typed.FirstID(idRound), typed.Count(1),
		typed.Max("seconds", maxRoundSeconds),
		typed.Max("mode", int32(len(modes)-1)),
		typed.Max("phase", int32(GoldenGoal)))
	scoreKind = typed.Kind[scoreState](def, "score", schema.Abstract, typed.FirstID(idScore), typed.PerSeat(1),
		typed.Max("colour", MaxPlayers-1),
		typed.Max("coins", maxCoins),
		typed.Max("team", int32(Blue)),
		typed.Max("vote", MaxBallot),
		typed.Max("wins", maxWins),
		typed.Max("points", maxWins),
		typed.Max("award", int32(len(awards)-1)),
		typed.Max("award_for", maxAwardFor))
	PlayerKind = typed.Kind[PlayerState](def, "player", schema.Avatar, solid(playerDef, typed.FirstID(idPlayer),
		typed.Steered("move", accelerations()),
		typed.Max("move", directions),
		typed.Max("health", MaxHealth),
		typed.Max("shield", ShieldPoints),
		typed.Max("dashing", dashTicks),
		typed.Max("guarded", guardTicks),
		typed.Max("revealed", revealTicks),
		typed.Max("ammo", MaxAmmo))...)

	propIDs := []typed.Option{typed.FirstID(idProp), typed.Count(level.MaxProps)}
	crateKind = typed.Kind[rolling](def, "crate", schema.Prop, solid(crateDef, propIDs...)...)
	ballKind = typed.Kind[rolling](def, "ball", schema.Prop, solid(ballDef, propIDs...)...)

	gateKind = typed.Kind[gateState](def, "gate", schema.Scenery, typed.FirstID(idGate), typed.Count(level.MaxGates))
	switchKind = typed.Kind[switchState](def, "switch", schema.Scenery, typed.FirstID(idSwitch), typed.Count(level.MaxSwitches))
	pickupKind = typed.Kind[pickupState](def, "pickup", schema.Scenery, typed.FirstID(idPickup), typed.Count(level.MaxPickups))
	cacheKind = typed.Kind[cacheState](def, "cache", schema.Scenery, typed.FirstID(idCache), typed.Count(cacheIDs),
		typed.Max("worth", CacheWorth))
}

func fixedAt(at physics.Vec) fixed { return fixed{typed.PointAt(at)} }

func slidingAt(at physics.Vec) sliding { return sliding{typed.ParticleAt(at)} }

func rollingAt(pose physics.Pose) rolling { return rolling{typed.BodyAt(pose.At, pose.Angle)} }

// nextLife returns the life with which an entity starts that takes the place of whatever has an id.
func nextLife(state *schema.State, id schema.ID) uint8 {
	if old := state.Find(id); old != nil {
		return old.Life + 1
	}
	return 0
}
