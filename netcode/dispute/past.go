package dispute

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps the last seconds of a round, and cuts the server's truth from them.

// past is a round so far.
type past struct {
	meta        replay.Meta
	first, last schema.Tick // of play, or zero; a pause is none
	newest      schema.Tick // even of a pause

	played []*core.PackedRecord // the last seconds, up to the last tick of play
	paused []*core.PackedRecord // the last seconds of any pause since
}

// add takes the next tick. A pause, however long, pushes no play out until play goes on.
func (p *past) add(rec *core.PackedRecord, paused bool, config *Config) {
	p.newest = rec.Tick
	oldest := rec.Tick - config.ticks(memory)
	if paused {
		p.paused = append(dropBefore(p.paused, oldest), rec)
		return
	}
	p.first = cmp.Or(p.first, rec.Tick)
	p.last = rec.Tick
	p.played = append(p.played, p.paused...)
	p.played = append(dropBefore(p.played, oldest), rec)
	p.paused = nil
}

// dropBefore lets go of the records before a tick.
func dropBefore(records []*core.PackedRecord, oldest schema.Tick) []*core.PackedRecord {
	for len(records) > 0 && records[0].Tick < oldest {
		records[0] = nil
		records = records[1:]
	}
	return records
}

// truth is what the server knew of a dispute.
type truth struct {
	data     []byte // a recording, without what is private
	players  []core.Player
	verdicts map[shotName]*core.Verdict
}

// cut starts to make the truth of the ticks from one to another.
func (p *past) cut(from, to schema.Tick, config *Config) *job.Job[*truth] {
	meta := p.meta
	from = max(from, p.first)
	outside := func(rec *core.PackedRecord) bool { return rec.Tick < from || rec.Tick > to }
	packed := slices.DeleteFunc(slices.Clone(p.played), outside)
	return job.Start(func() (*truth, error) {
		var unpacker core.Unpacker
		return truthOf(meta, slices.Collect(unpacker.All(packed)), config.Truth)
	})
}

func truthOf(meta replay.Meta, records []*core.Record, private replay.Private) (*truth, error) {
	t := &truth{verdicts: map[shotName]*core.Verdict{}}
	strip := private.Stripper(meta.Game.Schema)
	for _, rec := range records {
		rec.Events = slices.Clone(rec.Events) // others share them
		strip(rec)
		for _, p := range rec.Players {
			if !slices.ContainsFunc(t.players, func(known core.Player) bool { return known.Seat == p.Seat }) {
				t.players = append(t.players, p)
			}
		}
		for _, shot := range rec.Shots {
			t.verdicts[nameOf(shot.Verdict)] = shot.Verdict
		}
	}
	var data bytes.Buffer
	err := replay.SaveRecords(&data, meta, records)
	t.data = data.Bytes()
	if err == nil && len(t.data) > maxTruth {
		err = fmt.Errorf("it takes %d bytes, and the limit is %d", len(t.data), maxTruth)
	}
	return t, err
}
