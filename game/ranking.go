package game

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// merit is what scores are ranked by, as one number: most goals, assists and kills, then fewest deaths.
func (s *Score) merit() int64 {
	const span = 1 << 15 // more than any of those counts can be
	return ((int64(s.Goals)*span+int64(s.Assists))*span+int64(s.Kills))*span - int64(s.Deaths)
}

// rank sorts the scores of different seats, best first. Equal scores share a place, and keep their order. Every bot does
// this on every tick, so it counts who is ahead of each score, and then moves each only once.
func rank(scores []Score) {
	var merits [schema.MaxSeat + 1]int64
	var goesTo [schema.MaxSeat + 1]int
	for i := range scores {
		merits[i] = scores[i].merit()
	}
	for i := range scores {
		better, tiedBefore := 0, 0
		for j, other := range merits[:len(scores)] {
			if other > merits[i] {
				better++
			} else if other == merits[i] && j < i {
				tiedBefore++
			}
		}
		scores[i].Place = better + 1
		goesTo[i] = better + tiedBefore
	}
	for i := range scores {
		for goesTo[i] != i {
			j := goesTo[i]
			scores[i], scores[j] = scores[j], scores[i]
			goesTo[i], goesTo[j] = goesTo[j], goesTo[i]
		}
	}
}

// sortByPlace sorts scores that have their final places. Those without one come last.
func sortByPlace(scores []Score) {
	const last = int(schema.MaxSeat) + 1
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Or(a.Place, last) - cmp.Or(b.Place, last) })
}

// Winner returns the seat that alone holds first place among ranked scores, or zero.
func Winner(scores []Score) schema.Seat {
	if len(scores) == 0 || scores[0].Place != 1 || len(scores) > 1 && scores[1].Place == 1 {
		return 0
	}
	return scores[0].Seat
}
