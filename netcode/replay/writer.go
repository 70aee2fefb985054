package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/hindsight/hindsight/netcode/core"
)

// chunkSpan is the longest that rows wait to be written, and so about the most that a killed process loses.
const chunkSpan = 1800 * time.Millisecond

var (
	errEmpty = errors.New("there is nothing to record yet")
	errUnfit = errors.New("the game holds more than a recording can, or values that are out of range")
)

// encoder is shared by all recordings, since it is busy for only a moment in a second. The next level would make files 2% smaller,
// and takes megabytes.
var encoder = sync.OnceValue(func() *zstd.Encoder {
	z, _ := zstd.NewWriter(nil, // each option is in range
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2), zstd.WithEncoderCRC(false),
		zstd.WithWindowSize(1<<17), zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true))
	return z
})

// row is one tick of a server, or else one frame of a client.
type row struct {
	record *core.Record
	frame  *core.Frame
}

// writer turns rows into a file. After an error it does nothing more.
type writer struct {
	out io.Writer
	header

	// label is nil unless the file is an Archive's. It is written before this writer's first chunk, and before the summary.
	label    *Label
	labelled bool // the first of those has been
	complete bool // it takes no more rows

	bare    bool // the header is to lack the game
	begun   bool // the header is written
	err     error
	zero    time.Duration // a client's time at its first frame
	summary summary

	records []*core.Record
	tables  *recordTables // of the records; nil while there are none
	frames  []*core.Frame
	chunk   block
	weight  int
	last    row
}

func newWriter(out io.Writer, meta Meta) *writer {
	w := &writer{out: out, header: header{Meta: meta, arithmetic: ownArithmetic()}}
	if meta.Game == nil || meta.Game.Schema == nil {
		w.err = errors.New("a recording needs a Game with a Schema")
	}
	if meta.Date.IsZero() {
		w.Date = time.Now()
	}
	return w
}

func (w *writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}

func (w *writer) part(payload []byte, c *coder) []byte {
	if w.err != nil {
		return payload
	}
	payload, w.err = pack(payload, encoder(), c)
	return payload
}

func (w *writer) begin(first row) {
	if f := first.frame; f != nil {
		w.client = true
		w.zero = f.At
		w.seat = f.Status.Seat
		w.Room = f.Status.Room
		w.MaxRewind = f.Status.MaxRewind
	} else {
		w.origin = first.record.State.Tick
	}
	if w.brief {
		w.Geometry = nil
	} else {
		w.Geometry = withinLimits(w.Game.Schema, w.findGeometry(first))
	}
	w.begun = true
	c := &coder{}
	head := block{kind: blockHeader}
	if w.bare {
		head.kind = blockBareHeader
		c.bareHeader(&w.header)
	} else {
		c.header(&w.header)
	}
	payload := w.part(nil, c)
	out := head.append(binary.LittleEndian.AppendUint16([]byte(magic), Version), payload)
	if !w.brief {
		out = head.append(out, payload)
	}
	w.write(out)
	w.writeLabel()
}

func (w *writer) writeLabel() {
	if w.label != nil {
		c := &coder{}
		c.label(w.label)
		w.writeSized(blockLabel, c)
	}
	w.labelled = true
}

// writeSized writes a block that ends in its own size, so that it can be found from the end of the file.
func (w *writer) writeSized(kind byte, c *coder) {
	payload := w.part(nil, c)
	payload = binary.LittleEndian.AppendUint32(payload, uint32(headSize+len(payload)+4))
	w.write(block{kind: kind}.append(nil, payload))
}

// passesOver reports whether a frame is from before the client had a place, or is of another map.
func (w *writer) passesOver(f *core.Frame) bool {
	placeless := !w.begun && f.Status.Room == "" && f.Status.Seat == 0
	return placeless || f.Setup != nil && w.Setup != nil && !bytes.Equal(f.Setup, w.Setup)
}

