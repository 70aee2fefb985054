package core

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Unpacker unpacks runs of records, in memory that it uses again for the next run.
type Unpacker struct {
	Steps bool // the records are to have theirs

	tables tables

	// The records point into these. One that grows leaves its old array to the records that point there.
	pointers []*Record
	records  []Record
	steps    []StepRecord
	entities []schema.Entity
	seats    []SeatRecord
	inputs   []SeatInput
}

// Unpack returns some records of one room, which are valid until the next call. It is quickest if their ticks follow one another.
func (u *Unpacker) Unpack(packed []*PackedRecord) []*Record {
	u.pointers = u.pointers[:0]
	u.records = u.records[:0]
	u.steps = u.steps[:0]
	u.entities = u.entities[:0]
	u.seats = u.seats[:0]
	u.inputs = u.inputs[:0]
	var last *PackedRecord
	var standing []schema.Entity
	for _, p := range packed {
		if !p.follows(last) {
			u.standAt(p.base)
			standing = nil
		}
		u.records = append(u.records, u.unpack(p, standing))
		rec := &u.records[len(u.records)-1]
		u.pointers = append(u.pointers, rec)
		if last == nil {
			u.reserve(rec, len(packed)-1)
		}
		standing = rec.State.Entities
		last = p
	}
	return u.pointers
}

// reserve makes room for more records that are like one. Growing step by step would leave megabytes of garbage.
func (u *Unpacker) reserve(like *Record, more int) {
	entities := more * len(like.State.Entities)
	seats := more * len(like.Seats)
	if u.Steps {
		entities += entities / 2 // the rules change something on about every other tick
		u.inputs = slices.Grow(u.inputs, seats)
	}
	u.entities = slices.Grow(u.entities, entities)
	u.seats = slices.Grow(u.seats, seats)
}

// standAt brings the tables to the end of a record, or clears them for nil.
func (u *Unpacker) standAt(p *PackedRecord) {
	if p == nil {
		u.tables.clear()
		return
	}
	u.standAt(p.base)
	for changes := p.changes; len(changes) > 0; {
		changes, _ = u.tables.apply(changes)
	}
}

// unpack takes the tables through a record. standing is a copy of their entities, or nil. Lists of entities with no change
// between them share their memory.
func (u *Unpacker) unpack(p *PackedRecord, standing []schema.Entity) Record {
	changes := p.changes
	applyList := func() {
		var moved bool
		changes, moved = u.tables.apply(changes)
		if moved {
			standing = nil
		}
	}
	entities := func() []schema.Entity {
		if standing == nil {
			first := len(u.entities)
			u.entities = append(u.entities, u.tables.entities...)
			standing = slices.Clip(u.entities[first:])
		}
		return standing
	}

	rec := Record{Players: p.Players, Events: p.Events, Shots: p.Shots}
	applyList()
	if u.Steps && p.stepped != 0 {
		before := entities()
		applyList()
		u.steps = append(u.steps, StepRecord{Setup: p.setup, Before: before, Inputs: u.inputsOf(p.stepped), After: entities()})
		rec.Step = &u.steps[len(u.steps)-1]
	} else {
		applyList()
	}
	applyList()
	rec.State = schema.State{Tick: p.Tick, Entities: entities()}
	rec.Seats = u.seatsOf(p.Seats)
	return rec
}

func (u *Unpacker) inputsOf(group schema.Group) []SeatInput {
	first := len(u.inputs)
	for seat := range group.Seats() {
		u.inputs = append(u.inputs, SeatInput{Seat: seat, Input: u.tables.seat(seat).Input})
	}
	return slices.Clip(u.inputs[first:])
}

func (u *Unpacker) seatsOf(group schema.Group) []SeatRecord {
	first := len(u.seats)
	for seat := range group.Seats() {
		u.seats = append(u.seats, *u.tables.seat(seat))
	}
	return slices.Clip(u.seats[first:])
}
