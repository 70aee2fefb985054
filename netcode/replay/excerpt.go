package replay

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Excerpt writes some ticks of a running match as a recording that one player, the reader, may be given, and that
// plays as another, the star: a killcam, for instance. It holds what the reader was sent, and of the rest only the
// star's avatar and shots. It has no other hidden entity, no owner-only field or private event but the reader's, and
// no input. For reader zero it is what a spectator may know: every entity, and nothing private.
func Excerpt(w io.Writer, meta Meta, packed []*core.PackedRecord, reader, star schema.Seat) (err error) {
	var data bytes.Buffer
	withUnpacked(packed, withBodies, func(records []*core.Record) { err = writeExcerpt(&data, meta, records, reader, star) })
	if err == nil {
		_, err = data.WriteTo(w)
	}
	return err
}

func writeExcerpt(w io.Writer, meta Meta, records []*core.Record, reader, star schema.Seat) error {
	out := newWriter(w, meta)
	out.brief = true
	past := visibility.Recorded{Seat: reader, At: ticks(records).at}
	witness := visibility.Witness{Schema: meta.Game.Schema, Seat: reader, Past: past}
	scratch := excerpts.Get().(*[]core.Record)
	defer excerpts.Put(scratch)
	for len(*scratch) < len(records) {
		*scratch = append(*scratch, core.Record{})
	}
	for i, rec := range records {
		if out.err == nil && (reader == 0 || rec.Seat(reader) != nil) {
			witness.Killcam(&(*scratch)[i], rec, star)
			out.add(row{record: &(*scratch)[i]})
		}
	}
	return out.close()
}

// excerpts holds the records of those that have been written. A server makes one for each kill.
var excerpts = sync.Pool{New: func() any { return new([]core.Record) }}

// ticks are records in order, perhaps with holes.
type ticks []*core.Record

// at returns the record of a tick, or nil.
func (rows ticks) at(t schema.Tick) *core.Record {
	if len(rows) == 0 {
		return nil
	}
	offset := t - rows[0].State.Tick
	if offset >= 0 && offset < schema.Tick(len(rows)) && rows[offset].State.Tick == t {
		return rows[offset]
	}
	i, ok := slices.BinarySearchFunc(rows, t, func(r *core.Record, t schema.Tick) int { return cmp.Compare(r.State.Tick, t) })
	if ok {
		return rows[i]
	}
	return nil
}
