// Package settings keeps a player's choices in a file in the data folder. The file is theirs too: it may have comments
// and trailing commas, and saving changes only what has changed.
package settings

import (
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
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
	Name       string              `json:"name"` // empty until the player has been asked
	FullScreen bool                `json:"full_screen"`
	TextSize   int                 `json:"text_size"`              // percent
	Delay      int                 `json:"interpolation_delay_ms"` // zero adapts it to the link
	Address    string              `json:"last_address"`
	Relay      string              `json:"last_relay,omitempty"` // its address; its password is never saved
	Hosting    Hosting             `json:"hosting,omitzero"`
	SendScreen Answer              `json:"send_screen,omitempty"` // to the others, when a moment is disputed
	Keys       map[string][]string `json:"keys,omitempty"`

	// Own is nil unless the game has settings of its own. The file has its members beside the others.
	Own Own `json:"-"`
}

// Answer is what the player has said to a question that is asked once.
type Answer string

// The answers.
const (
	Unasked Answer = ""
	Yes     Answer = "yes"
	No      Answer = "no"
)

func (a Answer) validate(what string) error {
	if a != Unasked && a != Yes && a != No {
		return fmt.Errorf("%s must be %q or %q, not %.20q", what, Yes, No, string(a))
	}
	return nil
}

// Hosting is what the player last chose on the host's form, in a game that has no choice of match of its own.
type Hosting struct {
	Bots int  `json:"bots"` // they fill the room up to so many players; zero is the game's usual
	Web  bool `json:"web"`  // guests may join in a browser
}

// Own is a game's own settings: a struct, by value, that encoding/json can read and write. It holds no map, slice or
// pointer, so that a copy shares nothing.
type Own interface {
	// Validate reports the values that are out of range.
	Validate() error
}

// FirstRunner is an [Own] that tells a first run from later ones, as for a tutorial. A file that merely lacks a setting is no
// first run, since an older version may have written it.
type FirstRunner interface {
	// FirstRun returns the settings of someone who has no file yet. The first change saves them.
	FirstRun() Own
}

// Format says what one game's settings file may hold. The zero value has only what every game has.
type Format struct {
	Actions []*controls.Action // the game's, which may be given other keys
	Own     Own                // as a new player has them
}

// Defaults returns the settings of a new player.
func (format Format) Defaults() Settings {
	return Settings{Version: version, TextSize: 100, Own: format.Own}
}

// Within returns an error that names a setting, unless its value is within a range.
func Within(what string, value, least, most int, unit string) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %d to %d%s, not %d", what, least, most, unit, value)
	}
	return nil
}

// Validate reports the values that are out of range. Keys are checked one by one as they are read.
func (s Settings) Validate() error {
	err := errors.Join(
		Within("the interpolation delay", s.Delay, 0, MaxDelay, " ms"),
		Within("the number of bots", s.Hosting.Bots, 0, int(schema.MaxSeat), ""),
		Within("the text size", s.TextSize, 100, MaxTextSize, "%"),
		s.SendScreen.validate("whether to send your screen"),
	)
	if s.Own != nil {
		err = errors.Join(err, s.Own.Validate())
	}
	return err
}
