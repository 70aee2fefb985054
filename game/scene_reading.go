package game

import (
	"cmp"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file fills a Scene from a picture or a state.

// Read fills the scene from a seat's picture, reusing its memory.
func (s *Scene) Read(w *World, seat schema.Seat, items []netcode.Item) {
	s.begin(w, seat)
	for i := range items {
		it := &items[i]
		e := it.Entity(arenaSchema)
		if !s.add(&e, physics.Vec(it.At())) {
			s.addFromTable(it)
		}
	}
	s.finish()
}

// ReadState is [Scene.Read] for the picture of one state, such as a room gives its bots. It is several times quicker, since
// it makes no items of the kinds that every mode has.
// One scene may serve many seats by turns, each with its own outlook.
func (s *Scene) ReadState(w *World, seat schema.Seat, state *schema.State, outlook *Outlook) {
	s.Eye = outlook.eye
	s.covers = outlook.covers
	s.begin(w, seat)
	for i := range state.Entities {
		e := &state.Entities[i]
		if !s.add(e, rigid.At(e)) {
			alone := schema.State{Entities: state.Entities[i : i+1]}
			s.items = netcode.AppendItems(s.items, arenaSchema, &alone, &alone, 0)
		}
	}
	for i := range s.items {
		s.addFromTable(&s.items[i])
	}
	s.finish()
	*outlook = Outlook{s.Eye, s.covers}
}

// Outlook is what a seat's scene carries over from one picture to the next.
type Outlook struct {
	eye    physics.Vec
	covers [MaxPlayers]physics.Cover
}

// begin empties the scene.
func (s *Scene) begin(w *World, seat schema.Seat) {
	*s = Scene{
		World: w, Seat: seat, Eye: s.Eye, covers: s.covers, items: s.items[:0],
		Scores: s.Scores[:0], Players: s.Players[:0], Props: s.Props[:0], Caches: s.Caches[:0],
		Projectiles: s.Projectiles[:0], Pieces: s.Pieces[:0], Flags: s.Flags[:0], Racks: s.Racks[:0],
	}
}

// finish works out what depends on more than one entity.
func (s *Scene) finish() {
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
	if s.Round.Fog && s.Seat != 0 {
		for i := range s.Players {
			s.Players[i].Shadowed = s.hides(&s.Players[i], teamOf[min(s.Seat, schema.MaxSeat)])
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

// add takes in an entity that is drawn at a place, if it has an id that its kind may have. That bounds how many of each a scene
// can hold, whatever a server or a recording claims. It reports false for a kind that is for addFromTable.
func (s *Scene) add(e *schema.Entity, at physics.Vec) (known bool) {
	switch e.Kind {
	case crateKind.Index(), ballKind.Index():
		if _, ok := crateKind.Slot(e.ID); ok {
			prop := cmp.Or(crateKind.Of(e), ballKind.Of(e))
			s.Props = append(s.Props, Prop{e.ID, physics.Pose{At: at, Angle: prop.Angle()}, e.Kind == ballKind.Index()})
		}
	case pickupKind.Index():
		if i, ok := pickupKind.Slot(e.ID); ok {
			s.Waits[i] = int(pickupKind.Of(e).Wait)
		}
	case scoreKind.Index():
		if e.ID == scoreKind.ID(e.Owner) && len(s.Scores) < int(schema.MaxSeat) {
			s.Scores = append(s.Scores, scoreOf(e.Owner, scoreKind.Of(e)))
			s.Scores[len(s.Scores)-1].Place = int(*finalPlace.Of(e))
		}
	case PlayerKind.Index():
		if e.ID == PlayerKind.ID(e.Owner) {
			s.Players = append(s.Players, playerOf(e, at))
		}
	case switchKind.Index():
		if i, ok := switchKind.Slot(e.ID); ok {
			s.Pressed[i] = switchKind.Of(e).Pressed.On()
		}
	case rackKind.Index():
		s.addRack(e)
	case gateKind.Index():
		if i, ok := gateKind.Slot(e.ID); ok && !gateKind.Of(e).Open.On() {
			s.Gates |= 1 << i
		}
	case roundKind.Index():
		s.Round = roundOf(roundKind.Of(e))
	case eveningKind.Index():
		s.Evening = eveningOf(eveningKind.Of(e))
	case cacheKind.Index():
		if _, ok := cacheKind.Slot(e.ID); ok {
			cache := cacheKind.Of(e)
			s.Caches = append(s.Caches, Cache{e.ID, cache.At(), cache.Keeper.Seat()})
		}
	case footballKind.Index():
		s.ball = footballOf(footballKind.Of(e), at)
		s.Football = &s.ball
	case flagKind.Index():
		s.addFlag(e, at)
	default:
		return false
	}
	return true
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
