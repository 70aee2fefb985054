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

	Round       Round
	Evening     Evening
	Scores      []Score // best first
	Players     []Player
	Props       []Prop
	Gates       Gates
	Pressed     [level.MaxSwitches]bool
	Waits       [level.MaxPickups]int // seconds until each pickup is back
	Racks       []Rack
	Caches      []Cache
	Projectiles []Projectile // of every weapon
	Football    *Ball        // nil in other modes
	Flags       []Flag       // empty in other modes
	// Pieces are the items of any other kind that a mode has declared. They point into the picture.
	Pieces []*netcode.Item

	ball   Ball
	items  []netcode.Item            // the picture of the projectiles and pieces, for a scene that was read from a state
	covers [MaxPlayers]physics.Cover // what hid each player in the last picture, by remainder of the seat
}

// Round is the state of the match.
type Round struct {
	Number  int // zero until a snapshot has come
	Over    bool
	Seconds int // left of the round, or until the next
	Fog     bool

	Mode   Mode
	Phase  Phase
	Hold   int  // seconds of a countdown, during which the world stands still
	Paused bool // it stands still because the server has restarted
	scores [2]int
}

// Score returns a team's kills or goals.
func (r Round) Score(t Team) int {
	if t != Orange && t != Blue {
		return 0
	}
	return r.scores[t.index()]
}

// Leader returns the team that is ahead, or NoTeam.
func (r Round) Leader() Team {
	switch {
	case r.Score(Orange) > r.Score(Blue):
		return Orange
	case r.Score(Blue) > r.Score(Orange):
		return Blue
	}
	return NoTeam
}

func roundOf(r *roundState) Round {
	return Round{
		Number: int(r.Number), Over: r.Over.On(), Seconds: int(r.Seconds), Fog: r.Fog.On(),
		Mode: r.Mode, Phase: r.Phase, Hold: int(r.Hold+TickRate-1) / TickRate, Paused: r.Paused.On(),
		scores: [2]int{int(r.Orange), int(r.Blue)},
	}
}

// Score is a seat's standing. Coins and Respawn are known only to its owner.
type Score struct {
	Seat          schema.Seat
	Place         int // zero for someone who came after the round's result
	Kills, Deaths int
	Colour        int // 0 to MaxPlayers - 1
	Coins         int
	Respawn       int // seconds

	Team           Team
	Goals, Assists int
	Ready          bool
	Vote           int // a place on the ballot, from 1, or zero
	Award          Award
	Wins, Points   int // of the whole evening
}

func scoreOf(seat schema.Seat, s *scoreState) Score {
	return Score{
		Seat: seat, Kills: int(s.Kills), Deaths: int(s.Deaths), Colour: int(s.Colour),
		Coins: int(s.Coins), Respawn: int(s.Respawn),
		Team: s.Team, Goals: int(s.Goals), Assists: int(s.Assists), Ready: s.Ready.On(), Vote: int(s.Vote),
		Award: Award{s.Award, s.AwardFor}, Wins: int(s.Wins), Points: int(s.Points),
	}
}

// Projectile is something that a weapon has launched.
type Projectile struct {
	Weapon       *Weapon
	Seat         schema.Seat
	At, Velocity physics.Vec
	Fuse         float64       // the share of it that is left, if it has one
	Caught       schema.ID     // the body that it holds on to, if any
	Fade         float64       // see netcode.Item
	Item         *netcode.Item // points into the picture, for whatever else the weapon's kind has
}

// Player is a living player. Ammo, Uses and the waits are known only to its owner.
type Player struct {
	ID               schema.ID
	Seat             schema.Seat
	Life             uint8
	At, Velocity     physics.Vec
	Thrust           physics.Vec // a unit vector, or zero
	Aim              float64
	Health, Shield   int
	Dashing, Guarded bool
	Kick, Dash       WindUp // only in football
	// Shadowed says that a wall hides the player from the scene's eye. They were sent because that may soon change.
	Shadowed bool

	Held *Weapon // that they have picked up, or nil
	Uses int     // that are left of it
	Ammo int
	// The share of the wait that is left, for the main weapon and for a dash.
	Reload, DashWait float64
	Team             Team

	revealed bool
	waits    [MaxWeapons]int32 // ticks
}

func playerOf(e *schema.Entity, at physics.Vec) Player {
	body := PlayerKind.Of(e)
	p := Player{
		ID: e.ID, Seat: e.Owner, Life: e.Life,
		At: at, Velocity: body.Velocity(), Thrust: headings[body.Move], Aim: aimAngle(body.Aim),
		Health: int(body.Health), Shield: int(body.Shield), Ammo: int(body.Ammo),
		Dashing: body.Dashing > 0, Guarded: body.Guarded > 0, revealed: body.Revealed > 0,
		Kick: kickOf(e), Dash: dashOf(e),
		DashWait: float64(*dashWait.Of(e)) / dashWaitTicks,
	}
	p.readHand(e)
	return p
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
	for i := range s.Scores {
		if s.Scores[i].Seat == seat {
			return s.Scores[i]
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
func (s *Scene) Neighbour(within float64) *Player { return s.nearest(within, NoTeam) }

// Foe is Neighbour for those who are not team-mates.
func (s *Scene) Foe(within float64) *Player { return s.nearest(within, s.Score(s.Seat).Team) }

func (s *Scene) nearest(within float64, except Team) (found *Player) {
	for i := range s.Players {
		p := &s.Players[i]
		if p.Seat == s.Seat || p.Shadowed || except != NoTeam && p.Team == except {
			continue
		}
		if distance := p.At.Dist(s.Eye); distance < within {
			found, within = p, distance
		}
	}
	return found
}
