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
	covers [MaxPlayers]sightCover // what hid each player in the last picture, by remainder of the seat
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

func playerOf(it *netcode.Item) Player {
	body, _ := PlayerKind.Read(it)
	p := Player{
		ID: it.ID, Seat: it.Owner, Life: it.Life,
		At: physics.Vec(it.At()), Velocity: body.Velocity(), Thrust: headings[body.Move], Aim: aimAngle(body.Aim),
		Health: int(body.Health), Shield: int(body.Shield), Ammo: int(body.Ammo),
		Dashing: body.Dashing > 0, Guarded: body.Guarded > 0, revealed: body.Revealed > 0,
		Kick: kickOf(it), Dash: dashOf(it),
		DashWait: float64(dashWait.Read(it)) / dashWaitTicks,
	}
	p.readHand(it)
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

// Read fills the scene from a seat's picture, reusing its memory.
func (s *Scene) Read(w *World, seat schema.Seat, items []netcode.Item) {
	*s = Scene{
		World: w, Seat: seat, Eye: s.Eye, covers: s.covers,
		Scores: s.Scores[:0], Players: s.Players[:0], Props: s.Props[:0], Caches: s.Caches[:0],
		Projectiles: s.Projectiles[:0], Pieces: s.Pieces[:0], Flags: s.Flags[:0], Racks: s.Racks[:0],
	}
	for i := range items {
		s.add(&items[i])
	}
	if me := s.Me(); me != nil {
		s.Eye = me.At
	}
	var teamOf [schema.MaxSeat + 1]Team
	for i := range s.Scores {
		teamOf[s.Scores[i].Seat] = s.Scores[i].Team
	}
	for i := range s.Players {
		s.Players[i].Team = teamOf[s.Players[i].Seat]
	}
	if s.Evening.Decided {
		sortByPlace(s.Scores)
	} else {
		rank(s.Scores)
	}
	if s.Round.Fog && seat != 0 {
		team := s.Score(seat).Team
		for i := range s.Players {
			s.Players[i].Shadowed = s.hides(&s.Players[i], team)
		}
	}
}

// hides reports whether walls hide a player from the scene's eye, and from all of its team.
func (s *Scene) hides(p *Player, team Team) bool {
	if p.Seat == s.Seat || p.revealed || team != NoTeam && p.Team == team {
		return false
	}
	if s.World.inSight(s.Eye, p.At, level.PlayerRadius, s.Gates, &s.covers[p.Seat%MaxPlayers]) {
		return false
	}
	for i := range s.Players {
		mate := &s.Players[i]
		if team != NoTeam && mate.Team == team && s.World.InSight(mate.At, p.At, level.PlayerRadius, s.Gates) {
			return false
		}
	}
	return true
}

// add takes an item in, if it has an id that its kind may have. That bounds how many of each a scene can hold, whatever a
// server or a recording claims.
func (s *Scene) add(it *netcode.Item) {
	switch it.Kind {
	case scoreKind.Index():
		if it.ID == scoreKind.ID(it.Owner) && len(s.Scores) < int(schema.MaxSeat) {
			score, _ := scoreKind.Read(it)
			s.Scores = append(s.Scores, scoreOf(it.Owner, &score))
			s.Scores[len(s.Scores)-1].Place = int(finalPlace.Read(it))
		}
	case PlayerKind.Index():
		if it.ID == PlayerKind.ID(it.Owner) {
			s.Players = append(s.Players, playerOf(it))
		}
	case roundKind.Index():
		round, _ := roundKind.Read(it)
		s.Round = roundOf(&round)
	case eveningKind.Index():
		evening, _ := eveningKind.Read(it)
		s.Evening = eveningOf(&evening)
	case crateKind.Index(), ballKind.Index():
		if _, ok := crateKind.Slot(it.ID); ok {
			_, pose := s.World.Solid(it)
			s.Props = append(s.Props, Prop{it.ID, pose, it.Kind == ballKind.Index()})
		}
	case gateKind.Index():
		gate, _ := gateKind.Read(it)
		if i, ok := gateKind.Slot(it.ID); ok && !gate.Open.On() {
			s.Gates |= 1 << i
		}
	case switchKind.Index():
		plate, _ := switchKind.Read(it)
		if i, ok := switchKind.Slot(it.ID); ok {
			s.Pressed[i] = plate.Pressed.On()
		}
	case pickupKind.Index():
		pickup, _ := pickupKind.Read(it)
		if i, ok := pickupKind.Slot(it.ID); ok {
			s.Waits[i] = int(pickup.Wait)
		}
	case rackKind.Index():
		s.addRack(it)
	case cacheKind.Index():
		cache, _ := cacheKind.Read(it)
		if _, ok := cacheKind.Slot(it.ID); ok {
			s.Caches = append(s.Caches, Cache{it.ID, cache.At(), cache.Keeper.Seat()})
		}
	case footballKind.Index():
		s.ball = footballOf(it)
		s.Football = &s.ball
	case flagKind.Index():
		s.addFlag(it)
	default:
		s.addFromTable(it)
	}
}

// addFromTable takes in an item of a kind that a weapon or a mode has declared.
func (s *Scene) addFromTable(it *netcode.Item) {
	const most = 8 * MaxPlayers // of each; a projectile that is fading may have any id
	weapon := weaponOfKind[it.Kind]
	switch {
	case weapon == nil && len(s.Pieces) < most:
		s.Pieces = append(s.Pieces, it)
	case weapon != nil && len(s.Projectiles) < most:
		p := Projectile{Weapon: weapon, Seat: it.Owner, At: physics.Vec(it.At()), Fade: it.Fade, Item: it}
		s.Projectiles = append(s.Projectiles, p)
		weapon.rules.show(&s.Projectiles[len(s.Projectiles)-1])
	}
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
