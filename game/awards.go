package game

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

type fields = [schema.MaxFields]int32

// feats are what a player has done in a round, beyond their score. The fields are exported for checkpoints.
type feats struct{ Shots, Hits, Blasts, Touches, Streak, BestStreak int32 }

// Award is a mention at the end of a round. The zero value is none.
type Award struct {
	kind  uint8
	value int
}

// awards are in order of worth. Each goes to whoever has most of something, if that is enough, and has no other yet.
var awards = [...]struct {
	title, detail string
	least         int32
	of            func(f *feats, score *fields) int32
}{
	{},
	{"Top scorer", "%d goals", 2, func(_ *feats, score *fields) int32 { return score[fGoals] }},
	{"Playmaker", "%d assisted", 1, func(_ *feats, score *fields) int32 { return score[fAssists] }},
	{"Rampage", "%d kills in one life", 3, func(f *feats, _ *fields) int32 { return f.BestStreak }},
	{"Sharpshooter", "%d%% of shots hit", 1, func(f *feats, _ *fields) int32 { return 100 * f.Hits / max(f.Shots, 1) * bit(f.Shots >= 4) }},
	{"Demolition", "%d caught in blasts", 1, func(f *feats, _ *fields) int32 { return f.Blasts }},
	{"Everywhere", "%d touches of the ball", 3, func(f *feats, _ *fields) int32 { return f.Touches }},
}

// Title returns the award's name, or "".
func (a Award) Title() string { return awards[a.kind].title }

// Detail says what it is for.
func (a Award) Detail() string {
	if a.kind == 0 {
		return ""
	}
	return fmt.Sprintf(awards[a.kind].detail, a.value)
}

func (r *Rules) giveAwards() {
	for kind := 1; kind < len(awards); kind++ {
		value := func(p *player) int32 { return awards[kind].of(&p.feats, &r.score(p.seat).Fields) }
		best := awards[kind].least
		for _, p := range r.players {
			best = max(best, value(p))
		}
		if i := slices.IndexFunc(r.players, func(p *player) bool { return value(p) == best && r.score(p.seat).Fields[fAward] == 0 }); i >= 0 {
			f := &r.score(r.players[i].seat).Fields
			f[fAward], f[fAwardFor] = int32(kind), min(best, 255)
		}
	}
}
