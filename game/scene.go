package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Scene is a picture from netcode in the arena's own terms. The renderer and the bots both read one.
type Scene struct {
	World *World
	Seat  schema.Seat // whose picture it is; zero sees everything
	Eye   physics.Vec // where that player is, or last was

	Round   Round
	Scores  []Score // best first
	Players []Player
	Props   []Prop
	Gates   Gates
	Pressed [level.MaxSwitches]bool
	Waits   [level.MaxPickups]int // seconds until each pickup is back
	Caches  []Cache

	covers [MaxPlayers]sightCover // what hid each player in the last picture, by remainder of the seat
}

// Round is the state of the match.
type Round struct {
	Number  int // zero until a snapshot has come
	Over    bool
	Seconds int // left of the round, or until the next
	Fog     bool
}

// Score is a seat's standing. Coins and Respawn are known only to its owner.
type Score struct {
	Seat          schema.Seat
	Place         int
	Kills, Deaths int
	Colour        int // 0 to MaxPlayers - 1
	Coins         int
	Respawn       int // seconds
}

// Player is a living player. Ammo, Reload and DashWait are known only to its owner.
type Player struct {
	ID               schema.ID
	Seat             schema.Seat
	Life             uint8
	At, Velocity     physics.Vec
	Thrust           physics.Vec // a unit vector, or zero
	Aim              float64
	Health, Shield   int
	Dashing, Guarded bool
	// Shadowed says that a wall hides the player from the scene's eye. They were sent because that may soon change.
	Shadowed bool

	Ammo             int
	Reload, DashWait float64 // the share of the wait that is left

	revealed bool
}

// Prop is a crate or a ball.
type Prop struct {
	ID   schema.ID
	Pose physics.Pose
	Ball bool
}

// Cache is what a kill leaves behind.
type Cache struct {
	ID     schema.ID
	At     physics.Vec
	Keeper schema.Seat // who alone may claim it; zero if anyone may
}

// Read fills the scene from a seat's picture, reusing its memory.
func (s *Scene) Read(w *World, seat schema.Seat, items []netcode.Item) {
	*s = Scene{World: w, Seat: seat, Eye: s.Eye, Scores: s.Scores[:0], Players: s.Players[:0], Props: s.Props[:0], Caches: s.Caches[:0], covers: s.covers}
	for i := range items {
		s.add(&items[i])
	}
	rank(s.Scores)
	if me := s.Me(); me != nil {
		s.Eye = me.At
	}
	for i := range s.Players {
		p := &s.Players[i]
		p.Shadowed = s.Round.Fog && seat != 0 && p.Seat != seat && !p.revealed &&
			!w.inSight(s.Eye, p.At, level.PlayerRadius, s.Gates, &s.covers[p.Seat%MaxPlayers])
	}
}

func (s *Scene) add(it *netcode.Item) {
	v, at := &it.Values, physics.Vec(it.At())
	if !inPlace(it) {
		return
	}
	switch it.Kind {
	case kindRound:
		s.Round = Round{int(v[fNumber]), v[fOver] != 0, int(v[fSeconds]), v[fFog] != 0}
	case kindScore:
		s.Scores = append(s.Scores, Score{it.Owner, 0, int(v[fKills]), int(v[fDeaths]), int(v[fColour]), int(v[fCoins]), int(v[fRespawn])})
	case kindPlayer:
		s.Players = append(s.Players, Player{
			ID: it.ID, Seat: it.Owner, Life: it.Life, At: at, Velocity: physics.Vec{X: v[fVX], Y: v[fVY]},
			Thrust: heading(int32(v[fMove])), Aim: v[fAim], Health: int(v[fHealth]), Shield: int(v[fShield]),
			Dashing: v[fDashing] > 0, Guarded: v[fGuarded] > 0, revealed: v[fRevealed] > 0,
			Ammo: int(v[fAmmo]), Reload: v[fReload] / reloadTicks, DashWait: v[fDashWait] / dashWaitTicks,
		})
	case kindCrate, kindBall:
		s.Props = append(s.Props, Prop{it.ID, physics.Pose{At: at, Angle: v[fAngle]}, it.Kind == kindBall})
	case kindGate:
		if i, ok := index(it.ID, idGate, level.MaxGates); ok && v[fOpen] == 0 {
			s.Gates |= 1 << i
		}
	case kindSwitch:
		if i, ok := index(it.ID, idSwitch, level.MaxSwitches); ok {
			s.Pressed[i] = v[fPressed] != 0
		}
	case kindPickup:
		if i, ok := index(it.ID, idPickup, level.MaxPickups); ok {
			s.Waits[i] = int(v[fWait])
		}
	case kindCache:
		s.Caches = append(s.Caches, Cache{it.ID, at, schema.Seat(v[fKeeper])})
	}
}

// inPlace reports whether an item has an id that its kind may have. That bounds how many of each a scene can hold,
// whatever a server or a recording claims.
func inPlace(it *netcode.Item) (ok bool) {
	switch it.Kind {
	case kindPlayer:
		return it.ID == playerID(it.Owner)
	case kindScore:
		return it.ID == scoreID(it.Owner)
	case kindCrate, kindBall:
		_, ok = index(it.ID, idProp, level.MaxProps)
	case kindCache:
		_, ok = index(it.ID, idCache, cacheIDs)
	default:
		return true
	}
	return ok
}

// Player returns the living player in a seat, or nil.
func (s *Scene) Player(seat schema.Seat) *Player {
	for i := range s.Players {
		if s.Players[i].Seat == seat {
			return &s.Players[i]
		}
	}
	return nil
}

// Me returns the player whose picture this is, or nil while they are dead.
func (s *Scene) Me() *Player { return s.Player(s.Seat) }

// Score returns a seat's standing, which is zero if the seat is empty.
func (s *Scene) Score(seat schema.Seat) Score {
	for _, score := range s.Scores {
		if score.Seat == seat {
			return score
		}
	}
	return Score{}
}

// CacheInReach returns the cache that a claim would be for: the nearest, and one that is free to take before one that
// is not. It is nil if none is in reach.
func (s *Scene) CacheInReach() (found *Cache) {
	best := 3 * claimReach
	for i := range s.Caches {
		c := &s.Caches[i]
		d := c.At.Dist(s.Eye)
		if d > claimReach || s.World.Reach(s.Eye, c.At, s.Gates) < 1 {
			continue
		}
		if c.Keeper != 0 && c.Keeper != s.Seat {
			d += claimReach
		}
		if d < best {
			found, best = c, d
		}
	}
	return found
}

// Neighbour returns the nearest other player that can be seen within a distance, or nil.
func (s *Scene) Neighbour(within float64) (found *Player) {
	for i := range s.Players {
		if p := &s.Players[i]; p.Seat != s.Seat && !p.Shadowed && p.At.Dist(s.Eye) < within {
			found, within = p, p.At.Dist(s.Eye)
		}
	}
	return found
}
