package replay

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps the last seconds of a server's recording in memory, as the chunks that its writer has made anyway.

// tailPatience is how long a Tail waits for a writer that is held up by its disk.
const tailPatience = 10 * time.Second

// ErrSlowDisk is the error of a [Tail] whose recording has dropped some of the ticks, or does not answer.
var ErrSlowDisk = errors.New("the disk is too slow for the recording")

// Tail is the last seconds of a server's recording, as they were when it was asked for. It is safe for concurrent use.
type Tail struct {
	await   func() (tailRows, error)
	dropped schema.Tick // the last that the recording lacks, or zero
}

// tailRows is what a writer has of its last seconds. Nothing changes it.
type tailRows struct {
	header  header
	chunks  []keptChunk
	records []*core.Record // that are in no chunk yet
}

// keptChunk is a chunk without its steps.
type keptChunk struct {
	block
	payload []byte
}

// Between returns the ticks from one to another, oldest first, for a caller who changes none of them. They may lack their
// steps. It waits for the writer and unpacks chunks, so call it off the room's goroutine.
func (t *Tail) Between(from, to schema.Tick) ([]*core.Record, error) {
	if t.dropped != 0 && t.dropped >= from {
		return nil, ErrSlowDisk
	}
	rows, err := t.await()
	if err != nil {
		return nil, err
	}
	r := &Recording{header: rows.header, version: Version}
	r.zstd, err = newDecoder()
	if err != nil {
		return nil, err
	}
	var records []*core.Record
	for _, kept := range rows.chunks {
		if r.tickOf(kept.end) < float64(from) || r.tickOf(kept.start) > float64(to) {
			continue
		}
		r.in = bytes.NewReader(kept.payload)
		r.size = int64(len(kept.payload))
		ch, err := r.decodeChunk(kept.block, withBodies)
		if err != nil {
			return nil, err
		}
		records = append(records, ch.records...)
	}
	outside := func(rec *core.Record) bool { return rec.State.Tick < from || rec.State.Tick > to }
	return slices.DeleteFunc(append(records, rows.records...), outside), nil
}

// keepChunk adds the chunk that is being written to those that are kept, given its notes and tables.
func (w *writer) keepChunk(payload []byte) {
	if w.keep == 0 || w.err != nil {
		return
	}
	kept := keptChunk{w.chunk, bytes.Clone(payload)}
	kept.size = uint32(len(payload))
	kept.sum = checksum(payload)
	w.kept = slices.DeleteFunc(append(w.kept, kept), func(old keptChunk) bool { return old.end < kept.end-w.keep })
}

func (w *writer) tail() tailRows {
	return tailRows{w.header, slices.Clone(w.kept), slices.Clone(w.records)}
}

// tailRequest waits in a recorder's queue, so that its answer has just the rows before it, however the goroutines are scheduled.
type tailRequest struct {
	answered chan struct{} // closed once rows is set
	rows     tailRows
}

// Tail returns the last seconds up to the latest tick, for as long as the Archive's Keep says. It works after the round has
// ended too, and after its disk has failed.
func (r *Round) Tail() *Tail {
	recorder := r.recorder
	request := &tailRequest{answered: make(chan struct{})}
	if recorder.Err() == nil && !recorder.offer(row{tail: request}) {
		return &Tail{await: func() (tailRows, error) { return tailRows{}, ErrSlowDisk }}
	}
	await := func() (tailRows, error) {
		select {
		case <-request.answered:
		case <-recorder.done:
		case <-time.After(tailPatience):
			return tailRows{}, ErrSlowDisk
		}
		select {
		case <-request.answered:
			return request.rows, nil
		default:
			return recorder.last, nil
		}
	}
	return &Tail{await: await, dropped: r.Dropped()}
}

// Loop is a recording without a file, which keeps only its last seconds. It needs no closing, and is for one goroutine.
type Loop struct {
	writer  *writer            // which belongs to the latest job
	packing *job.Job[tailRows] // nil until the first chunk
	waiting []*core.Record
}

// NewLoop returns a recording that keeps at least so long of a game.
func NewLoop(game *core.Game, keep time.Duration) *Loop {
	w := newWriter(io.Discard, Meta{Game: game})
	w.brief = true
	w.keep = keep
	return &Loop{writer: w}
}

// Add takes the next tick. It never blocks.
func (l *Loop) Add(rec *core.Record) {
	stepless := *rec
	stepless.Step = nil
	l.waiting = append(l.waiting, &stepless)
	if len(l.waiting) < loopRows {
		return
	}
	w, before, records := l.writer, l.packing, l.waiting
	l.waiting = nil
	l.packing = job.Start(func() (tailRows, error) {
		if _, err := packed(before); err != nil {
			return tailRows{}, err
		}
		for _, rec := range records {
			w.add(row{record: rec})
		}
		w.flush()
		return w.tail(), w.err
	})
}

// loopRows is how many ticks a chunk of a Loop has.
const loopRows = 90

// packed waits for a Loop's job, which may be nil.
func packed(packing *job.Job[tailRows]) (tailRows, error) {
	if packing == nil {
		return tailRows{}, nil
	}
	return packing.Wait()
}

// Tail returns the last seconds up to the latest tick.
func (l *Loop) Tail() *Tail {
	packing, waiting := l.packing, slices.Clone(l.waiting)
	return &Tail{await: func() (tailRows, error) {
		rows, err := packed(packing)
		rows.records = waiting
		return rows, err
	}}
}
