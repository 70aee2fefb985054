// Package settings keeps a player's choices in a file in the data folder.
package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/netcode"
)

const (
	version  = 1
	fileName = "settings.json"
	maxBytes = 64 << 10

	// MaxDelay is the longest fixed interpolation delay, in milliseconds.
	MaxDelay = 250
)

// Settings is the content of the file.
type Settings struct {
	Version    int                 `json:"version"`
	Name       string              `json:"name"`   // empty until the player has been asked
	Volume     int                 `json:"volume"` // percent
	FullScreen bool                `json:"full_screen"`
	Delay      int                 `json:"interpolation_delay_ms"` // zero adapts it to the link
	Address    string              `json:"last_address"`
	Keys       map[string][]string `json:"keys,omitempty"`
}

// Defaults returns the settings of a new player.
func Defaults() Settings { return Settings{Version: version, Volume: 70} }

// Validate reports the first value that is out of range.
func (s Settings) Validate() error {
	if s.Volume < 0 || s.Volume > 100 {
		return fmt.Errorf("the volume must be from 0 to 100, not %d", s.Volume)
	}
	if s.Delay < 0 || s.Delay > MaxDelay {
		return fmt.Errorf("the interpolation delay must be from 0 to %d ms, not %d", MaxDelay, s.Delay)
	}
	_, err := input.ParseKeys(s.Keys)
	return err
}

// errNewer keeps a file safe from a version that does not understand it.
var errNewer = errors.New("it was written by a newer version of the game")

// Load reads the settings in a data folder. If the file is damaged it sets that aside, and returns what could be
// read, over the defaults, with an error that says so.
func Load(dir string) (Settings, error) {
	path := filepath.Join(dir, fileName)
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Defaults(), nil
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(f, maxBytes+1))
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return Defaults(), unusable{fmt.Errorf("the settings cannot be read: %w", err)}
	}
	s, err := parse(data)
	if err == nil {
		return s, nil
	}
	if errors.Is(err, errNewer) {
		return Defaults(), unusable{fmt.Errorf("%s is left alone, because %w", path, err)}
	}
	aside, moveErr := setAside(path)
	if moveErr != nil {
		return Defaults(), unusable{fmt.Errorf("%s is damaged (%w), and cannot be set aside: %w", path, err, moveErr)}
	}
	return s, errors.Join(fmt.Errorf("the settings were damaged (%w); what could be read is in use, and the old file is kept as %s", err, aside), write(dir, s))
}

// unusable is an error after which the file is still in place, and must not be written over.
type unusable struct{ error }

// trailingComma is what editing by hand tends to leave.
var trailingComma = regexp.MustCompile(`,(\s*[}\]])`)

// parse returns every setting that is sound, and the first fault.
func parse(data []byte) (s Settings, fault error) {
	s = Defaults()
	if len(data) > maxBytes {
		return s, errors.New("the file is too large")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return s, err
	}
	data = bytes.TrimRight(data, " \t\r\n\x1a")
	if !json.Valid(data) {
		data = trailingComma.ReplaceAll(data, []byte("$1"))
	}
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > version {
		return s, errNewer
	}
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return s, fmt.Errorf("it stops being JSON at line %d", 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
		}
		return s, errors.New("it is not a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		one, _ := json.Marshal(map[string]json.RawMessage{name: entries[name]}) // it has just been read
		next := s
		next.Keys = maps.Clone(s.Keys)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(one, &next)); ok {
			fault = cmp.Or(fault, fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value))
		} else if err := next.Validate(); err != nil {
			fault = cmp.Or(fault, err)
		} else {
			s = next
		}
	}
	s.Version, s.Name = version, netcode.CleanName(s.Name)
	return s, fault
}

func setAside(path string) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", path, n)
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(path, aside)
		}
	}
}

// Update changes the file as it is now, so that neither a flag nor another window's choice is written over.
func Update(dir string, change func(*Settings)) error {
	s, damage := Load(dir)
	if _, inPlace := errors.AsType[unusable](damage); inPlace {
		return damage
	}
	change(&s)
	if err := write(dir, s); err != nil {
		return fmt.Errorf("the settings could not be saved: %w", err)
	}
	return damage
}

// write replaces the file in one step, so that a crash leaves the old one or the new.
func write(dir string, s Settings) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err = errors.Join(err, os.MkdirAll(dir, 0o700)); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, ".settings-*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(append(data, '\n'))
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), filepath.Join(dir, fileName))
}
