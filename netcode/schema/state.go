package schema

import (
	"fmt"
	"slices"
)

// Tick counts steps since the server started. It never wraps.
type Tick int64

// ID names an entity, from 1 to MaxID.
type ID uint16

// Seat names a player within a room, from 1 to MaxSeat. Zero is nobody.
type Seat uint8

// The highest ID and Seat.
const (
	MaxID   ID   = 1023
	MaxSeat Seat = 63
)

// Entity is one row of the state.
type Entity struct {
	_ [0]uint64 // aligns Fields for a 64-bit number

	ID    ID
	Kind  uint8 // index into Schema.Kinds
	Owner Seat
	// Life tells apart the uses of one id. Change it on a respawn or a teleport: nothing is drawn or judged between
	// two lives.
	Life   uint8
	Fields [MaxFields]int32
}

// Same reports whether e and other are one entity in one life. Either may be nil.
func (e *Entity) Same(other *Entity) bool {
	return e != nil && other != nil &&
		e.ID == other.ID && e.Kind == other.Kind && e.Owner == other.Owner && e.Life == other.Life
}

// State is the world after a tick. Pointers into it are valid until the next Put or Remove.
type State struct {
	Tick     Tick
	Entities []Entity // in order of rising id
}

func (s *State) search(id ID) (int, bool) {
	lo, hi := 0, len(s.Entities)
	for lo < hi {
		if mid := (lo + hi) / 2; s.Entities[mid].ID < id {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(s.Entities) && s.Entities[lo].ID == id
}

// Find returns the entity with that id, or nil.
func (s *State) Find(id ID) *Entity {
	if i, ok := s.search(id); ok {
		return &s.Entities[i]
	}
	return nil
}

// Put adds e, or replaces the entity with its id, and returns it in place. It panics on an id out of range.
func (s *State) Put(e Entity) *Entity {
	if e.ID == 0 || e.ID > MaxID {
		panic(fmt.Sprintf("schema: entity id %d is not between 1 and %d", e.ID, MaxID))
	}
	i, ok := s.search(e.ID)
	if ok {
		s.Entities[i] = e
	} else {
		s.Entities = slices.Insert(s.Entities, i, e)
	}
	return &s.Entities[i]
}

// Remove deletes the entity with that id, if there is one.
func (s *State) Remove(id ID) {
	if i, ok := s.search(id); ok {
		s.Entities = slices.Delete(s.Entities, i, i+1)
	}
}

// CopyFrom makes s equal to other, reusing its memory.
func (s *State) CopyFrom(other *State) {
	s.Tick = other.Tick
	s.Entities = append(s.Entities[:0], other.Entities...)
}

// Equal reports whether both states have the same tick and entities.
func (s *State) Equal(other *State) bool {
	return s.Tick == other.Tick && slices.Equal(s.Entities, other.Entities)
}
