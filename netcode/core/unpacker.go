package core

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Unpacker unpacks runs of records, in memory that it uses again for the next run.
type Unpacker struct {
	Steps bool         // the records are to have theirs
	Seats schema.Group // whose records are wanted; the zero value is everyone

	tables tables

	// The records point into these. One that grows leaves its old array to the records that point there.
	records  []Record
	steps    []StepRecord
	entities []schema.Entity
	seats    []SeatRecord
	inputs   []SeatInput
}

// All yields some records of one room, which stay valid until the next call. It is quickest if their ticks follow one another.
func (u *Unpacker) All(packed []*PackedRecord) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		u.records = slices.Grow(u.records[:0], len(packed))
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
			if last == nil {
				u.reserve(rec, len(packed)-1)
			}
			standing = rec.State.Entities
			last = p
			if !yield(rec) {
				return
			}
		}
	}
}

// reserve makes room for more records that are like one. Growing step by step would leave megabytes of garbage.
func (u *Unpacker) reserve(like *Record, more int) {
	const comers = 8 // entities that later ticks may have more
	entities := more * (len(like.State.Entities) + comers)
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
	rec.Seats = u.seatsOf(p.Seats & cmp.Or(u.Seats, p.Seats))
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
