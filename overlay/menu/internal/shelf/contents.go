package shelf

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Contents is what a recording holds.
type Contents struct {
	Playable  bool // if not, nothing else is known
	Info      replay.Info
	Outcome   host.Outcome
	OtherGame string // the name of its game, unless that is the shelf's

	temporaryName string // under which a budget may remove it; empty if none would
}

// readContents reads a file. It may run on any goroutine, since it uses only fields that never change.
func (s *Shelf) readContents(ctx context.Context, path string) *Contents {
	stat, err := os.Stat(path)
	if err != nil || !stat.Mode().IsRegular() { // opening a pipe would block
		return &Contents{}
	}
	file, err := os.Open(path)
	if err != nil {
		return &Contents{}
	}
	defer file.Close()
	r, err := replay.Read(interruptible{ctx, file}, stat.Size())
	if err != nil {
		return &Contents{}
	}
	info := r.Info()
	contents := &Contents{Playable: true, Info: info}
	switch {
	case !info.IsOf(s.Game):
		contents.OtherGame = gameName(info.Game)
	case s.Judge != nil:
		contents.Outcome = s.Judge(r)
	}
	// A long list must not keep a map and a schema for each row.
	contents.Info.Setup = nil
	contents.Info.Game = nil
	contents.Info.Geometry = nil
	if l := info.Label; l != nil && l.Expendable(filepath.Join(filepath.Dir(path), l.Name)) {
		contents.temporaryName = l.Name
	}
	return contents
}

// gameName returns a game's name without its version, fit to be shown.
func gameName(game *core.Game) string {
	name, _, _ := strings.Cut(game.Name, "/")
	name = strings.Map(func(r rune) rune {
		if !core.Harmless(r) {
			return -1
		}
		return r
	}, name)
	return cmp.Or(strings.TrimSpace(fmt.Sprintf("%.32s", name)), "unnamed")
}

// interruptible fails once its context is done, which ends the reading of a long recording at once.
type interruptible struct {
	ctx  context.Context
	file io.ReaderAt
}

func (i interruptible) ReadAt(p []byte, offset int64) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.file.ReadAt(p, offset)
}
