package core

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// PackedState is a state that is kept for long and seldom read. It has no room for fields that an entity does not use.
type PackedState struct {
	Tick  schema.Tick
	count int
	words []int32 // for each entity: its id, kind and owner; its life and how many fields follow; those fields
}

// Pack returns a copy of a state.
func Pack(state *schema.State) *PackedState {
	words := make([]int32, 0, 1024) // on the stack
	for i := range state.Entities {
		e := &state.Entities[i]
		used := len(e.Fields)
		for used > 0 && e.Fields[used-1] == 0 {
			used--
		}
		words = append(words, int32(e.ID)|int32(e.Kind)<<16|int32(e.Owner)<<24, int32(e.Life)|int32(used)<<8)
		words = append(words, e.Fields[:used]...)
	}
	packed := &PackedState{Tick: state.Tick, count: len(state.Entities), words: make([]int32, len(words))}
	copy(packed.words, words)
	return packed
}

// Unpack returns a copy of the state, or nil if p is nil.
func (p *PackedState) Unpack() *schema.State {
	if p == nil {
		return nil
	}
	state := &schema.State{Tick: p.Tick, Entities: make([]schema.Entity, p.count)}
	words := p.words
	for i := range state.Entities {
		e := &state.Entities[i]
		*e = schema.Entity{ID: schema.ID(words[0]), Kind: uint8(words[0] >> 16), Owner: schema.Seat(words[0] >> 24), Life: uint8(words[1])}
		used := copy(e.Fields[:words[1]>>8], words[2:])
		words = words[2+used:]
	}
	return state
}

// Len returns how many entities the state has.
func (p *PackedState) Len() int { return p.count }

// Equal reports whether both states have the same tick and entities.
func (p *PackedState) Equal(other *PackedState) bool {
	return p.Tick == other.Tick && slices.Equal(p.words, other.words)
}
