package match

import (
	"fmt"
	"sync"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
)

// venue is what all the rooms of a server share, and orders can change.
type venue struct {
	given    settings // that the server started with
	bans     banList
	visitors visitors

	mu      sync.Mutex
	ordered orderedSettings
}

// settings are replaced whole, so a room may keep a copy.
type settings struct {
	schedule
	bots  int
	skill bot.Skill
	round time.Duration
	delay time.Duration // of spectators
	most  int           // players in a room
}

// orderedSettings has those that orders have set, even to what they were. The rest are nil, and follow the server's flags.
type orderedSettings struct {
	schedule     *schedule
	bots         *int
	skill        *bot.Skill
	round, delay *time.Duration
}

// over returns settings with these in the place of their own.
func (o orderedSettings) over(s settings) settings {
	override(&s.schedule, o.schedule)
	override(&s.bots, o.bots)
	override(&s.skill, o.skill)
	override(&s.round, o.round)
	override(&s.delay, o.delay)
	return s
}

func override[T any](setting, ordered *T) {
	if ordered != nil {
		*setting = *ordered
	}
}

func (s *settings) validate() error {
	switch {
	case s.bots < 0 || s.bots > game.MaxPlayers:
		return fmt.Errorf("bots can fill a room to at most %d players, not %d", game.MaxPlayers, s.bots)
	case s.skill < bot.Easy || s.skill > bot.Hard:
		return fmt.Errorf("the bots' skill must be easy, normal or hard, not %v", s.skill)
	case s.round != 0 && s.round < game.MinRound || s.round > game.MaxRound:
		return fmt.Errorf("a round must last from %v to %v, not %v", game.MinRound, game.MaxRound, s.round)
	}
	return nil
}

func (v *venue) orders() orderedSettings {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.ordered
}

func (v *venue) current() settings { return v.orders().over(v.given) }

func (v *venue) change(apply func(*orderedSettings)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	apply(&v.ordered)
}
