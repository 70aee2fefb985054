package replay

import (
	"bytes"
	"cmp"
	"errors"
	"os"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file has a writer go on with a server's recording that an earlier one left.

// unknownPassword stands for that of a locked round whose file has no label. It equals no tag.
const unknownPassword = "unknown"

// reopen has the writer go on after a tick. It returns no file if the one at path is of another game, map or format. It
// returns none either if that is unfinished and holds nothing up to the tick, and then removes it, since a new
// one takes its place.
func (w *writer) reopen(path string, after schema.Tick) (*os.File, error) {
	if w.err != nil {
		return nil, w.err
	}
	r, err := open(path, (*Recording).scan)
	if errors.Is(err, ErrEmpty) || errors.Is(err, ErrDamaged) {
		return nil, os.Remove(path) // the crash came before its first chunk
	}
	if err != nil {
		return nil, nil
	}
	undone := r.origin > after && r.cut
	fits := sameLayout(r.Game.Schema, w.Game.Schema) && bytes.Equal(r.Setup, w.Setup)
	switch {
	case r.client || r.RoundID != w.RoundID:
		return nil, r.Close()
	case undone:
		return nil, cmp.Or(r.Close(), os.Remove(path))
	case !fits || r.version != Version || r.origin > after:
		return nil, r.Close()
	}
	defer r.Close()
	return w.takeOver(r, path, after)
}

// reopenEnded is reopen for a round that ended on a tick. The writer takes rows only if the file lacks that tick.
func (w *writer) reopenEnded(path string, ended schema.Tick) (*os.File, error) {
	if w.err != nil {
		return nil, w.err
	}
	r, err := open(path, (*Recording).scan)
	if err != nil {
		return nil, nil // nothing of the round had been written
	}
	defer r.Close()
	if r.client || r.RoundID != w.RoundID || r.version != Version || r.origin > ended {
		return nil, nil
	}
	fits := sameLayout(r.Game.Schema, w.Game.Schema)
	file, err := w.takeOver(r, path, ended)
	w.complete = !fits || w.summary.length >= w.timeOf(ended)
	return file, err
}

// sameLayout reports whether rows of two schemas can be in one file.
func sameLayout(a, b *schema.Schema) bool {
	return a.Fingerprint() == b.Fingerprint() && migrate.Same(a, b)
}

// takeOver cuts a recording's file off after a tick, and makes the writer as it would be had it written the rest.
func (w *writer) takeOver(r *Recording, path string, after schema.Tick) (*os.File, error) {
	limit := r.timeOf(after)
	whole := r.chunks[:r.chunkAfter(limit+1)]
	var end int64
	var rest []*core.Record // of the first chunk that is cut off
	if len(whole) < len(r.chunks) {
		end = r.chunks[len(whole)].offset - headSize
		rest = r.load(len(whole), withSteps).records
	} else {
		last := whole[len(whole)-1]
		end = last.offset + int64(last.size)
	}
	if err := os.Truncate(path, end); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}

	w.out, w.begun = file, true
	w.origin = r.origin
	w.Game = r.Game // the file's own forecasts hold
	w.Setup = r.Setup
	w.label = cmp.Or(r.label, &Label{})
	if r.label == nil && r.Locked {
		w.label.addPasswordTag(unknownPassword)
	}
	w.summary = summary{players: r.summary.players, chunks: len(whole)}
	for _, b := range whole {
		w.summary.rows += int64(b.rows)
		w.summary.length = b.end
	}
	for _, rec := range rest {
		if rec.State.Tick <= after {
			w.add(row{record: rec})
		}
	}
	w.flush()
	w.labelled = false // the label may yet gain this server's password
	return file, nil
}
