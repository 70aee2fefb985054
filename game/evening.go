package game

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// This file gives an evening its shape: what ends a round early, and how many rounds lead to the podium.

// The most that a host can choose.
const (
	MaxScoreLimit = 9999
	MaxRounds     = 99
)

// maxPlayed is where the count of an endless evening's rounds stops.
const maxPlayed = 9998

// Limits say when a round and an evening end. Zero is no limit.
type Limits struct {
	Score  int // the kills, goals or captures that end a round before its time
	Rounds int // after which there is a podium, and then a new evening
}

// Validate returns which limit is out of range, or nil.
func (l Limits) Validate() error {
	switch {
	case l.Score < 0 || l.Score > MaxScoreLimit:
		return fmt.Errorf("the score limit must be from 1 to %d, or 0 for none, not %d", MaxScoreLimit, l.Score)
	case l.Rounds < 0 || l.Rounds > MaxRounds:
		return fmt.Errorf("an evening has 1 to %d rounds, or 0 for no end, not %d", MaxRounds, l.Rounds)
	}
	return nil
}

// Evening is the state of a match beyond its round.
type Evening struct {
	ScoreLimit int // of this round, or zero
	Rounds     int // zero if the evening has no end
	Played     int // rounds that have had a result
	// Decided says that this round has had its result. One that was given up is over without.
	Decided bool
	Podium  bool // the last round's break is over, and the podium is on show
	// Paused says that the host has stopped the clock. The world stands still too once Round.Hold is not zero.
	Paused bool
}

// Finished reports whether the evening's last round has had its result.
func (e Evening) Finished() bool { return e.Rounds > 0 && e.Played >= e.Rounds }

// RoundName returns what players call a round, such as "round 7", or "round 2 of 5" in an evening that has an end.
func (e Evening) RoundName(round Round) string {
	switch {
	case e.Rounds == 0:
		return fmt.Sprint("round ", round.Number)
	case e.Decided:
		return fmt.Sprintf("round %d of %d", e.Played, e.Rounds)
	}
	return fmt.Sprintf("round %d of %d", e.Played+1, e.Rounds)
}

// RoundName is [Evening.RoundName] for the scene's round.
func (s *Scene) RoundName() string { return s.Evening.RoundName(s.Round) }

type eveningState struct {
	ScoreLimit int32 `net:"max=9999"`
	Rounds     int32 `net:"max=9999"`
	Played     int32 `net:"max=9999"`
	Decided    typed.Flag
	Podium     typed.Flag

	// See pause.go.
	PauseWanted typed.Flag
	StopsIn     int32 `net:"timer"` // ticks
	Stopped     typed.Flag
}

func eveningOf(e *eveningState) Evening {
	return Evening{
		ScoreLimit: int(e.ScoreLimit), Rounds: int(e.Rounds), Played: int(e.Played),
		Decided: e.Decided.On(), Podium: e.Podium.On(), Paused: e.paused(),
	}
}

var (
	eveningKind *typed.Entities[eveningState]
	// finalPlace is a score's place once the round has had its result. It is zero for whoever came after that.
	finalPlace *typed.AddedField[int32]
)

// evenings is the line of the table that declares all this.
type evenings struct{}

func (evenings) enlist() []award { return nil }

func (evenings) declare(def *definition) {
	eveningKind = typed.Kind[eveningState](def, "evening", schema.Abstract, typed.Count(1), typed.Max("stops_in", maxPauseLead))
	finalPlace = typed.Field[int32](scoreKind, "place", fmt.Sprint("max=", schema.MaxSeat))
	declarePodium(def)
}

// eveningIn returns the evening of a state. That of an older recording has none.
func eveningIn(state *schema.State) *eveningState { return eveningKind.Get(state, eveningKind.IDAt(0)) }

func (a *arena) evening() *eveningState { return eveningIn(a.state) }

// openEvening gives the state an evening, unless it has one.
func (a *arena) openEvening() {
	if a.evening() == nil {
		a.state.Put(eveningKind.Make(eveningKind.IDAt(0), 0, 0, eveningState{}))
	}
}

// place returns a seat's final place. Like score it points into the state.
func (a *arena) place(seat schema.Seat) *int32 {
	return finalPlace.Of(a.state.Find(scoreKind.ID(seat)))
}

// useLimits takes up those of the options. An evening that has had as many rounds as they ask for gets one more.
func (r *rounds) useLimits() {
	evening, limits := r.evening(), r.options.Limits
	evening.ScoreLimit = int32(limits.Score)
	evening.Rounds = 0
	if limits.Rounds > 0 {
		evening.Rounds = max(int32(limits.Rounds), evening.Played+1)
	}
}

// limitReached reports whether a team, or a player in a mode without teams, has the score that ends the round.
func (r *rounds) limitReached() bool {
	limit := r.evening().ScoreLimit
	if limit == 0 {
		return false
	}
	if r.mode.traits().teams {
		return max(r.round().Orange, r.round().Blue) >= limit
	}
	for _, score := range scoreKind.All(r.state) {
		if score.Kills >= limit {
			return true
		}
	}
	return false
}

// newEvening forgets the one that has had its podium.
func (r *rounds) newEvening() {
	r.evening().Played = 0
	r.standings.startEvening()
	r.moments.best = nil
	r.podium = nil
	r.warmingUp = r.options.WarmUp && !r.restarted
	r.room.Log().Info("a new evening begins")
}

// Evening returns the state of the match beyond its round.
func (r *Rules) Evening() Evening { return eveningOf(r.evening()) }

// SetLimits changes them from the next round on, or at once in a warm-up.
func (r *Rules) SetLimits(l Limits) {
	r.rounds.options.Limits = l
	if r.round().Phase == WarmUp {
		r.rounds.useLimits()
	}
}
