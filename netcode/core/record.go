package core

import (
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Record is all that a room knew of one tick: what a server's recording keeps. It never changes.
type Record struct {
	State   schema.State
	Players []Player     // records share it for as long as it stays the same
	Seats   []SeatRecord // in order of seat
	Events  []Event
	Shots   []ShotRecord
	// Step is the run of Move on this tick. It is nil in a killcam, and in a recording that is older than format 4.
	Step *StepRecord
}

// StepRecord is all that one run of [Model.Move] was given, and what it made of that. The state that a tick ends with is not
// enough, since the rules act after Move, and joins, leaves, requests and orders come between two ticks.
type StepRecord struct {
	Setup  []byte          // of the model
	Before []schema.Entity // in order of id
	Inputs []SeatInput     // in order of seat
	After  []schema.Entity // in order of id, before the rules acted
}

// SeatInput is one seat's input for a tick.
type SeatInput struct {
	Seat  schema.Seat
	Input schema.Input
}

// Seat returns the record of a seat, or nil.
func (r *Record) Seat(seat schema.Seat) *SeatRecord {
	for i := range r.Seats {
		if r.Seats[i].Seat == seat {
			return &r.Seats[i]
		}
	}
	return nil
}

// SeatRecord is what one seat did on a tick, and what it takes to rebuild its screen.
type SeatRecord struct {
	Seat   schema.Seat
	Input  schema.Input // as applied
	Hidden IDSet        // the entities that it was not sent

	// Lag is how far its interpolated timeline was behind its predicted one, going by its inputs, in sixteenths of a tick.
	Lag      int32
	Timeline Timeline
	LastAt   Point // while it has no avatar: where that last was

	// Partner, unless zero, is a second seat at the same screen, and PartnerLastAt is its LastAt. A room's records
	// have neither.
	Partner       schema.Seat
	PartnerLastAt Point
}

// ShotRecord is one trigger pull.
type ShotRecord struct {
	Verdict *Verdict
	// Seen is the ray in the picture that the shooter claimed, whether or not it was fired, or judged at that time. If
	// it was fired, that picture has the shooter and a predicted target where their client says that it drew them.
	// It is empty if the model is no Tracer, or the room no longer held that time.
	Seen Trace
	Lead float64 // how many ticks past the state that the input acted on the shooter's predicted timeline was
	// Drift is the way from where the shooter really was to where the shot was judged from, which is where their own
	// screen had them. It is zero unless something that they had not yet seen had moved them.
	Drift Point
}

// IDSet is a set of entities: bit id%64 of word id/64.
type IDSet delta.Set

// Has reports whether an id is in the set.
func (s *IDSet) Has(id schema.ID) bool { return (*delta.Set)(s).Has(id) }
