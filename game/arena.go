package game

import (
	"math/rand/v2"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// arena is what every part of the rules works on: the room, who is in it, and the round's mode and clock.
type arena struct {
	room  *netcode.Room
	state *schema.State
	world *World
	dice  *rand.PCG
	rand  *rand.Rand

	players []*player // in order of joining

	mode Mode
	play modeRules // of this round

	length, ends schema.Tick // of the round; or the end of the intermission
	held         schema.Tick // see now
	holding      bool        // Move stood still on this tick
	pausedAt     schema.Tick // the time by the rules' clock at which the host paused

	moments moments
}

// player is what the rules remember of a seat, beyond its entities.
type player struct {
	seat schema.Seat
	name string
	bot  bool
	team Team // kept through a mode without teams

	away    bool
	awayAt  schema.Tick
	awaited bool // they were present when the server went down

	life    uint8
	spawnAt schema.Tick
	eye     physics.Vec // where they look from: where they are, or where they died
	blind   bool        // they have had no body since a round or their side changed, so their eye means nothing

	feats   feats
	quietAt schema.Tick // when their allowance of chat is whole again
}

// player returns nil for an empty seat.
func (a *arena) player(seat schema.Seat) *player {
	for _, p := range a.players {
		if p.seat == seat {
			return p
		}
	}
	return nil
}

// body returns a living player, or nil. Like score and round it points into the state, so it is good only until an
// entity is put there or removed.
func (a *arena) body(seat schema.Seat) *PlayerState { return PlayerKind.For(a.state, seat) }

func (a *arena) score(seat schema.Seat) *scoreState { return scoreKind.For(a.state, seat) }

func (a *arena) round() *roundState { return roundKind.Get(a.state, idRound) }

func (a *arena) over() bool { return a.round().Over.On() }

func (a *arena) gates() Gates { return a.world.shutGates(a.state) }

func (a *arena) allied(one, other schema.Seat) bool {
	return a.mode.traits().teams && a.player(one).team == a.player(other).team
}

// now returns the time by which the rules' timers run: the tick, less those on which the world stood still.
func (a *arena) now() schema.Tick { return a.state.Tick - a.held }

// secondsUntil returns how long it is until a time by the rules' clock, rounded up.
func (a *arena) secondsUntil(then schema.Tick) int32 {
	return int32(max(then-a.now()+TickRate-1, 0) / TickRate)
}

// holdFor has the world stand still for a countdown.
func (a *arena) holdFor(ticks int32) {
	round := a.round()
	round.Hold = max(round.Hold, ticks)
	a.holding = true
}

func (a *arena) onFloor(at physics.Vec) bool {
	size := a.world.Level.Size
	return at.X > 0 && at.Y > 0 && at.X < size.X && at.Y < size.Y
}

// removeFromFloor takes away a player's body and their projectiles.
func (a *arena) removeFromFloor(p *player) {
	a.play.losesBody(a, p, nil)
	p.blind = true
	a.state.Entities = slices.DeleteFunc(a.state.Entities, func(e schema.Entity) bool {
		return e.Owner == p.seat && (e.Kind == PlayerKind.Index() || weaponOfKind[e.Kind] != nil)
	})
}

// clearFloor does that for everyone. Unless the round is over, they are back on this tick.
func (a *arena) clearFloor() {
	for _, p := range a.players {
		a.removeFromFloor(p)
		p.spawnAt = 0
	}
}
