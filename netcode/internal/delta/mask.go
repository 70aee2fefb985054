package delta

import (
	"math/bits"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file decides which fields a reader may see. Package visibility decides the rest.

// Owns reports whether a reader is an entity's owner. A spectator, whose seat is zero, owns nothing.
func Owns(reader, owner schema.Seat) bool { return reader != 0 && reader == owner }

func (d Codec) owns(owner schema.Seat) bool { return Owns(d.Reader, owner) || Owns(d.Partner, owner) }

// shows reports whether a field of an entity may be read by its owner, or else by anyone.
func shows(f *schema.Field, owned bool) bool { return owned || !f.OwnerOnly }

// Mask sets to zero those values of an entity or item that its reader may not see, and those that its kind lacks.
func Mask[V int32 | float64](values *[schema.MaxFields]V, kind *schema.Kind, owned bool) {
	clear(values[len(kind.Fields):])
	for i := range kind.Fields {
		if !shows(&kind.Fields[i], owned) {
			values[i] = 0
		}
	}
}

// Masker is [Mask] for the entities of a state, among which those of one kind come together. It reads a kind's fields once
// for each such run.
type Masker struct {
	kind    *schema.Kind
	private uint32 // a bit for each field that only an owner may read
}

// Mask is as the function of that name.
func (m *Masker) Mask(values *[schema.MaxFields]int32, kind *schema.Kind, owned bool) {
	if kind != m.kind {
		*m = Masker{kind: kind}
		for i := range kind.Fields {
			if !shows(&kind.Fields[i], false) {
				m.private |= 1 << i
			}
		}
	}
	clear(values[len(kind.Fields):])
	for rest := m.private; rest != 0 && !owned; rest &= rest - 1 {
		values[bits.TrailingZeros32(rest)] = 0
	}
}
