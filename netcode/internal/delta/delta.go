// Package delta codes a state as its difference from a baseline that the reader already has.
//
//	for each entity of the baseline, in id order:
//	    changed?  1 bit
//	    gone?     1 bit, if changed; an entity with a new kind, owner or life is gone, and added again below
//	    for each field that the reader may see, if changed and not gone:
//	        changed?    1 bit
//	        difference  signed number, if changed; an angle's goes the short way
//	number of added entities, then for each: id, kind, owner, life, and the fields that the reader may see, whole
//
// A full state is a delta from an empty baseline.
package delta

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Tally counts bits by entity kind and field. Index Presence holds what names an entity rather than its values.
type Tally [schema.MaxKinds][schema.MaxFields + 1]int64

// Presence is the index in a Tally of ids, kinds, and the bits that say whether an entity changed.
const Presence = schema.MaxFields

// Codec codes states for one reader.
type Codec struct {
	Schema *schema.Schema
	Reader schema.Seat
	Tally  *Tally // optional
}

// Write codes state against base.
func (d Codec) Write(c *wire.Coder, base, state *schema.State) {
	added := len(state.Entities)
	for i := range base.Entities {
		old := &base.Entities[i]
		e := state.Find(old.ID)
		if !old.Same(e) {
			e = nil
		} else {
			added--
		}
		d.change(c, old, e)
	}
	c.Number(uint64(added), 0)
	for i := 0; added > 0; i++ {
		if e := &state.Entities[i]; !e.Same(base.Find(e.ID)) {
			d.whole(c, e)
			added--
		}
	}
}

// Read decodes into state, which must not be base. It leaves the tick alone.
func (d Codec) Read(c *wire.Coder, base, state *schema.State) {
	state.Entities = state.Entities[:0]
	for i := range base.Entities {
		state.Entities = append(state.Entities, base.Entities[i])
		if last := len(state.Entities) - 1; !d.change(c, &base.Entities[i], &state.Entities[last]) {
			state.Entities = state.Entities[:last]
		}
	}
	for added := c.Number(0, 0); added > 0; added-- {
		var e schema.Entity
		d.whole(c, &e)
		if !c.Require(state.Find(e.ID) == nil) {
			return
		}
		state.Put(e)
	}
}

// change codes what became of old, and reports whether it remains. A writer passes nil for an entity that is gone.
func (d Codec) change(c *wire.Coder, old, e *schema.Entity) bool {
	start := c.Pos()
	changed := c.Flag(e == nil || e.Fields != old.Fields)
	gone := changed && c.Flag(e == nil)
	d.count(c, old.Kind, Presence, start)
	if !changed || gone {
		return !gone
	}
	fields := d.Schema.Kinds[old.Kind].Fields
	for i := range fields {
		f := &fields[i]
		if f.OwnerOnly && old.Owner != d.Reader {
			continue
		}
		start = c.Pos()
		if c.Flag(e.Fields[i] != old.Fields[i]) {
			difference(c, f, old.Fields[i], &e.Fields[i])
		}
		d.count(c, old.Kind, i, start)
	}
	return true
}

func difference(c *wire.Coder, f *schema.Field, old int32, v *int32) {
	span := int64(f.Max) - int64(f.Min) + 1
	diff := int64(*v) - int64(old)
	if f.Blend == schema.Angle {
		diff = (diff+span+span/2)%span - span/2
	}
	// Over a round trip, a field tends to change by about the square root of its range.
	x := int64(old) + c.Signed(diff, wire.Width(f.Min, f.Max)/2)
	if f.Blend == schema.Angle {
		x = int64(f.Min) + (x-int64(f.Min)+span)%span
	}
	if c.Require(x >= int64(f.Min) && x <= int64(f.Max)) && c.Reading() {
		*v = int32(x)
	}
}

func (d Codec) whole(c *wire.Coder, e *schema.Entity) {
	start := c.Pos()
	wire.Ranged(c, &e.ID, 1, schema.MaxID)
	wire.Ranged(c, &e.Kind, 0, uint8(len(d.Schema.Kinds)-1))
	wire.Ranged(c, &e.Owner, 0, schema.MaxSeat)
	wire.Ranged(c, &e.Life, 0, 255)
	d.count(c, e.Kind, Presence, start)
	for i, f := range d.Schema.Kinds[e.Kind].Fields {
		if !f.OwnerOnly || e.Owner == d.Reader {
			start = c.Pos()
			wire.Ranged(c, &e.Fields[i], f.Min, f.Max)
			d.count(c, e.Kind, i, start)
		}
	}
}

func (d Codec) count(c *wire.Coder, kind uint8, field, start int) {
	if d.Tally != nil {
		d.Tally[kind][field] += int64(c.Pos() - start)
	}
}
