package replay

import (
	"math/bits"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A step's lists of entities are stored by how they differ from a guess. This file makes the guesses.

// guessBefore returns what a row's Move may have been given: the state of the row before. The first row has none, so each of its
// blended fields is taken one step back, by as much as it changes on the next row.
func guessBefore(s *schema.Schema, rows []*core.Record, row int) []schema.Entity {
	if row > 0 {
		return rows[row-1].State.Entities
	}
	guess := slices.Clone(rows[0].State.Entities)
	for e, next := range pairs(guess, rows[min(1, len(rows)-1)].State.Entities) {
		if !e.Same(next) {
			continue
		}
		for i, f := range s.Kinds[e.Kind].Fields {
			if f.Blend != schema.Step {
				e.Fields[i] -= next.Fields[i] - e.Fields[i]
			}
		}
	}
	return guess
}

// ruled says, for each kind, what only the rules changed in a chunk: a bit for each such field, and ruledExistence if only they
// made and removed its entities. Move has left all of that as it found it.
type ruled [schema.MaxKinds]int

const ruledExistence = 1 << schema.MaxFields

func findRuled(rows []*core.Record) *ruled {
	var byRules, byMove ruled
	for _, r := range rows {
		if r.Step != nil && !sameEntities(r.Step.After, r.State.Entities) {
			byRules.note(r.Step.After, r.State.Entities)
			byMove.note(r.Step.Before, r.Step.After)
		}
	}
	for kind := range byRules {
		byRules[kind] &^= byMove[kind]
	}
	return &byRules
}

// note sets the bits of whatever differs between two lists.
func (r *ruled) note(from, to []schema.Entity) {
	for a, b := range pairs(from, to) {
		switch {
		case a.Same(b):
			r[a.Kind] |= differingFields(&a.Fields, &b.Fields)
		case a != nil:
			r[a.Kind] |= ruledExistence
		default:
			r[b.Kind] |= ruledExistence
		}
	}
}

// differingFields returns a bit for each field that differs.
func differingFields(a, b *[schema.MaxFields]int32) (fields int) {
	if *a == *b {
		return 0
	}
	for i := range a {
		if a[i] != b[i] {
			fields |= 1 << i
		}
	}
	return fields
}

// guessAfter returns what a Move may have left: the state that the tick ended with, but with what is ruled as it was before.
// It makes that in the memory of guess.
func (r *ruled) guessAfter(guess, before, state []schema.Entity) []schema.Entity {
	guess = guess[:0]
	for old, now := range pairs(before, state) {
		switch {
		case old.Same(now):
			e := *now
			for fields := r[e.Kind] &^ ruledExistence; fields != 0; fields &= fields - 1 {
				i := bits.TrailingZeros(uint(fields))
				e.Fields[i] = old.Fields[i]
			}
			guess = append(guess, e)
		case old != nil && r[old.Kind]&ruledExistence != 0:
			guess = append(guess, *old)
		case now != nil && r[now.Kind]&ruledExistence == 0:
			guess = append(guess, *now)
		}
	}
	return guess
}
