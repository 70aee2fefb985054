package core

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// PackedRecord is a [Record] in about a tenth of the memory. A room hands out one for each tick, and its recording, its killcams
// and its disputes share that. The entities and the seats are stored as changes to the tick before, and stay so until they are
// read, which is off the room's goroutine. It never changes, but a copy of it may be given other events.
type PackedRecord struct {
	Tick    schema.Tick
	Seats   schema.Group
	Players []Player // records share it for as long as it stays the same
	Events  []Event
	Shots   []ShotRecord

	base    *PackedRecord // of the tick before; nil if the changes start from nothing
	changes []int32
	stepped schema.Group // the seats whose inputs Move was given; zero if there is no step
	setup   []byte
}

// Unpack returns the record. An [Unpacker] is quicker for a run of them.
func (p *PackedRecord) Unpack() *Record {
	u := Unpacker{Steps: true}
	return slices.Collect(u.All([]*PackedRecord{p}))[0]
}

// follows reports whether the record's changes start from another record, or from the original of which that is a copy.
func (p *PackedRecord) follows(other *PackedRecord) bool {
	return p.base != nil && other != nil && &p.base.changes[0] == &other.changes[0]
}

// A record's changes are three lists, which lead to the start of its step, to the end of that, and to the end of its tick. Each
// change is a word that holds its sort and the index of an entity or a seat's number, and then the words that its sort names.
const (
	endOfList      = iota
	insertEntity   // nothing more; the entity is blank
	removeEntity   // nothing more
	changeIdentity // the id, and then the kind, the owner and the life in one word
	changeFields   // a mask, and the value for each of its bits
	changeInput    // a mask, and the value for each of its bits
	changeHidden   // the index of a word of the set, and that word's halves
	changeScreen   // Lag, Timeline, and the halves of LastAt's coordinates

	sortBits = 3
)

// tables is what the changes so far have led to.
type tables struct {
	entities []schema.Entity
	seats    []SeatRecord // by seat
}

func (t *tables) clear() {
	t.entities = t.entities[:0]
	t.seats = t.seats[:0]
}

func (t *tables) seat(seat schema.Seat) *SeatRecord {
	for len(t.seats) <= int(seat) {
		t.seats = append(t.seats, SeatRecord{Seat: schema.Seat(len(t.seats))})
	}
	return &t.seats[seat]
}

// apply makes the changes of one list. It returns those that follow, and whether any entity has changed.
func (t *tables) apply(changes []int32) (rest []int32, moved bool) {
	for {
		sort, index := changes[0]&(1<<sortBits-1), int(changes[0]>>sortBits)
		changes = changes[1:]
		moved = moved || sort >= insertEntity && sort <= changeFields
		switch sort {
		case endOfList:
			return changes, moved
		case insertEntity:
			t.entities = slices.Insert(t.entities, index, schema.Entity{})
		case removeEntity:
			t.entities = slices.Delete(t.entities, index, index+1)
		case changeIdentity:
			e := &t.entities[index]
			e.ID = schema.ID(changes[0])
			e.Kind = uint8(changes[1])
			e.Owner = schema.Seat(changes[1] >> 8)
			e.Life = uint8(changes[1] >> 16)
			changes = changes[2:]
		case changeFields:
			changes = applyValues(t.entities[index].Fields[:], changes)
		case changeInput:
			changes = applyValues(t.seat(schema.Seat(index)).Input[:], changes)
		case changeHidden:
			t.seat(schema.Seat(index)).Hidden[changes[0]] = joinHalves(changes[1:])
			changes = changes[3:]
		case changeScreen:
			s := t.seat(schema.Seat(index))
			s.Lag = changes[0]
			s.Timeline = Timeline(changes[1])
			s.LastAt.X = math.Float64frombits(joinHalves(changes[2:]))
			s.LastAt.Y = math.Float64frombits(joinHalves(changes[4:]))
			changes = changes[6:]
		}
	}
}

func applyValues(values, changes []int32) (rest []int32) {
	next := 1
	for mask := uint32(changes[0]); mask != 0; mask &= mask - 1 {
		values[bits.TrailingZeros32(mask)] = changes[next]
		next++
	}
	return changes[next:]
}

func appendHalves(changes []int32, v uint64) []int32 { return append(changes, int32(v), int32(v>>32)) }

func joinHalves(halves []int32) uint64 { return uint64(uint32(halves[0])) | uint64(halves[1])<<32 }
