package dispute

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps the last seconds of a round, and cuts the server's truth from them.

const (
	segmentSpan = 1500 * time.Millisecond
	// rewindSpan is how far back a verdict may refer.
	rewindSpan = time.Second
	pastSpan   = lateness + lookBack + lead + aftermath
)

// past is the last seconds of a round. It holds them as short recordings, since records would take megabytes in each room.
type past struct {
	meta     replay.Meta
	segments []segment
	recent   []*core.Record // the newest ticks, as they are
	unpacked int            // how many of those are in no segment yet
}

type segment struct {
	last schema.Tick
	data *job[[]byte]
}

// last returns the newest tick, or zero.
func (p *past) last() schema.Tick {
	if len(p.recent) == 0 {
		return 0
	}
	return p.recent[len(p.recent)-1].State.Tick
}

// at returns the record of a recent tick, or nil.
func (p *past) at(tick schema.Tick) *core.Record {
	for _, rec := range slices.Backward(p.recent) {
		if rec.State.Tick == tick {
			return rec
		}
	}
	return nil
}

func (p *past) add(rec *core.Record, config *Config) {
	brief := *rec
	brief.Step = nil
	p.recent = append(p.recent, &brief)
	p.unpacked++
	if p.unpacked < int(config.ticks(segmentSpan)) {
		return
	}
	records := slices.Clone(p.recent[len(p.recent)-p.unpacked:])
	meta := replay.Meta{Game: config.Game, Geometry: &core.Geometry{}}
	p.segments = append(p.segments, segment{p.last(), start(func() ([]byte, error) { return save(meta, records) })})
	p.unpacked = 0
	p.recent = slices.Delete(p.recent, 0, len(p.recent)-int(config.ticks(rewindSpan)))
	oldest := p.last() - config.ticks(pastSpan)
	p.segments = slices.DeleteFunc(p.segments, func(s segment) bool { return s.last < oldest })
}

func save(meta replay.Meta, records []*core.Record) ([]byte, error) {
	var data bytes.Buffer
	err := replay.SaveRecords(&data, meta, records)
	return data.Bytes(), err
}

// truth is what the server knew of a dispute.
type truth struct {
	data     []byte // a recording, without what is private
	players  []core.Player
	verdicts map[shotName]*core.Verdict
}

// cut starts to make the truth of the ticks from one to another.
func (p *past) cut(from, to schema.Tick, config *Config) *job[*truth] {
	meta := p.meta
	segments := slices.DeleteFunc(slices.Clone(p.segments), func(s segment) bool { return s.last < from })
	newest := slices.Clone(p.recent[len(p.recent)-p.unpacked:])
	return start(func() (*truth, error) {
		records, err := unpack(segments)
		if err != nil {
			return nil, err
		}
		outside := func(rec *core.Record) bool { return rec.State.Tick < from || rec.State.Tick > to }
		return truthOf(meta, slices.DeleteFunc(append(records, newest...), outside), config.Truth)
	})
}

func unpack(segments []segment) (records []*core.Record, err error) {
	for _, s := range segments {
		data, err := s.data.wait()
		if err != nil {
			return nil, err
		}
		r, err := replay.Read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return nil, err
		}
		records = slices.AppendSeq(records, r.AsRecorded().Records())
	}
	return records, nil
}

func truthOf(meta replay.Meta, records []*core.Record, private replay.Private) (*truth, error) {
	t := &truth{verdicts: map[shotName]*core.Verdict{}}
	strip := private.Stripper(meta.Game.Schema)
	for i, rec := range records {
		public := *rec // others share the record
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
	var err error
	t.data, err = save(meta, records)
	if err == nil && len(t.data) > maxTruth {
		err = fmt.Errorf("it takes %d bytes, and the limit is %d", len(t.data), maxTruth)
	}
	return t, err
}
