package match

import (
	"bytes"
	"errors"
	"os"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file decides what leaves the server of what it has recorded.

// ErrTooLarge is the error of SharedCopy for a file beyond its limit.
var ErrTooLarge = errors.New("the recording is too large to share")

// SharedCopy returns a finished round as others may have it, naming a page or none. The copy has no chat, since its reader
// may not have been there to hear that, and nothing about anyone's coins, since those carry over to the running round.
// Making it takes about as long as playing the file through, so a file of more than limit bytes is refused.
func SharedCopy(path, page string, limit int64) ([]byte, error) {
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

	// The file may be from another version of the game, so the field is found by its name.
	kinds := r.Info().Game.Schema.Kinds
	coins := make([]int, len(kinds))
	for i, kind := range kinds {
		coins[i] = slices.IndexFunc(kind.Fields, func(f schema.Field) bool { return f.Name == "coins" })
	}
	var shared bytes.Buffer
	err = r.Rewrite(&shared, page, func(rec *netcode.Record) {
		rec.Events = slices.DeleteFunc(rec.Events, func(e netcode.Event) bool { return isChat(e) || e.Kind == game.EventGift })
		for i := range rec.State.Entities {
			e := &rec.State.Entities[i]
			if field := coins[e.Kind]; field >= 0 {
				e.Fields[field] = 0
			}
		}
	})
	return bytes.Clone(shared.Bytes()), err // callers keep it, and so not its spare capacity
}

func isChat(e netcode.Event) bool { return e.Kind == game.EventChat }

// withoutChat returns a record for killcams and reruns, which go to people who may have come since, or been away.
func withoutChat(rec *netcode.Record) *netcode.Record {
	if !slices.ContainsFunc(rec.Events, isChat) {
		return rec
	}
	quiet := *rec
	quiet.Events = slices.DeleteFunc(slices.Clone(rec.Events), isChat)
	return &quiet
}
