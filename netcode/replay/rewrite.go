package replay

import (
	"errors"
	"io"

	"github.com/hindsight/hindsight/netcode/core"
)

// Rewrite writes a copy of a server's recording, with another [Meta.Page] and no label. It passes each tick to edit first,
// which may change it: to take out what the reader of the copy may not know, for instance. The copy is coded afresh, so
// nothing that edit takes out is left in it. It is in the schema that the recording plays in.
//
// The copy has no steps, since those would still hold what edit takes out of the states. So it cannot be verified, as one
// from [Recording.Share] can.
func (r *Recording) Rewrite(w io.Writer, page string, edit func(*core.Record)) error {
	return r.rewrite(w, page, withBodies, edit)
}

func (r *Recording) rewrite(w io.Writer, page string, read detail, edit func(*core.Record)) error {
	if r.client {
		return errors.New("only a server's recording can be rewritten")
	}
	out := r.newCopy(w)
	out.Page = page
	out.summary.dropped = r.summary.dropped
	for _, next := range r.rows(0, maxLength, read) {
		edit(next.record)
		out.add(next)
		if out.err != nil {
			break
		}
	}
	return explain(out.close())
}

// newCopy returns a writer for some of the recording's rows.
func (r *Recording) newCopy(w io.Writer) *writer {
	out := newWriter(w, r.Meta)
	out.brief = r.brief
	out.arithmetic = r.arithmetic
	return out
}
