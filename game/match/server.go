package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
)

// server is what all the rooms of a server share, and orders can change.
type server struct {
	options Options
	given   settings // that the server started with

	mu      sync.Mutex
	ordered orderedSettings
}

func newServer(o Options) (*server, error) {
	config := o.Server
	if len(o.Rotation) == 0 {
		return nil, errors.New("the rotation is empty, so there is nothing to play")
	}
	for _, stage := range o.Rotation {
		if err := stage.Validate(); err != nil {
			return nil, err
		}
	}
	if config.MaxPlayers < 0 || config.MaxPlayers > game.MaxPlayers {
		return nil, fmt.Errorf("a room holds 1 to %d players, not %d", game.MaxPlayers, config.MaxPlayers)
	}
	given := settings{
		schedule:   rotation.Schedule{}.WithStages(slices.Clone(o.Rotation)),
		bots:       o.Bots,
		skill:      o.Skill,
		round:      o.Round,
		limits:     o.Limits,
		delay:      o.givenDelay(config.SpectatorDelay),
		maxPlayers: cmp.Or(config.MaxPlayers, game.MaxPlayers),
	}
	if err := given.validate(); err != nil {
		return nil, err
	}
	return &server{options: o, given: given}, nil
}

// settings are replaced whole, so a room may keep a copy.
type settings struct {
	schedule   rotation.Schedule
	bots       int
	skill      bot.Skill
	round      time.Duration
	limits     game.Limits
	delay      time.Duration // of spectators
	maxPlayers int           // in a room
}

// orderedSettings has those that orders have set, even to what they were. The rest are nil, and follow the server's flags.
type orderedSettings struct {
	schedule           *rotation.Schedule
	bots               *int
	skill              *bot.Skill
	round, delay       *time.Duration
	scoreLimit, rounds *int
}

// over returns settings with these in the place of their own.
func (o orderedSettings) over(s settings) settings {
	override(&s.schedule, o.schedule)
	override(&s.bots, o.bots)
	override(&s.skill, o.skill)
	override(&s.round, o.round)
	override(&s.delay, o.delay)
	override(&s.limits.Score, o.scoreLimit)
	override(&s.limits.Rounds, o.rounds)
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
	return s.limits.Validate()
}

func (s *server) orders() orderedSettings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ordered
}

func (s *server) current() settings { return s.orders().over(s.given) }

func (s *server) change(apply func(*orderedSettings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply(&s.ordered)
}

// maps returns every map that the server was started with or has been ordered to play.
func (s *server) maps() []*rotation.Map {
	return slices.Concat(s.current().schedule.Maps(), s.given.schedule.Maps())
}
