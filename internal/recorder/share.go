package recorder

import (
	"bytes"
	"errors"
	"os"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

// This file decides what leaves the server of what it has recorded.

// ErrTooLarge is the error of SharedCopy for a file beyond its limit.
var ErrTooLarge = errors.New("the recording is too large to share")

// Private is what a shared copy of a round lacks.
type Private struct {
	Events []uint8  // by kind
	Fields []string // by name, since the file may be from another version of the game; they read as zero
}

// SharedCopy returns a finished round as others may have it, naming a page or none.
// Making the copy takes about as long as playing the file through, so a file of more than limit bytes is refused.
func (p Private) SharedCopy(path, page string, limit int64) ([]byte, error) {
	stat, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if stat.Size() > limit {
		return nil, ErrTooLarge
	}
	r, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()

	kinds := r.Info().Game.Schema.Kinds
	hidden := make([][]int, len(kinds))
	for i, kind := range kinds {
		for place, field := range kind.Fields {
			if slices.Contains(p.Fields, field.Name) {
				hidden[i] = append(hidden[i], place)
			}
		}
	}
	var shared bytes.Buffer
	err = r.Rewrite(&shared, page, func(rec *core.Record) {
		rec.Events = slices.DeleteFunc(rec.Events, func(e netcode.Event) bool { return slices.Contains(p.Events, e.Kind) })
		for i := range rec.State.Entities {
			e := &rec.State.Entities[i]
			for _, place := range hidden[e.Kind] {
				e.Fields[place] = 0
			}
		}
	})
	return bytes.Clone(shared.Bytes()), err // callers keep it, and so not its spare capacity
}
