// Package recording opens replays of the arena for the screens, and stores new ones.
package recording

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

// mostTogether is how many recordings may be open side by side: a server's, and a clip of each player's.
const mostTogether = 1 + game.MaxPlayers

// Recording is a replay that the arena can show.
type Recording struct {
	*replay.Recording
	World *game.World
	Path  string       // empty if it is only in memory
	With  []*Recording // others of the same round, which were opened with it
	Start weblink.Link // its At and Shot say where the viewer is to begin
}

// Open opens the files of one round. It returns the server's recording if one is among them, and else the first, with
// the others. An error names the file and the cause.
func Open(paths ...string) (*Recording, error) {
	if err := checkCount(len(paths)); err != nil {
		return nil, err
	}
	opened, err := replay.OpenTogether(paths...)
	if err != nil {
		return nil, err
	}
	return gather(opened, paths)
}

// Read is Open, for files that a page has been given.
func Read(files ...tab.File) (*Recording, error) {
	if err := checkCount(len(files)); err != nil {
		return nil, err
	}
	var opened []*replay.Recording
	var names []string
	for _, f := range files {
		if f.Data == nil {
			return nil, fmt.Errorf("%s is too large for a page: the desktop game can open it", f.Name)
		}
		r, err := replay.Read(bytes.NewReader(f.Data), int64(len(f.Data)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		opened = append(opened, r)
		names = append(names, f.Name)
	}
	if err := replay.Together(opened, names); err != nil {
		return nil, err
	}
	return gather(opened, names)
}

func checkCount(files int) error {
	if files > mostTogether {
		return fmt.Errorf("%d recordings were given, and at most %d can be watched together", files, mostTogether)
	}
	return nil
}

// gather returns the recording that leads, with the others. If one cannot be shown, it closes them all.
func gather(opened []*replay.Recording, paths []string) (*Recording, error) {
	var all []*Recording
	for i, r := range opened {
		all = append(all, &Recording{Recording: r, Path: paths[i]})
	}
	first := max(slices.IndexFunc(all, func(r *Recording) bool { return !r.Info().Client }), 0)
	lead := all[first]
	lead.With = slices.Concat(all[:first], all[first+1:])
	for _, r := range all {
		if err := r.adapt(); err != nil {
			lead.Close()
			return nil, fmt.Errorf("%s: %w", r.Path, err)
		}
	}
	return lead, nil
}

// FromFrames makes a recording in memory of what a client drew. It holds just what a saved clip of them would.
func FromFrames(meta replay.Meta, frames []*netcode.Frame) (*Recording, error) {
	var file bytes.Buffer
	if err := replay.SaveFrames(&file, meta, frames); err != nil {
		return nil, err
	}
	read, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		return nil, err
	}
	r := &Recording{Recording: read}
	return r, r.adapt()
}

func (r *Recording) adapt() (err error) {
	r.World, err = match.WorldOf(r.Info())
	return err
}

// Close closes the recording, and those with it.
func (r *Recording) Close() {
	_ = r.Recording.Close() // it was only read
	for _, other := range r.With {
		other.Close()
	}
}
