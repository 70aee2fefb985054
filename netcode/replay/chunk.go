package replay

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// chunk is the rows of one block. One that cannot be read has none.
type chunk struct {
	records []*core.Record // a server's
	frames  []*core.Frame  // a client's own, or those made from the records for one viewer
	weight  int

	shots []rowShot // a server's, as that viewer knows them; nil until they are needed
}

// detail is how many of a chunk's parts are read.
type detail int

const (
	notesOnly detail = iota
	withBodies
	withSteps
)

// load reads a chunk.
func (r *Recording) load(i int, read detail) *chunk {
	ch, err := r.decodeChunk(r.chunks[i], read)
	if err != nil {
		r.noteDamagedBlock(r.chunks[i], err)
		return &chunk{weight: maxWeight / 16} // finding that out was work too
	}
	if r.migration != nil {
		r.migration.Records(ch.records)
		r.migration.Frames(ch.frames)
	}
	return ch
}

func (r *Recording) decodeChunk(b block, read detail) (*chunk, error) {
	payload, err := r.payload(nil, b)
	if err != nil {
		return nil, err
	}
	notes, payload, err := unpack(payload, r.zstd, r.version)
	if err != nil {
		return nil, err
	}
	ch := &chunk{}
	if r.client {
		ch.frames = blanks[core.Frame](int(b.rows))
		notes.frameNotes(r.storedGame(), ch.frames, 0)
		for i := 1; i < len(ch.frames); i++ {
			notes.require(ch.frames[i].At > ch.frames[i-1].At)
		}
		notes.require(ch.frames[0].At == b.start && ch.frames[b.rows-1].At == b.end)
	} else {
		ch.records = blanks[core.Record](int(b.rows))
		notes.recordNotes(r.storedGame(), ch.records)
		first := ch.records[0].State.Tick
		last := ch.records[b.rows-1].State.Tick
		notes.require(float64(first) == r.tickOf(b.start) && float64(last) == r.tickOf(b.end))
	}
	ch.weight = notes.weight + int(b.rows)
	if notes.finish() != nil || read == notesOnly {
		return ch, notes.finish()
	}
	tables, payload, err := unpack(payload, r.zstd, r.version)
	if err != nil {
		return nil, err
	}
	tables.weight = notes.weight
	if r.client {
		tables.frameTables(r.storedGame(), ch.frames)
	} else {
		tables.readRecordTables(r.storedGame().Schema, ch.records)
	}
	ch.weight = tables.weight + int(b.rows)
	if tables.finish() != nil || read == withBodies || r.client || !tables.since4() || len(payload) == 0 {
		return ch, tables.finish()
	}
	steps, _, err := unpack(payload, r.zstd, r.version)
	if err != nil {
		return nil, err
	}
	steps.weight = tables.weight
	steps.recordSteps(r.storedGame().Schema, r.Setup, ch.records)
	return ch, steps.finish()
}

func blanks[T any](n int) []*T {
	things := make([]T, n)
	pointers := make([]*T, n)
	for i := range things {
		pointers[i] = &things[i]
	}
	return pointers
}

// chunkAt returns the last chunk that starts by a time, or else the first.
func (r *Recording) chunkAt(at time.Duration) int {
	return max(sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].start > at })-1, 0)
}

// chunkAfter returns the first chunk that ends at a time or later.
func (r *Recording) chunkAfter(at time.Duration) int {
	return sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].end >= at })
}

// rows yields those from one time to another.
func (r *Recording) rows(from, to time.Duration, read detail) iter.Seq2[time.Duration, row] {
	return func(yield func(time.Duration, row) bool) {
		for i := r.chunkAfter(from); i < len(r.chunks) && r.chunks[i].start <= to; i++ {
			ch := r.load(i, read)
			for _, f := range ch.frames {
				if f.At >= from && f.At <= to && !yield(f.At, row{frame: f}) {
					return
				}
			}
			for _, rec := range ch.records {
				at := r.timeOf(rec.State.Tick)
				if at >= from && at <= to && !yield(at, row{record: rec}) {
					return
				}
			}
		}
	}
}

// Records yields every tick of a server's recording, in order. A client's has none.
func (r *Recording) Records() iter.Seq[*core.Record] {
	return func(yield func(*core.Record) bool) {
		for _, next := range r.rows(0, maxLength, withSteps) {
			if r.client || !yield(next.record) {
				return
			}
		}
	}
}

// States yields the authoritative states in order: every tick of a server's recording, or each snapshot that a
// client's frames were made from.
func (r *Recording) States() iter.Seq[*schema.State] {
	return func(yield func(*schema.State) bool) {
		var last schema.Tick
		for _, next := range r.rows(0, maxLength, withBodies) {
			var state *schema.State
			if r.client {
				state = next.frame.Truth
			} else {
				state = &next.record.State
			}
			if state != nil && state.Tick != last {
				last = state.Tick
				if !yield(state) {
					return
				}
			}
		}
	}
}

// Clip writes the part from one time to another as a recording of its own. That is in the file's own schema, so that it
// verifies as the file does. A file that is older than format 4 gives a clip in the schema that it plays in.
func (r *Recording) Clip(w io.Writer, from, to time.Duration) error {
	if from < 0 || to <= from {
		return errors.New("a clip must start at zero or later, and end after it starts")
	}
	if r.version >= 4 {
		r = r.AsRecorded()
	}
	var out *writer
	verdicts := verdictSet{}
	for at, next := range r.rows(from, to, withSteps) {
		if out == nil {
			out = r.newCopy(w)
			out.Date = r.Date.Add(at)
			out.Page = "" // its times are not those of the shared round
		}
		if next.frame != nil {
			verdicts.adopt(next.frame.Shots)
		}
		out.add(next)
		if out.err != nil {
			break
		}
	}
	if out == nil {
		return fmt.Errorf("the recording is %s long, and holds nothing from %s to %s", clock(r.summary.length), clock(from), clock(to))
	}
	return explain(out.close())
}

// verdictSet gives a verdict one address in all the chunks that hold it. That is how frames tell it from a new one.
type verdictSet map[verdictKey]*core.Verdict

type verdictKey struct {
	id      uint64
	shooter schema.Seat
	tick    schema.Tick
}

func (s verdictSet) adopt(shots []core.Shot) {
	for i := range shots {
		v := shots[i].Verdict
		if v == nil {
			continue
		}
		k := verdictKey{v.ID, v.Shooter, v.Tick}
		if known := s[k]; known == nil {
			s[k] = v
		} else if known != v {
			shots[i].Verdict = known
		}
	}
}

func (s verdictSet) adoptAll(frames []*core.Frame) {
	var last []core.Shot
	for _, f := range frames {
		if fresh(last, f.Shots) > 0 {
			s.adopt(f.Shots)
		}
		last = f.Shots
	}
}
