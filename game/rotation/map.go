package rotation

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/level"
)

// Map is a map that has been read and checked. It never changes.
type Map struct {
	Level  *level.Level // as players get it
	Report level.Report

	compact []byte
	grid    func() *bot.Grid
}

var builtIn = func() map[string]func() (*Map, error) {
	maps := map[string]func() (*Map, error){}
	for _, name := range assets.MapNames() {
		maps[name] = sync.OnceValues(func() (*Map, error) {
			data, _ := assets.Map(name)
			return ParseMap(data)
		})
	}
	return maps
}()

// OpenMap returns the built-in map of that name, or else the one in the file at that path.
func OpenMap(name string) (*Map, error) {
	open := builtIn[strings.ToLower(name)]
	if open != nil {
		return open()
	}
	_, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no map file %q, and the built-in maps are: %s", name, strings.Join(assets.MapNames(), ", "))
	}
	l, report, err := level.Load(name)
	if err != nil {
		return nil, err
	}
	return newMap(l, report)
}

// ParseMap returns the map that level.Parse reads in some bytes.
func ParseMap(data []byte) (*Map, error) {
	l, err := level.Parse(data)
	if err != nil {
		return nil, err
	}
	return newMap(l, level.Report{})
}

func newMap(l *level.Level, report level.Report) (*Map, error) {
	compact := l.Compact()
	sent, err := level.Parse(compact)
	if err != nil {
		return nil, err
	}
	report.Warnings = append(report.Warnings, game.RackWarnings(sent)...)
	grid := sync.OnceValue(func() *bot.Grid { return bot.NewGrid(sent) })
	return &Map{Level: sent, Report: report, compact: compact, grid: grid}, nil
}

// Setup returns the map as a room sends it to its players. The caller must not change the bytes.
func (m *Map) Setup() []byte { return m.compact }

// Grid returns the ways around the map, for bots.
func (m *Map) Grid() *bot.Grid { return m.grid() }

// check returns why the map cannot host a mode, or nil.
func (m *Map) check(mode game.Mode) error {
	err := mode.Fits(m.Level)
	if err == nil {
		return nil
	}
	why := strings.ReplaceAll(err.Error(), "\n", "; ")
	return fmt.Errorf("%s cannot host %v: %s", cmp.Or(m.Level.Name, "the map"), mode, why)
}

func (m *Map) hosts(mode game.Mode) bool { return mode.Fits(m.Level) == nil }

// builtInMaps returns the built-in maps, with the usual arena and the usual pitch first.
func builtInMaps() (maps []*Map, err error) {
	for _, name := range append([]string{assets.DefaultMap, "stadium"}, assets.MapNames()...) {
		m, err := OpenMap(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(maps, m) {
			maps = append(maps, m)
		}
	}
	return maps, nil
}
