package game

import (
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxBallot is how many choices a vote has at most.
const MaxBallot = 3

// ballot is the part of the rules that holds the vote on the next round.
type ballot struct {
	*arena
	titles []string
}

func (b *ballot) isOpen() bool { return b.over() && len(b.titles) > 1 }

// replace changes the choices. If they differ, the votes so far are void.
func (b *ballot) replace(titles []string) {
	if !slices.Equal(titles, b.titles) {
		for _, score := range scoreKind.All(b.state) {
			score.Vote = 0
		}
	}
	b.titles = titles
}

// offer tells everyone the choices, if there is a vote.
func (b *ballot) offer() {
	if b.isOpen() {
		tell(b.room, ballotEvent, netcode.Event{}, ballotPaper{[]byte(strings.Join(b.titles, "\n"))})
	}
}

func (b *ballot) vote(seat schema.Seat, choice int32) (refusal string) {
	if !b.isOpen() || choice < 1 || int(choice) > len(b.titles) {
		return "there is no such choice now"
	}
	b.score(seat).Vote = choice
	return ""
}

// winner returns the index of the title with the most votes. The earlier one wins a tie.
func (b *ballot) winner() int {
	var tally [MaxBallot]int
	for _, score := range scoreKind.All(b.state) {
		if score.Vote > 0 {
			tally[score.Vote-1]++
		}
	}
	return slices.Index(tally[:], slices.Max(tally[:]))
}
