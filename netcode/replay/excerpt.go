package replay

import (
	"bytes"
	"cmp"
	"io"
	"iter"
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
func Excerpt(w io.Writer, meta Meta, packed []*core.PackedRecord, reader, star schema.Seat) error {
	return excerpt(w, newWriter(nil, meta), packed, reader, star)
}

// BareExcerpt is [Excerpt] for someone who is playing the same match. It leaves out the game, which would be a quarter of it, so only
// [ReadBareExcerpt] reads it.
func BareExcerpt(w io.Writer, meta Meta, packed []*core.PackedRecord, reader, star schema.Seat) error {
	out := newWriter(nil, meta)
	out.bare = true
	return excerpt(w, out, packed, reader, star)
}

// ReadBareExcerpt reads what [BareExcerpt] wrote of a game. A copy of it is an ordinary recording.
func ReadBareExcerpt(data []byte, game *core.Game) (*Recording, error) {
	return read(bytes.NewReader(data), int64(len(data)), func(r *Recording) error {
		r.known = game
		return r.scan()
	})
}

func excerpt(w io.Writer, out *writer, packed []*core.PackedRecord, reader, star schema.Seat) (err error) {
	var data bytes.Buffer
	out.out = &data
	out.brief = true
	withUnpacked(packed, withBodies, schema.GroupOf(reader, star), func(records iter.Seq[*core.Record]) {
		err = writeExcerpt(out, records, reader, star)
	})
	if err == nil {
		_, err = data.WriteTo(w)
	}
	return err
}

func writeExcerpt(out *writer, records iter.Seq[*core.Record], reader, star schema.Seat) error {
	s := excerpts.Get().(*excerptScratch)
	defer excerpts.Put(s)
	s.whole = s.whole[:0]
	past := visibility.Recorded{Seat: reader, At: func(t schema.Tick) *core.Record { return s.whole.at(t) }}
	witness := visibility.Witness{Schema: out.Game.Schema, Seat: reader, Past: past}
	for rec := range records {
		if len(s.cut) == len(s.whole) {
			s.cut = append(s.cut, new(core.Record))
		}
		cut := s.cut[len(s.whole)]
		s.whole = append(s.whole, rec)
		if out.err == nil && (reader == 0 || rec.Seat(reader) != nil) {
			cut.State.Entities = s.entities
			witness.Killcam(cut, rec, star)
			out.add(row{record: cut})
			s.entities = cut.State.Entities
		}
	}
	return out.close()
}

// excerptScratch is the memory in which an excerpt is made. A server makes one for each kill.
type excerptScratch struct {
	whole    ticks           // so far
	cut      []*core.Record  // each of those, as the reader may have it
	entities []schema.Entity // which all of them share, since a writer reads those of a record without a step only once
}

var excerpts = sync.Pool{New: func() any { return new(excerptScratch) }}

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
