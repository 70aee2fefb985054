package dispute

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file follows the last seconds of a round, and cuts the server's truth from the recorder's copy of them.

// rewindSpan is how far back a verdict may refer.
const rewindSpan = time.Second

// past is a round so far.
type past struct {
	meta        replay.Meta
	first, last schema.Tick    // of play, or zero; a pause is none
	recent      []*core.Record // the ticks that a verdict may refer to
	// stopped is the seconds before a pause or the whistle, which the recorder will forget. It is nil while play goes on.
	stopped *recorder.Recent
}

// newest returns the latest tick of the round, even one of a pause. There must be one.
func (p *past) newest() schema.Tick { return p.recent[len(p.recent)-1].State.Tick }

// at returns the record of a recent tick, or nil.
func (p *past) at(tick schema.Tick) *core.Record {
	for _, rec := range slices.Backward(p.recent) {
		if rec.State.Tick == tick {
			return rec
		}
	}
	return nil
}

func (p *past) add(rec *core.Record, paused bool, config *Config) {
	stale := max(len(p.recent)-int(config.ticks(rewindSpan)), 0)
	p.recent = append(slices.Delete(p.recent, 0, stale), rec)
	if !paused {
		p.first = cmp.Or(p.first, rec.State.Tick)
		p.last = rec.State.Tick
		p.stopped = nil
	}
}

// stop holds on to the last seconds of play.
func (p *past) stop(recording *recorder.Recorder) {
	if p.stopped == nil && p.last != 0 {
		p.stopped = recording.Recent()
	}
}

// truth is what the server knew of a dispute.
type truth struct {
	data     []byte // a recording, without what is private
	players  []core.Player
	verdicts map[shotName]*core.Verdict
}

// cut starts to make the truth of the ticks from one to another.
func (p *past) cut(from, to schema.Tick, recording *recorder.Recorder, config *Config) *job.Job[*truth] {
	meta := p.meta
	from = max(from, p.first)
	recent := p.stopped
	if recent == nil {
		recent = recording.Recent()
	}
	return job.Start(func() (*truth, error) {
		records, err := recent.Between(from, to)
		if err != nil {
			return nil, err
		}
		return truthOf(meta, records, config.Truth)
	})
}

func truthOf(meta replay.Meta, records []*core.Record, private replay.Private) (*truth, error) {
	t := &truth{verdicts: map[shotName]*core.Verdict{}}
	strip := private.Stripper(meta.Game.Schema)
	for i, rec := range records {
		public := *rec // others share the record
		public.Step = nil
		public.Events = slices.Clone(rec.Events)
		strip(&public)
		records[i] = &public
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
