package server

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/picture"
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
}

// surroundings are what a viewpoint's entities are ranked by.
type surroundings struct {
	game          *core.Game
	seat          schema.Seat
	state, before *schema.State
	centre        core.Point
	horizon       float64 // seconds
	touches       []protocol.Touch
	wasCurrent    *delta.Set
	priorities    Prioritizer
	abstracts     int // that have been made current for being so
}

// speed returns how fast an entity may be moving within the horizon: as it is now, or as fast as bodies usually get.
func (s *surroundings) speed(e *schema.Entity) float64 {
	if old := s.before.Find(e.ID); e.Same(old) && (e.Fields[0] != old.Fields[0] || e.Fields[1] != old.Fields[1]) {
		step := picture.Place(s.game.Schema, e).Dist(picture.Place(s.game.Schema, old))
		return max(step*float64(s.game.Rate()), s.game.Speed)
	}
	return s.game.Speed
}

// appendRanks appends those of the visible entities, the most pressing first.
func (s *surroundings) appendRanks(ranks []rank, visible *delta.Set) []rank {
	own := s.game.Speed
	if avatar := s.game.Schema.Avatar(s.state, s.seat); avatar != nil {
		s.centre, own = picture.Place(s.game.Schema, avatar), s.speed(avatar)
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
	slices.SortFunc(ranks, func(a, b rank) int {
		return cmp.Or(cmp.Compare(a.slack, b.slack), cmp.Compare(a.entity.ID, b.entity.ID))
	})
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
		distance := picture.Place(s.game.Schema, e).Dist(s.centre)
		r.slack, r.priority = distance-s.game.Reach-(own+s.speed(e))*s.horizon, radius/max(distance, radius)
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
	touched := func(t protocol.Touch) bool {
		return t.ID == e.ID && float64(s.state.Tick-t.Tick) < s.horizon*float64(s.game.Rate())
	}
	switch {
	case e.Owner == s.seat && role == schema.Avatar:
		r.slack = math.Inf(-1)
	case e.Owner == s.seat && s.seat != 0 || math.IsInf(r.priority, 1) || slices.ContainsFunc(s.touches, touched):
		r.slack = -math.MaxFloat64
	case role == schema.Abstract && s.abstracts == mostAbstract:
		r.slack = math.Inf(1)
	case role == schema.Abstract:
		r.slack, s.abstracts = 0, s.abstracts+1
	}
	r.priority = min(max(r.priority, leastPriority), mostPriority)
	return r
}

// mergeRanks takes the sorted ranks of two players, and leaves each entity the better of its claims.
func mergeRanks(ranks []rank) []rank {
	var priorities [schema.MaxID + 1]float64
	for _, r := range ranks {
		priorities[r.entity.ID] = max(priorities[r.entity.ID], r.priority)
	}
	var taken delta.Set
	merged := ranks[:0]
	for _, r := range ranks {
		if !taken.Has(r.entity.ID) {
			taken.Add(r.entity.ID)
			r.priority = priorities[r.entity.ID]
			merged = append(merged, r)
		}
	}
	return merged
}

// wantCurrent returns how many of the ranks should be current, if all of those fit.
func wantCurrent(s *schema.Schema, ranks []rank) (n int) {
	placed := 0
	for ; n < min(len(ranks), protocol.MaxCurrent); n++ {
		couldTouch := ranks[n].slack <= 0
		fillsUp := placed < leastCurrent && !math.IsInf(ranks[n].slack, 1)
		if !couldTouch && !fillsUp {
			break
		}
		if s.Kinds[ranks[n].entity.Kind].Role != schema.Abstract {
			placed++
		}
	}
	return n
}
