package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// MaxMoments is how many of an evening's best moments the podium has.
const MaxMoments = 3

// Moment is one of an evening's best. Its fields are exported for checkpoints too.
type Moment struct {
	ID     uint64 // no other moment of the room has it
	Title  string // such as "Longest shot"; an evening has one moment for each
	Detail string
	Name   string // of whoever did it
	Round  int    // counted within the evening

	// Only the server knows these.
	Seat  schema.Seat
	Tick  schema.Tick
	Worth int
}

// moments is the part of the rules that picks the evening's best moments. An evening without an end has none.
type moments struct {
	arena *arena
	best  []Moment // the best first
	last  uint64   // the id that was given out last

	// For each seat: when it last killed, and how many kills had then followed each other quickly.
	killedAt [schema.MaxSeat + 1]schema.Tick
	inARow   [schema.MaxSeat + 1]int
}

// note offers what a player has done on this tick. Its worth ranks it against moments of any kind: a plain kill is worth
// about 10, and 60 is rare.
func (m *moments) note(p *player, title, detail string, worth int) {
	a := m.arena
	if p == nil || a.evening().Rounds == 0 || a.round().Phase == WarmUp {
		return
	}
	// Two moments of one tick would be the same clip.
	isRival := func(old Moment) bool { return old.Title == title || old.Tick == a.state.Tick }
	if slices.ContainsFunc(m.best, func(old Moment) bool { return isRival(old) && old.Worth >= worth }) {
		return
	}
	m.last++
	m.best = append(slices.DeleteFunc(m.best, isRival), Moment{
		ID: m.last, Title: title, Detail: detail, Name: p.name, Round: int(a.evening().Played) + 1,
		Seat: p.seat, Tick: a.state.Tick, Worth: worth,
	})
	slices.SortStableFunc(m.best, func(a, b Moment) int { return cmp.Compare(b.Worth, a.Worth) })
	m.best = m.best[:min(len(m.best), MaxMoments)]
}

// noteKill weighs a kill that counts, whose victim died at a place.
func (m *moments) noteKill(killer *player, at physics.Vec) {
	const quickly, leastStreak = 4 * TickRate, 3
	a, seat := m.arena, killer.seat
	if a.now()-m.killedAt[seat] > quickly {
		m.inARow[seat] = 0
	}
	m.killedAt[seat] = a.now()
	m.inARow[seat]++

	metres := int(killer.eye.Dist(at) + 0.5)
	m.note(killer, "Longest kill", fmt.Sprintf("from %d m", metres), 10+metres)
	if n := m.inARow[seat]; n > 1 {
		m.note(killer, "Quick work", fmt.Sprintf("%d kills in quick succession", n), 22*n)
	}
	if n := int(killer.feats[streak]); n >= leastStreak {
		m.note(killer, "Longest streak", fmt.Sprintf("%d kills in one life", n), 14*n)
	}
	if body := a.body(seat); body != nil && body.Health <= MaxHealth/3 {
		m.note(killer, "Closest call", fmt.Sprintf("a kill with %d health left", body.Health), 45-int(body.Health)/2)
	}
}

// noteGoal weighs a goal that has been counted, given the ball's speed.
func (m *moments) noteGoal(goal Goal, speed float64) {
	const hatTrick, kilometresAnHour = 3, 3.6
	a := m.arena
	scorer := a.player(goal.Scorer)
	if scorer == nil || goal.Own {
		return
	}
	m.note(scorer, "Hardest goal", fmt.Sprintf("at %.0f km/h", speed*kilometresAnHour), 20+int(speed))
	if goal.Assist != 0 {
		m.note(scorer, "Team goal", "set up by a pass", 32)
	}
	if n := int(a.score(scorer.seat).Goals); n >= hatTrick {
		m.note(scorer, "Hat-trick", fmt.Sprintf("%d goals in one round", n), 16*n)
	}
	if a.round().Phase == GoldenGoal {
		m.note(scorer, "Golden goal", "which won the round", 60)
	}
}

// noteCapture weighs a capture that has been counted.
func (m *moments) noteCapture(carrier *player) {
	a := m.arena
	health := int(a.body(carrier.seat).Health)
	m.note(carrier, "Boldest capture", fmt.Sprintf("with %d health left", health), 55-health/5)
	if a.round().Phase == GoldenGoal {
		m.note(carrier, "Golden capture", "which won the round", 60)
	}
}

// Moments returns the evening's best so far, the best first. They are valid until the next tick.
func (r *Rules) Moments() []Moment { return r.moments.best }
