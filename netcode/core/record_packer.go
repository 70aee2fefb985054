package core

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// longestChain is after how many ticks a record is stored whole again. Each record keeps those of its chain from being collected,
// and unpacking starts where the chain does.
const longestChain = 60

// RecordPacker makes a [PackedRecord] of a tick while that runs, so that no copy of a state is needed but its own. For each tick,
// call BeforeMove, Input and AfterMove if there is a step. If the tick goes on record, then call State, Seat and Finish.
type RecordPacker struct {
	tables tables
	last   *PackedRecord // at which the tables stand; nil if they have moved on
	chain  int           // how many records the last one depends on
	next   PackedRecord  // whose changes are scratch
}

func (p *RecordPacker) begin(tick schema.Tick) {
	p.next = PackedRecord{Tick: tick, Seats: schema.GroupOf(), changes: p.next.changes[:0]}
	if p.last != nil && p.last.Tick == tick-1 && p.chain < longestChain {
		p.next.base = p.last
		p.chain++
	} else {
		p.tables.clear()
		p.chain = 0
	}
	p.last = nil
}

// BeforeMove takes what the step of a tick starts from.
func (p *RecordPacker) BeforeMove(tick schema.Tick, setup []byte, entities []schema.Entity) {
	p.begin(tick)
	p.next.setup = setup
	p.next.stepped = schema.GroupOf()
	p.entities(entities)
	p.note(endOfList, 0)
}

// Input takes one seat's input for the step.
func (p *RecordPacker) Input(seat schema.Seat, input *schema.Input) {
	p.next.stepped = p.next.stepped.With(seat)
	p.input(seat, input)
}

// AfterMove takes what the step has left.
func (p *RecordPacker) AfterMove(entities []schema.Entity) {
	p.entities(entities)
	p.note(endOfList, 0)
}

// State takes what a tick has ended with.
func (p *RecordPacker) State(state *schema.State) {
	if p.next.stepped == 0 || p.next.Tick != state.Tick {
		p.begin(state.Tick)
		p.note(endOfList, 0)
		p.note(endOfList, 0)
	}
	p.entities(state.Entities)
}

// Seat takes the record of one seat, which has no partner.
func (p *RecordPacker) Seat(rec *SeatRecord) {
	p.next.Seats = p.next.Seats.With(rec.Seat)
	p.input(rec.Seat, &rec.Input)
	old := p.tables.seat(rec.Seat)
	for i, word := range &rec.Hidden {
		if word != old.Hidden[i] {
			old.Hidden[i] = word
			p.note(changeHidden, int(rec.Seat), int32(i))
			p.next.changes = appendHalves(p.next.changes, word)
		}
	}
	if rec.Lag != old.Lag || rec.Timeline != old.Timeline || rec.LastAt != old.LastAt {
		old.Lag = rec.Lag
		old.Timeline = rec.Timeline
		old.LastAt = rec.LastAt
		p.note(changeScreen, int(rec.Seat), rec.Lag, int32(rec.Timeline))
		p.next.changes = appendHalves(p.next.changes, math.Float64bits(rec.LastAt.X))
		p.next.changes = appendHalves(p.next.changes, math.Float64bits(rec.LastAt.Y))
	}
}

// Finish returns the tick's record, which keeps the lists.
func (p *RecordPacker) Finish(players []Player, events []Event, shots []ShotRecord) *PackedRecord {
	p.note(endOfList, 0)
	rec := p.next
	rec.Players = players
	rec.Events = events
	rec.Shots = shots
	rec.changes = slices.Clone(rec.changes)
	p.next.stepped = 0
	p.last = &rec
	return &rec
}

func (p *RecordPacker) note(sort int32, index int, words ...int32) {
	p.next.changes = append(p.next.changes, int32(index)<<sortBits|sort)
	p.next.changes = append(p.next.changes, words...)
}

// entities makes those of the tables the same as a list, and notes each change.
func (p *RecordPacker) entities(list []schema.Entity) {
	known := p.tables.entities
	for i := range list {
		e := &list[i]
		for i < len(known) && known[i].ID < e.ID {
			known = slices.Delete(known, i, i+1)
			p.note(removeEntity, i)
		}
		if i == len(known) || known[i].ID != e.ID {
			known = slices.Insert(known, i, schema.Entity{})
			p.note(insertEntity, i)
		}
		old := &known[i]
		if !old.Same(e) {
			*old = schema.Entity{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life, Fields: old.Fields}
			p.note(changeIdentity, i, int32(e.ID), int32(e.Kind)|int32(e.Owner)<<8|int32(e.Life)<<16)
		}
		if old.Fields != e.Fields {
			p.note(changeFields, i)
			p.values(old.Fields[:], e.Fields[:])
		}
	}
	for len(known) > len(list) {
		known = known[:len(known)-1]
		p.note(removeEntity, len(known))
	}
	p.tables.entities = known
}

func (p *RecordPacker) input(seat schema.Seat, input *schema.Input) {
	old := &p.tables.seat(seat).Input
	if *old != *input {
		p.note(changeInput, int(seat))
		p.values(old[:], input[:])
	}
}

// values makes at most 32 old values the same as the new, and notes a mask and those that differed.
func (p *RecordPacker) values(old, values []int32) {
	changes := p.next.changes
	mask := len(changes)
	changes = append(changes, 0)
	for i, v := range values {
		if v != old[i] {
			old[i] = v
			changes[mask] |= 1 << i
			changes = append(changes, v)
		}
	}
	p.next.changes = changes
}
