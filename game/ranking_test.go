package game

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/schema"
)

func TestRankingIsAStableSortInWhichEqualScoresShareAPlace(t *testing.T) {
	compare := func(a, b Score) int {
		return cmp.Or(b.Goals-a.Goals, b.Assists-a.Assists, b.Kills-a.Kills, a.Deaths-b.Deaths)
	}
	dice := rand.New(rand.NewPCG(1, 1))
	for size := range int(schema.MaxSeat) + 1 {
		var got []Score
		for seat := range schema.Seat(size) {
			s := Score{Seat: seat + 1, Goals: dice.IntN(2), Assists: 255 * dice.IntN(2)}
			s.Kills = 9999 * dice.IntN(2)
			s.Deaths = 9999 * dice.IntN(2)
			got = append(got, s)
		}
		want := slices.Clone(got)
		slices.SortStableFunc(want, compare)
		for i := range want {
			want[i].Place = 1 + slices.IndexFunc(want, func(s Score) bool { return compare(s, want[i]) == 0 })
		}
		rank(got)
		if !slices.Equal(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}
