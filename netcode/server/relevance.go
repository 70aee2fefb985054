package server

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file chooses the entities that a partial snapshot keeps current: whatever could touch the player before a later
// snapshot could tell of it.

const (
	// leastCurrent is how many of the nearest entities are current however far away, for a game that declares no Reach.
	leastCurrent = 12
	// mostAbstract is how many entities without a place are current unasked, lowest id first, since Move may read any.
	mostAbstract = 32
	// horizonMargin is how much further than a round trip a client draws ahead of what it has been sent.
	horizonMargin = 120 * time.Millisecond
)

// rank is a visible entity's claim to a place in a snapshot.
type rank struct {
	entity *schema.Entity
	// slack is how much further away it is than it would have to be to touch the player. It must be current at zero or less.
	slack    float64
	priority float64 // at which its claim to an update grows
	claim    float64 // to an update, once the entity is known to be deferred and wrong
}

// comparePressure orders ranks, the most pressing first.
func comparePressure(a, b rank) int {
	if a.slack != b.slack {
		return cmp.Compare(a.slack, b.slack)
	}
	return cmp.Compare(a.entity.ID, b.entity.ID)
}

// surroundings are what a viewpoint's entities are ranked by.
type surroundings struct {
	game       *core.Game
	seat       schema.Seat
	state      *schema.State
	survey     *survey
	centre     core.Point
	horizon    float64 // seconds
	touches    []protocol.Touch
	wasCurrent *delta.Set
	priorities Prioritizer
	abstracts  int       // that have been made current for being so
	touched    delta.Set // within the horizon
}

// appendRanks appends those of the visible entities, in order of id.
func (s *surroundings) appendRanks(ranks []rank, visible *delta.Set) []rank {
	own := s.game.Speed
	if avatar := s.game.Schema.Avatar(s.state, s.seat); avatar != nil {
		found := &s.survey.entries[avatar.ID]
		s.centre = found.at
		own = found.speed
	}
	for _, t := range s.touches {
		if float64(s.state.Tick-t.Tick) < s.horizon*float64(s.game.Rate()) {
			s.touched.Add(t.ID)
		}
	}
	radius := cmp.Or(s.game.Reach+(own+s.game.Speed)*s.horizon, 1)
	for i := range s.state.Entities {
		e := &s.state.Entities[i]
		switch {
		case !visible.Has(e.ID):
		case s.game.Schema.Kinds[e.Kind].Joint:
			ranks = append(ranks, s.rankJoint(e, own, radius))
		default:
			ranks = append(ranks, s.rank(e, own, radius))
		}
	}
	return ranks
}

// rankJoint gives a joint the claim of the more pressing of its bodies.
func (s *surroundings) rankJoint(joint *schema.Entity, own, radius float64) rank {
	r := rank{entity: joint, slack: math.Inf(1), priority: 1}
	if joint.Owner == s.seat && s.seat != 0 {
		r.slack = -math.MaxFloat64
	}
	bodies, _ := s.game.Schema.Tied(s.state, joint)
	for _, body := range bodies {
		if body != nil {
			r.slack = min(r.slack, max(s.rank(body, own, radius).slack, -math.MaxFloat64)) // the avatar stays first
		}
	}
	return r
}

// rank takes the player's own speed, and the distance within which a body of the usual speed could touch them.
func (s *surroundings) rank(e *schema.Entity, own, radius float64) rank {
	const avatarWeight, leastPriority, mostPriority = 4, 1e-2, 1e2
	r, role := rank{entity: e, priority: 1}, s.game.Schema.Kinds[e.Kind].Role
	if role != schema.Abstract {
		found := &s.survey.entries[e.ID]
		dx, dy := found.at.X-s.centre.X, found.at.Y-s.centre.Y
		distance := math.Sqrt(dx*dx + dy*dy) // Point.Dist calls Hypot, which is too slow for every entity and viewer
		r.slack = distance - s.game.Reach - (own+found.speed)*s.horizon
		if distance > radius {
			r.priority = radius / distance
		}
	}
	switch role {
	case schema.Scenery: // it may be long, and its place is only its middle
		r.slack -= radius / 2
	case schema.Avatar:
		r.priority *= avatarWeight
	}
	if s.wasCurrent.Has(e.ID) {
		r.slack -= radius / 8 // or one at the edge would be sent whole again and again
	}
	if s.priorities != nil {
		if given := s.priorities.Priority(s.seat, e, r.priority); !math.IsNaN(given) {
			r.priority = given
		}
	}
	switch {
	case e.Owner == s.seat && role == schema.Avatar:
		r.slack = math.Inf(-1)
	case e.Owner == s.seat && s.seat != 0 || math.IsInf(r.priority, 1) || s.touched.Has(e.ID):
		r.slack = -math.MaxFloat64
	case role == schema.Abstract && s.abstracts == mostAbstract:
		r.slack = math.Inf(1)
	case role == schema.Abstract:
		r.slack, s.abstracts = 0, s.abstracts+1
	}
	r.priority = min(max(r.priority, leastPriority), mostPriority)
	return r
}

// mergeRanks takes the ranks that two players give to the same entities, and leaves each entity the better of its claims.
func mergeRanks(first, second []rank) []rank {
	for i := range first {
		first[i].slack = min(first[i].slack, second[i].slack)
		first[i].priority = max(first[i].priority, second[i].priority)
	}
	return first
}

// chooseCurrent moves the ranks that should be current to the front, the most pressing first, and returns how many they are.
// It leaves the others in no order, since sorting all of a large world for each viewer would take a fifth of a room's time.
func chooseCurrent(s *schema.Schema, ranks []rank) (n int) {
	couldTouch := 0
	for i := range ranks {
		if ranks[i].slack <= 0 {
			ranks[couldTouch], ranks[i] = ranks[i], ranks[couldTouch]
			couldTouch++
		}
	}
	slices.SortFunc(ranks[:couldTouch], comparePressure)

	placed := 0
	for ; n < min(len(ranks), protocol.MaxCurrent); n++ {
		if n >= couldTouch {
			if placed >= leastCurrent {
				break
			}
			moveMostPressingFirst(ranks[n:])
			if math.IsInf(ranks[n].slack, 1) {
				break
			}
		}
		if s.Kinds[ranks[n].entity.Kind].Role != schema.Abstract {
			placed++
		}
	}
	return n
}

func moveMostPressingFirst(ranks []rank) {
	best := 0
	for i := range ranks {
		if ranks[i].slack <= ranks[best].slack && comparePressure(ranks[i], ranks[best]) < 0 {
			best = i
		}
	}
	ranks[0], ranks[best] = ranks[best], ranks[0]
}
