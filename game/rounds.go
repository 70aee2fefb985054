package game

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// The shortest and the longest round.
const (
	MinRound = 5 * time.Second
	MaxRound = maxRoundSeconds * time.Second
)

const (
	maxRoundSeconds   = 2 * 60 * 60
	intermissionTicks = 8 * TickRate
)

func (r *Rules) round() *schema.Entity { return r.state.Find(idRound) }

func (r *Rules) over() bool { return r.round().Fields[fOver] != 0 }

// Round returns the state of the match.
func (r *Rules) Round() Round {
	f := &r.round().Fields
	return Round{int(f[fNumber]), f[fOver] != 0, int(f[fSeconds]), f[fFog] != 0}
}

func (r *Rules) keepTime() {
	switch {
	case r.state.Tick < r.ends:
	case r.over():
		r.startRound()
	default:
		r.endRound()
	}
	r.round().Fields[fSeconds] = secondsUntil(r.ends, r.state.Tick)
}

func (r *Rules) startRound() {
	r.ends = r.state.Tick + schema.Tick(r.options.Round*TickRate/time.Second)
	f := &r.round().Fields
	f[fNumber], f[fOver], f[fSeconds] = f[fNumber]+1, 0, secondsUntil(r.ends, r.state.Tick)
	for _, p := range r.players {
		score := r.score(p.seat)
		score.Fields[fKills], score.Fields[fDeaths], p.spawnAt = 0, 0, 0
	}
	r.clearCaches()
	r.resetFixtures()
}

func (r *Rules) endRound() {
	r.ends, r.round().Fields[fOver] = r.state.Tick+intermissionTicks, 1
	number := int(r.round().Fields[fNumber])
	var scores []Score
	for _, p := range r.players {
		f := r.score(p.seat).Fields
		scores = append(scores, Score{Seat: p.seat, Kills: int(f[fKills]), Deaths: int(f[fDeaths])})
		r.state.Remove(playerID(p.seat))
	}
	rank(scores)
	winner := ""
	for _, p := range r.room.Players() {
		if p.Seat == Winner(scores) {
			winner = p.Name
		}
	}
	r.room.Log().Info("round over", "round", number, "winner", winner)
	for _, s := range scores {
		p := r.player(s.Seat)
		p.result, p.resultAt = Result{number, winner, scores[0].Kills, s.Place, len(scores), s.Kills, s.Deaths}, r.state.Tick
		r.room.Emit(p.result.event(p.seat))
	}
}

// rank sorts scores by most kills, then fewest deaths. Equal scores share a place.
func rank(scores []Score) {
	compare := func(a, b Score) int { return cmp.Or(b.Kills-a.Kills, a.Deaths-b.Deaths) }
	slices.SortStableFunc(scores, compare)
	for i := range scores {
		scores[i].Place = i + 1
		if i > 0 && compare(scores[i-1], scores[i]) == 0 {
			scores[i].Place = scores[i-1].Place
		}
	}
}

// Winner returns the seat that alone holds first place among ranked scores, or zero.
func Winner(scores []Score) schema.Seat {
	if len(scores) == 0 || len(scores) > 1 && scores[1].Place == 1 {
		return 0
	}
	return scores[0].Seat
}
