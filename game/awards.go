package game

import (
	"fmt"
	"slices"
)

// feat is something that is counted for each player in a round, beyond their score. It is a key in checkpoints.
type feat string

type feats map[feat]int32

// count is what an award goes by, if that is just the feat.
func (f feat) count(done feats, _ *scoreState) int32 { return done[f] }

const (
	streak     feat = "Streak" // kills in this life
	bestStreak feat = "BestStreak"
)

// maxAwardFor is the most that an award can say it is for.
const maxAwardFor = 255

// award is a kind of mention. It goes to whoever has most of something, if that is enough, and has no other yet.
type award struct {
	// number is its place in order of worth, and is in recordings. Awards without one follow, in the order of the table.
	number        int
	title, detail string // the second has a %d
	least         int32
	of            func(done feats, score *scoreState) int32
	mode          *modeTraits // in which alone it is given, or nil
}

var rampage = award{number: 3, title: "Rampage", detail: "%d kills in one life", least: 3, of: bestStreak.count}

// awards are by number. The first stands for none.
var awards []award

func numberAwards(all []award) {
	numbered := slices.DeleteFunc(slices.Clone(all), func(a award) bool { return a.number == 0 })
	slices.SortFunc(numbered, func(a, b award) int { return a.number - b.number })
	others := slices.DeleteFunc(all, func(a award) bool { return a.number != 0 })
	awards = slices.Concat([]award{{}}, numbered, others)
}

// Award is a mention at the end of a round. The zero value is none.
type Award struct{ number, value int32 }

func (a Award) exists() bool { return a.number > 0 && int(a.number) < len(awards) }

// Title returns the award's name, or "".
func (a Award) Title() string {
	if !a.exists() {
		return ""
	}
	return awards[a.number].title
}

// Detail says what it is for.
func (a Award) Detail() string {
	if !a.exists() {
		return ""
	}
	return fmt.Sprintf(awards[a.number].detail, a.value)
}

// giveAwards gives the mode's own first.
func giveAwards(a *arena) {
	giveAwardsOf(a, a.mode.traits())
	giveAwardsOf(a, nil)
}

func giveAwardsOf(a *arena, mode *modeTraits) {
	for number := 1; number < len(awards); number++ {
		if awards[number].mode != mode {
			continue
		}
		value := func(p *player) int32 { return awards[number].of(p.feats, a.score(p.seat)) }
		best := awards[number].least
		for _, p := range a.players {
			best = max(best, value(p))
		}
		for _, p := range a.players {
			if score := a.score(p.seat); value(p) == best && score.Award == 0 {
				score.Award = int32(number)
				score.AwardFor = min(best, maxAwardFor)
				break
			}
		}
	}
}
