package delta

import "github.com/hindsight/hindsight/netcode/schema"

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