// add takes the next row. It passes over a tick that is not later than the last. It keeps the row until its chunk is
// written, but looks at a record's entities again only if the chunk has steps.
func (w *writer) add(r row) {
	if w.err != nil || w.complete || r.frame != nil && w.passesOver(r.frame) {
		return
	}
	if !w.begun {
		w.begin(r)
	}
	var at time.Duration
	if w.client {
		at = r.frame.At - w.zero
	} else {
		at = w.timeOf(r.record.State.Tick)
	}
	if w.summary.rows > 0 && at <= w.summary.length {
		if !w.client {
			return
		}
		// A coarse clock gives two frames one time, and the second may have events.
		later := *r.frame
		at = w.summary.length + 1
		later.At = w.zero + at
		r.frame = &later
	}
	if w.chunk.rows == maxRows || at-w.chunk.start >= chunkSpan && !w.brief || w.weight > maxWeight/2 {
		w.flush()
	}
	if w.chunk.rows == 0 {
		w.chunk.start = at
	}
	if w.client {
		if w.last.frame == nil || fresh(w.last.frame.Players, r.frame.Players) > 0 {
			w.summary.meet(r.frame.Players)
		}
		w.frames = append(w.frames, r.frame)
		w.weight += frameWeight(r.frame, w.last.frame)
	} else {
		if w.last.record == nil || fresh(w.last.record.Players, r.record.Players) > 0 {
			w.summary.meet(r.record.Players)
		}
		if w.tables == nil {
			w.tables = spareTables.Get().(*recordTables)
			w.tables.start(w.Game.Schema)
		}
		w.tables.add(r.record)
		w.records = append(w.records, onSetup(r.record, w.Setup))
		w.weight += recordWeight(r.record, w.last.record) + stepWeight(r.record, w.last.record)
	}
	w.chunk.rows++
	w.summary.rows++
	w.chunk.end = at
	w.summary.length = at
	w.last = r
}

// writeTicks writes the next ticks of a running room.
func (w *writer) writeTicks(packed []*core.PackedRecord) {
	// The disk may be slow, and other rooms wait for the unpacker.
	file := w.out
	var chunks bytes.Buffer
	w.out = &chunks
	withUnpacked(packed, withSteps, 0, func(records iter.Seq[*core.Record]) {
		for rec := range records {
			w.add(row{record: rec})
		}
		w.flush()
	})
	w.out = file
	if chunks.Len() > 0 {
		_, err := file.Write(chunks.Bytes())
		w.err = cmp.Or(w.err, err)
	}
}

// flush writes the rows that wait, as one chunk in one write.
func (w *writer) flush() {
	if w.chunk.rows == 0 || w.err != nil {
		return
	}
	if !w.labelled {
		w.writeLabel()
	}
	notes := &coder{}
	tables := &coder{}
	if w.client {
		notes.frameNotes(w.Game, w.frames, w.zero)
		tables.weight = notes.weight
		tables.frameTables(w.Game, w.frames)
	} else {
		notes.recordNotes(w.Game, w.records)
		tables = w.tables.finish(w.records, notes.weight)
		defer spareTables.Put(w.tables)
		w.tables = nil
	}
	payload := w.part(w.part(nil, notes), tables)
	if slices.ContainsFunc(w.records, func(r *core.Record) bool { return r.Step != nil }) {
		steps := &coder{weight: tables.weight}
		steps.recordSteps(w.Game.Schema, w.Setup, w.records)
		payload = w.part(payload, steps)
	}
	w.chunk.kind = blockChunk
	w.write(w.chunk.append(nil, payload))
	w.summary.chunks++
	w.records = nil
	w.frames = nil
	w.chunk = block{}
	w.weight = 0
	w.last = row{}
}

func (w *writer) close() error {
	if w.summary.rows == 0 {
		return cmp.Or(w.err, errEmpty)
	}
	w.flush()
	w.writeLabel()
	c := &coder{}
	c.summary(&w.summary)
	w.writeSized(blockSummary, c)
	return w.err
}

// SaveFrames writes a client's frames, oldest first, as a recording. It takes some tenths of a second for half a minute
// of them, so call it off the frame loop.
func SaveFrames(w io.Writer, meta Meta, frames []*core.Frame) error {
	n := len(frames)
	if n > 0 && meta.Date.IsZero() {
		meta.Date = time.Now().Add(frames[0].At - frames[n-1].At)
	}
	out := newWriter(w, meta)
	for _, f := range frames {
		out.add(row{frame: f})
	}
	return explain(out.close())
}

// SaveRecords writes some ticks of a server, oldest first, as a recording.
func SaveRecords(w io.Writer, meta Meta, records []*core.Record) error {
	out := newWriter(w, meta)
	for _, rec := range records {
		out.add(row{record: rec})
	}
	return explain(out.close())
}
