package recorder

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file knows which recordings hold a room's last seconds of play. Each tick is in one: its round's, or a loop in memory if
// the round has no file, or its disk has failed.

// source is a recording that keeps its last seconds.
type source interface{ Tail() *replay.Tail }

// stretch is the ticks that went to one source.
type stretch struct {
	source      source
	first, last schema.Tick
}

// keep notes where a tick of play is, given its round's recording or nil.
func (r *Recorder) keep(rec *core.Record, t *roundRecording) {
	if r.config.Keep == 0 {
		return
	}
	var holder source
	if t != nil && t.Err() == nil {
		holder = t.Round
		r.loop = nil
	} else {
		if r.loop == nil {
			r.loop = replay.NewLoop(r.game, r.config.Keep)
		}
		r.loop.Add(rec)
		holder = r.loop
	}
	now := rec.State.Tick
	if len(r.stretches) == 0 || r.stretches[len(r.stretches)-1].source != holder {
		r.stretches = append(r.stretches, stretch{source: holder, first: now})
	}
	r.stretches[len(r.stretches)-1].last = now
	oldest := now - r.ticks(r.config.Keep)
	r.stretches = slices.DeleteFunc(r.stretches, func(s stretch) bool { return s.last < oldest })
}

// keepUnrecorded is keep for a room whose rounds have no files.
func (r *Recorder) keepUnrecorded(rec *core.Record, round Round) {
	if !round.WarmUp && (!round.Over || !r.wasOver) {
		r.keep(rec, nil)
	}
	r.wasOver = round.Over
}

// Lacks reports whether a disk that fell behind has cost the last seconds of play any tick from one on.
func (r *Recorder) Lacks(from schema.Tick) bool {
	return slices.ContainsFunc(r.stretches, func(s stretch) bool {
		round, hasFile := s.source.(*replay.Round)
		return hasFile && round.Dropped() >= max(from, 1)
	})
}

// Recent is a room's last seconds of play, as they were when it was asked for. It is safe for concurrent use.
type Recent struct{ parts []recentPart }

type recentPart struct {
	tail        *replay.Tail
	first, last schema.Tick
}

// Recent returns the play of the time that the config's Keep says, up to the latest tick. It unpacks nothing.
func (r *Recorder) Recent() *Recent {
	recent := &Recent{}
	for _, s := range r.stretches {
		recent.parts = append(recent.parts, recentPart{s.source.Tail(), s.first, s.last})
	}
	return recent
}

// Between is [replay.Tail.Between], across the ends of recordings.
func (r *Recent) Between(from, to schema.Tick) (records []*core.Record, err error) {
	for _, part := range r.parts {
		if part.last < from || part.first > to {
			continue
		}
		more, err := part.tail.Between(max(from, part.first), min(to, part.last))
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	return records, nil
}
