// Package prefs has the settings that are the arena's own. They share a file with those that every game has.
package prefs

import (
	"errors"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// Prefs is the arena's part of the settings.
type Prefs struct {
	Volume int    `json:"volume"` // percent
	Music  int    `json:"music"`  // percent, within the volume
	Colour string `json:"colour"` // one of art.ColourNames, or AnyColour
	Shake  bool   `json:"shake"`
	Solo   Match  `json:"solo"`
	Host   Match  `json:"host"`
	// Newcomer has Play start with the lesson.
	Newcomer bool `json:"newcomer"`
}

// Match is what the player last chose to play.
type Match struct {
	Modes      string `json:"modes"` // with commas between
	Map        string `json:"map"`   // a built-in one or a file; empty for all that suit, in turn
	Bots       int    `json:"bots"`  // fill up to so many players
	Skill      string `json:"skill"`
	Minutes    int    `json:"round_minutes"` // zero for each mode's usual
	Rounds     int    `json:"rounds"`        // that lead to the podium; zero for no end
	ScoreLimit int    `json:"score_limit"`   // zero for none
	Live       bool   `json:"live_spectators"`
	Web        bool   `json:"web"` // a hosted match is served as a page too
}

// Round returns the length of one.
func (m Match) Round() time.Duration { return time.Duration(m.Minutes) * time.Minute }

// Limits returns what ends a round early, and the evening.
func (m Match) Limits() game.Limits { return game.Limits{Score: m.ScoreLimit, Rounds: m.Rounds} }

// Defaults returns those of a new player.
func Defaults() Prefs {
	return Prefs{
		Volume: 70,
		Music:  50,
		Colour: AnyColour,
		Shake:  true,
		Solo:   Match{Modes: "ffa", Bots: 6, Skill: "normal", Rounds: 5},
		Host:   Match{Modes: "ffa", Bots: 4, Skill: "normal", Rounds: 5},
	}
}

// FirstRun implements settings.FirstRunner.
func (p Prefs) FirstRun() settings.Own {
	p.Newcomer = true
	return p
}

// Format describes the arena's settings file.
func Format() settings.Format { return settings.Format{Actions: input.Actions(), Own: Defaults()} }

// Of returns the arena's part of some settings.
func Of(s settings.Settings) Prefs { return s.Own.(Prefs) }

// Edit changes the arena's part of some settings.
func Edit(s *settings.Settings, apply func(*Prefs)) {
	own := Of(*s)
	apply(&own)
	s.Own = own
}

// Change applies a change to those in force, and to the file.
func Change(env *screen.Env, apply func(*Prefs)) {
	env.Change(func(s *settings.Settings) { Edit(s, apply) })
}

// Validate implements settings.Own.
func (p Prefs) Validate() error {
	return errors.Join(
		settings.Within("the volume", p.Volume, 0, 100, ""),
		settings.Within("the music", p.Music, 0, 100, ""),
		validateColour(p.Colour),
		p.Solo.validate(),
		p.Host.validate(),
	)
}

func (m Match) validate() error {
	_, err := bot.ParseSkill(m.Skill)
	for name := range strings.SplitSeq(m.Modes, ",") {
		_, fault := game.ParseMode(name)
		err = errors.Join(err, fault)
	}
	return errors.Join(
		err,
		m.Limits().Validate(),
		settings.Within("bots", m.Bots, 0, game.MaxPlayers, ""),
		settings.Within("a round", m.Minutes, 0, int(game.MaxRound.Minutes()), " minutes"),
	)
}
