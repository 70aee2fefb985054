// Package recording opens the recordings of one round together, and finds more of them.
package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

// mostTogether is how many recordings may be open side by side: a server's, and the clips of 16 players.
const mostTogether = 17

// Recording is an open recording, with the others of its round.
type Recording struct {
	*replay.Recording
	Model core.Model   // to draw it in; only the one that leads has it
	Path  string       // empty if it is only in memory
	With  []*Recording // others of the same round, which were opened with it
	Start weblink.Link // its At and Shot say where the viewer is to begin

	opened *replay.Recording // which holds the file, if Recording is a clone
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
	return gather(opened, paths), nil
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
	return gather(opened, names), nil
}

func checkCount(files int) error {
	if files > mostTogether {
		return fmt.Errorf("%d recordings were given, and at most %d can be watched together", files, mostTogether)
	}
	return nil
}

// gather returns the recording that leads, with the others.
func gather(opened []*replay.Recording, paths []string) *Recording {
	var all []*Recording
	for i, r := range opened {
		all = append(all, &Recording{Recording: r, Path: paths[i]})
	}
	first := max(slices.IndexFunc(all, func(r *Recording) bool { return !r.Info().Client }), 0)
	lead := all[first]
	lead.With = slices.Concat(all[:first], all[first+1:])
	return lead
}

// FromFrames makes a recording in memory of what a client drew. It holds just what a saved clip of them would.
func FromFrames(meta replay.Meta, frames []*core.Frame) (*Recording, error) {
	var file bytes.Buffer
	if err := replay.SaveFrames(&file, meta, frames); err != nil {
		return nil, err
	}
	read, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		return nil, err
	}
	return &Recording{Recording: read}, nil
}

// KeepAsRecorded makes the recording, and those with it, play in the schema of its file rather than this program's.
func (r *Recording) KeepAsRecorded() {
	r.opened = r.Recording
	r.Recording = r.opened.AsRecorded()
	for _, other := range r.With {
		other.KeepAsRecorded()
	}
}

// Close closes the recording, and those with it.
func (r *Recording) Close() {
	_ = cmp.Or(r.opened, r.Recording).Close() // it was only read
	for _, other := range r.With {
		other.Close()
	}
}
