package game

import (
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// A round ends when somebody has the winning score, or when its time is up.
const (
	WinningScore = 5
	RoundTicks   = 150 * TickRate
)

// CountdownTicks is how long every fighter floats at the start of a round.
const CountdownTicks = 2 * TickRate

const (
	resultTicks = 5 * TickRate
	lastNumber  = 9999 // after which rounds count from 1 again
)

// Countdown returns the ticks until the fighting starts, or zero once it has.
func (r *Round) Countdown() int32 { return max(r.Left-(RoundTicks-CountdownTicks), 0) }

func (r *rules) round() *Round { return Rounds.Get(r.room.State(), Rounds.IDAt(0)) }

// CurrentRound implements [host.RoundKeeper], so that each round gets a recording which its players can download.
func (r *rules) CurrentRound() host.Round {
	round := r.round()
	return host.Round{Number: int(round.Number), Over: round.Over.On()}
}

// keepRound ends the round when it is decided, and starts the next once the results have been shown.
func (r *rules) keepRound() {
	round := r.round()
	if round.Over.On() {
		if round.Left == 0 {
			r.startRound(round.Number%lastNumber + 1)
		}
		return
	}
	leader, score := r.leader()
	won := leader != 0 && score >= WinningScore
	if won || round.Left == 0 {
		*round = Round{Number: round.Number, Left: resultTicks, Over: typed.FlagOf(true), Winner: typed.Seat(leader)}
		r.room.Commit() // a crash cannot take the win back
	}
}

func (r *rules) startRound(number int32) {
	*r.round() = Round{Number: number, Left: RoundTicks}
	for e, f := range Fighters.All(r.room.State()) {
		r.enter(e.Owner, Fighter{Away: f.Away, Novice: f.Novice})
	}
	for crate := range Crates.All(r.room.State()) {
		r.restock(crate, 0)
	}
}

// leader returns the best score and who has it. The seat is zero if several have, or nobody has scored.
func (r *rules) leader() (seat schema.Seat, best int32) {
	for e := range Fighters.All(r.room.State()) {
		score := r.fighter(e.Owner).Score
		if score > best {
			seat = e.Owner
			best = score
		} else if score == best {
			seat = 0
		}
	}
	return seat, best
}
