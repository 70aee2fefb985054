// Package settings keeps a player's choices in a file in the data folder. The file is theirs too: it may have comments
// and trailing commas, and saving changes only what has changed.
package settings

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
)

const version = 1

// Limits.
const (
	MaxDelay    = 250 // the longest fixed interpolation delay, in milliseconds
	MaxTextSize = 150 // percent
)

// Settings is the content of the file.
type Settings struct {
	Version    int                 `json:"version"`
	Name       string              `json:"name"`   // empty until the player has been asked
	Volume     int                 `json:"volume"` // percent
	FullScreen bool                `json:"full_screen"`
	TextSize   int                 `json:"text_size"` // percent
	Shake      bool                `json:"shake"`
	Delay      int                 `json:"interpolation_delay_ms"` // zero adapts it to the link
	Address    string              `json:"last_address"`
	Solo       Match               `json:"solo"`
	Host       Match               `json:"host"`
	Keys       map[string][]string `json:"keys,omitempty"`
}

// Match is what the player last chose to play.
type Match struct {
	Modes   string `json:"modes"` // with commas between
	Map     string `json:"map"`   // a built-in one or a file; empty for all that suit, in turn
	Bots    int    `json:"bots"`  // fill up to so many players
	Skill   string `json:"skill"`
	Minutes int    `json:"round_minutes"` // zero for each mode's usual
	Live    bool   `json:"live_spectators"`
	Web     bool   `json:"web"` // a hosted match is served as a page too
}

// Round returns the length of one.
func (m Match) Round() time.Duration { return time.Duration(m.Minutes) * time.Minute }

// Defaults returns the settings of a new player.
func Defaults() Settings {
	return Settings{
		Version: version, Volume: 70, TextSize: 100, Shake: true,
		Solo: Match{Modes: "ffa", Bots: 6, Skill: "normal"}, Host: Match{Modes: "ffa", Bots: 4, Skill: "normal"},
	}
}

func within(what string, value, least, most int, unit string) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %d to %d%s, not %d", what, least, most, unit, value)
	}
	return nil
}

// Validate reports the values that are out of range. Keys are checked one by one as they are read.
func (s Settings) Validate() error {
	return errors.Join(
		within("the volume", s.Volume, 0, 100, ""),
		within("the interpolation delay", s.Delay, 0, MaxDelay, " ms"),
		within("the text size", s.TextSize, 100, MaxTextSize, "%"),
		s.Solo.validate(),
		s.Host.validate(),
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
		within("bots", m.Bots, 0, game.MaxPlayers, ""),
		within("a round", m.Minutes, 0, int(game.MaxRound.Minutes()), " minutes"),
	)
}
