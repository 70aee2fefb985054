// Package delta codes a state as its difference from what a baseline, which the reader already has, leads it to expect.
//
//	for each avatar of the baseline, in id order: not as forecast? 1 bit; then its fields
//	over its other entities: is another not as forecast? 1 bit; then how many are passed over, and its fields
//	number of added entities, then for each: id, kind, owner, life, and the fields that the reader may see, whole
//
// Avatars are apart because most of them change, and most other things do not. An entity is gone if its fields (see
// fields.go) turn out to be as forecast after all. One with a new kind, owner or life is gone, and added again. A full
// state is a delta from an empty baseline.
package delta

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Tally counts bits by entity kind and field. Index Presence holds what names an entity rather than its values.
type Tally [schema.MaxKinds][schema.MaxFields + 1]int64

// Presence is the index in a Tally of ids, kinds, and the bits that say what changed.
const Presence = schema.MaxFields

// runOrder is the order in which the entities that are passed over are counted.
const runOrder = 1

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
	state.Entities = append(state.Entities, base.Entities...)
	d.readChanges(c, base, state)
	added := c.Number(0, 0)
	if !c.Require(added <= uint64(schema.MaxID)) {
		return
	}
	Reserve(state, len(state.Entities)+int(added))
	for range added {
		var e schema.Entity
		d.whole(c, &e, len(base.Entities) > 0)
		if !c.Require(state.Find(e.ID) == nil) {
			return
		}
		state.Put(e)
	}
}

// readChanges takes a copy of the baseline to what has become of its entities.
func (d Codec) readChanges(c *wire.Coder, base, state *schema.State) {
	age := ageOf(base, state)
	var layouts layouts
	var gone Set
	correct := func(i, start int) {
		e := &state.Entities[i]
		f := d.fields(&base.Entities[i], age)
		f.count(c, Presence, start)
		forecast := e.Fields
		f.code(c, layouts.of(d.Schema, e.Kind, d.owns(e.Owner)), 0, &e.Fields, &e.Fields)
		if e.Fields == forecast {
			gone.Add(e.ID)
		}
	}

	others := make([]uint16, 0, schema.MaxID) // their places
	for i := range base.Entities {
		f := d.fields(&base.Entities[i], age)
		f.forecast(&state.Entities[i].Fields)
		start := c.Pos()
		switch {
		case f.kind.Role != schema.Avatar:
			others = append(others, uint16(i))
		case c.Flag(false):
			correct(i, start)
		default:
			f.count(c, Presence, start)
		}
	}
	for start := c.Pos(); c.Flag(false); start = c.Pos() {
		run := c.Number(0, runOrder)
		if !c.Require(run < uint64(len(others))) {
			return
		}
		correct(int(others[run]), start)
		others = others[run+1:]
	}
	if gone != (Set{}) {
		state.Entities = slices.DeleteFunc(state.Entities, func(e schema.Entity) bool { return gone.Has(e.ID) })
	}
}

// whole codes an entity without a baseline. If sparse, a stepping field takes one bit more, which is all that it takes while it
// is zero. A full state does without, so that its size does not depend on its values.
func (d Codec) whole(c *wire.Coder, e *schema.Entity, sparse bool) {
	start := c.Pos()
	wire.Ranged(c, &e.ID, 1, schema.MaxID)
	wire.Ranged(c, &e.Kind, 0, uint8(len(d.Schema.Kinds)-1))
	wire.Ranged(c, &e.Owner, 0, schema.MaxSeat)
	wire.Ranged(c, &e.Life, 0, 255)
	f := d.fields(e, 0)
	f.count(c, Presence, start)
	for i := range f.kind.Fields {
		field := &f.kind.Fields[i]
		if !shows(field, d.owns(e.Owner)) {
			continue
		}
		start = c.Pos()
		flagged := sparse && field.Blend == schema.Step && wire.Width(field.Min, field.Max) > 2
		if !flagged || c.Flag(e.Fields[i] != 0) {
			wire.Ranged(c, &e.Fields[i], field.Min, field.Max)
		}
		f.count(c, i, start)
	}
}

// LeastBits counts what an entity of each kind takes in a full state: what names it, its kind aside, and its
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
