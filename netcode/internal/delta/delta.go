// Package delta codes a state as its difference from what a baseline, which the reader already has, leads it to expect.
//
//	over the entities of the baseline, in id order:
//	    the run of entities that are as forecast; then, unless that reaches the end, one that is not:
//	        its fields: see fields.go. If they turn out to be as forecast after all, it is gone
//	number of added entities, then for each: id, kind, owner, life, and the fields that the reader may see, whole
//
// An entity with a new kind, owner or life is gone, and added again. A full state is a delta from an empty baseline.
package delta

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Tally counts bits by entity kind and field. Index Presence holds what names an entity rather than its values.
type Tally [schema.MaxKinds][schema.MaxFields + 1]int64

// Presence is the index in a Tally of ids, kinds, and the bits that say what changed.
const Presence = schema.MaxFields

// Codec codes states for one reader.
type Codec struct {
	Schema *schema.Schema
	Reader schema.Seat
	// Partner, unless zero, is a second seat whose owner-only fields the reader gets too.
	Partner schema.Seat
	Tally   *Tally // optional; only reading counts
}

// Write codes state against base. To write one state for many readers, an [Encoder] is faster.
func (d Codec) Write(c *wire.Coder, base, state *schema.State) {
	var all Set
	for i := range all {
		all[i] = ^uint64(0)
	}
	e := Encoder{Schema: d.Schema}
	e.Write(c, d.Reader, d.Partner, View{base, &all}, View{state, &all})
}

// Read decodes into state, which must not be base, and must have its tick already.
func (d Codec) Read(c *wire.Coder, base, state *schema.State) {
	state.Entities = state.Entities[:0]
	Reserve(state, len(base.Entities))
	age := ageOf(base, state)
	start := c.Pos()
	quiet := c.Run(0, uint64(len(base.Entities)))
	for i := range base.Entities {
		old := &base.Entities[i]
		f := d.fields(old, age)
		e := *old
		if quiet > 0 {
			quiet--
			f.forecast(&e.Fields)
			state.Entities = append(state.Entities, e)
			continue
		}
		f.count(c, Presence, start)
		f.forecast(&e.Fields)
		forecast := e.Fields
		f.code(c, &e.Fields, &e.Fields)
		if f.differ(&forecast, &e.Fields) {
			state.Entities = append(state.Entities, e)
		}
		start = c.Pos()
		quiet = c.Run(0, uint64(len(base.Entities)-i-1))
	}
	added := c.Number(0, 0)
	if !c.Require(added <= uint64(schema.MaxID)) {
		return
	}
	Reserve(state, len(state.Entities)+int(added))
	for range added {
		var e schema.Entity
		d.whole(c, &e)
		if !c.Require(state.Find(e.ID) == nil) {
			return
		}
		state.Put(e)
	}
}

func (d Codec) whole(c *wire.Coder, e *schema.Entity) {
	start := c.Pos()
	wire.Ranged(c, &e.ID, 1, schema.MaxID)
	wire.Ranged(c, &e.Kind, 0, uint8(len(d.Schema.Kinds)-1))
	wire.Ranged(c, &e.Owner, 0, schema.MaxSeat)
	wire.Ranged(c, &e.Life, 0, 255)
	f := d.fields(e, 0)
	f.count(c, Presence, start)
	for i := range f.kind.Fields {
		if field := &f.kind.Fields[i]; f.shows(field) {
			start = c.Pos()
			wire.Ranged(c, &e.Fields[i], field.Min, field.Max)
			f.count(c, i, start)
		}
	}
}

// LeastBits counts what an entity of each kind takes when it is sent whole: what names it, its kind aside, and its
// public fields.
func LeastBits(s *schema.Schema) (bits [schema.MaxKinds]int) {
	for k, kind := range s.Kinds {
		bits[k] = wire.Width(1, schema.MaxID) + wire.Width(0, schema.MaxSeat) + 8
		for i := range kind.Fields {
			if f := &kind.Fields[i]; shows(f, false) {
				bits[k] += wire.Width(f.Min, f.Max)
			}
		}
	}
	return bits
}
