// Package rotation says what the arena plays: its maps, the stages that are played in turn, and how a host's orders
// change those.
package rotation

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/game"
)

// Stage is a mode on a map. A rotation is a list of stages.
type Stage struct {
	Mode game.Mode
	Map  *Map
}

// Title returns the stage's name, for players.
func (s Stage) Title() string {
	return s.Mode.Title() + " on " + cmp.Or(s.Map.Level.Name, "a map without a name")
}

// Validate returns why the stage cannot be played, or nil.
func (s Stage) Validate() error {
	if s.Map == nil || s.Map.compact == nil {
		return errors.New("a stage needs a map from OpenMap or ParseMap")
	}
	return s.Map.check(s.Mode)
}

// Maps returns the maps of some stages, each once.
func Maps(stages []Stage) []*Map {
	var maps []*Map
	for _, s := range stages {
		if !slices.Contains(maps, s.Map) {
			maps = append(maps, s.Map)
		}
	}
	return maps
}

// Of returns the stages of some modes, in turn, each on the next of the maps that can host it. Pitches are kept for
// football, and maps with flags for capture the flag, where there are other maps. Without maps it takes the built-in ones.
// It is an error if a mode has no map, or a map that was given has no mode.
func Of(modes []game.Mode, maps ...*Map) ([]Stage, error) {
	for _, m := range maps {
		if len(modes) > 0 && !slices.ContainsFunc(modes, m.hosts) {
			return nil, m.check(modes[0])
		}
	}
	keptFor := slices.DeleteFunc(slices.Clone(modes), func(mode game.Mode) bool { return groundOf(mode) == game.FreeForAll })
	if len(maps) == 0 {
		all, err := builtInMaps()
		if err != nil {
			return nil, err
		}
		maps = all
		keptFor = modesWithOwnMaps
	}
	suitable := make([][]*Map, len(modes))
	turns := 0
	for i, mode := range modes {
		suitable[i] = suitableMaps(maps, mode, keptFor)
		if len(suitable[i]) == 0 {
			return nil, maps[0].check(mode)
		}
		turns = max(turns, len(suitable[i]))
	}
	var stages []Stage
	for turn := range turns {
		for i, mode := range modes {
			stages = append(stages, Stage{mode, suitable[i][(turn+i)%len(suitable[i])]})
		}
	}
	return stages, nil
}

// modesWithOwnMaps need something of a map, such as goals, for which the other modes have no use.
var modesWithOwnMaps = []game.Mode{game.Football, game.CaptureTheFlag}

// groundOf returns the mode whose kind of map a mode is played on: itself, or the free-for-all.
func groundOf(mode game.Mode) game.Mode {
	if slices.Contains(modesWithOwnMaps, mode) {
		return mode
	}
	return game.FreeForAll
}

// suitableMaps returns the maps that can host a mode. It leaves out those that are kept for another, unless only those can.
func suitableMaps(maps []*Map, mode game.Mode, keptFor []game.Mode) []*Map {
	var all, free []*Map
	for _, m := range maps {
		if !m.hosts(mode) {
			continue
		}
		all = append(all, m)
		if !slices.ContainsFunc(keptFor, func(other game.Mode) bool { return other != mode && m.hosts(other) }) {
			free = append(free, m)
		}
	}
	if len(free) > 0 {
		return free
	}
	return all
}

// Parse is [Of] for modes and maps with commas between their names. maps may be empty.
func Parse(modes, maps string) ([]Stage, error) {
	var parsed []game.Mode
	for name := range strings.SplitSeq(modes, ",") {
		mode, err := game.ParseMode(name)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, mode)
	}
	names := strings.FieldsFunc(maps, func(r rune) bool { return r == ',' })
	_, err := os.Stat(maps)
	if err == nil { // the name of a file may have a comma
		names = []string{maps}
	}
	var opened []*Map
	for _, name := range names {
		m, err := OpenMap(name)
		if err != nil {
			return nil, err
		}
		opened = append(opened, m)
	}
	return Of(parsed, opened...)
}
