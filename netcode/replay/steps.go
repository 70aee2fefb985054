package replay

import (
	"bytes"
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// The third part of a server's chunk holds each tick's run of Move. On most ticks that began with the state of the row
// before, had the inputs of the row's seats, and left the row's own state. So only the exceptions are stored.

// recordSteps codes the steps of rows whose tables are known. Those that are read ran on a setup.
func (c *coder) recordSteps(s *schema.Schema, setup []byte, rows []*core.Record) {
	stateBefore := func(row int) []schema.Entity { return guessBefore(s, rows, row) }
	for row := 0; c.reading && row < len(rows); row++ {
		r := rows[row]
		r.Step = &core.StepRecord{Setup: setup, Before: stateBefore(row), Inputs: inputsOf(r.Seats), After: r.State.Entities}
	}
	c.sparse(len(rows), func(row int) bool { return rows[row].Step == nil }, func(row int) { set(c, &rows[row].Step, nil) })

	exceptions := func(differs func(row int, step *core.StepRecord) bool, code func(row int, step *core.StepRecord)) {
		has := func(row int) bool { return rows[row].Step != nil && differs(row, rows[row].Step) }
		c.sparse(len(rows), has, func(row int) {
			if c.require(rows[row].Step != nil) {
				code(row, rows[row].Step)
			}
		})
	}
	exceptions(
		func(row int, step *core.StepRecord) bool { return !sameEntities(step.Before, stateBefore(row)) },
		func(row int, step *core.StepRecord) { c.patch(s, &step.Before, stateBefore(row)) })
	exceptions(
		func(row int, step *core.StepRecord) bool { return !sameInputs(step.Inputs, rows[row].Seats) },
		func(_ int, step *core.StepRecord) { c.inputs(s, &step.Inputs) })
	byRules := c.ruled(s, rows)
	var guess []schema.Entity
	exceptions(
		func(row int, step *core.StepRecord) bool { return !sameEntities(step.After, rows[row].State.Entities) },
		func(row int, step *core.StepRecord) {
			guess = byRules.guessAfter(guess, step.Before, rows[row].State.Entities)
			c.patch(s, &step.After, guess)
		})
}

func (c *coder) ruled(s *schema.Schema, rows []*core.Record) *ruled {
	r := &ruled{}
	if !c.reading {
		r = findRuled(rows)
	}
	for kind := range s.Kinds {
		fields := 1<<len(s.Kinds[kind].Fields) - 1
		existence := r[kind]&ruledExistence != 0
		c.flag(&existence)
		r[kind] = c.count(r[kind]&fields, fields)
		if existence {
			r[kind] |= ruledExistence
		}
	}
	return r
}

func sameEntities(a, b []schema.Entity) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

func inputsOf(seats []core.SeatRecord) []core.SeatInput {
	inputs := make([]core.SeatInput, len(seats))
	for i := range seats {
		inputs[i] = core.SeatInput{Seat: seats[i].Seat, Input: seats[i].Input}
	}
	return inputs
}

func sameInputs(inputs []core.SeatInput, seats []core.SeatRecord) bool {
	return slices.EqualFunc(inputs, seats, func(in core.SeatInput, s core.SeatRecord) bool {
		return in.Seat == s.Seat && in.Input == s.Input
	})
}

func (c *coder) inputs(s *schema.Schema, inputs *[]core.SeatInput) {
	set(c, inputs, nil)
	var last schema.Seat
	list(c, inputs, int(schema.MaxSeat), func(in *core.SeatInput) {
		c.seat(&in.Seat)
		c.require(in.Seat > last)
		last = in.Seat
		for i := range s.Controls {
			whole(c, &in.Input[i])
		}
	})
}

// What a patch does to an id.
const (
	patchRemove  = iota
	patchFields  // of the entity that is there
	patchReplace // it with one of another kind, owner or life, or add one
)

// patch codes a list of entities by how it differs from a base: for each id that differs, the distance from the last such
// id and what has become of it. A distance of zero ends it.
func (c *coder) patch(s *schema.Schema, entities *[]schema.Entity, base []schema.Entity) {
	if c.reading {
		*entities = c.readPatch(s, base)
	} else {
		c.writePatch(s, *entities, base)
	}
	c.claim(len(*entities))
}

func (c *coder) writePatch(s *schema.Schema, entities, base []schema.Entity) {
	var last schema.ID
	for old, now := range pairs(base, entities) {
		if old != nil && now != nil && *old == *now {
			continue
		}
		id := cmp.Or(old, now).ID
		c.number(int64(id - last))
		last = id
		switch {
		case now == nil:
			c.number(patchRemove)
			continue
		case now.Same(old):
			c.number(patchFields)
		default:
			c.number(patchReplace)
			c.identity(s, now)
		}
		c.changedFields(s, now, old)
	}
	c.number(0)
}

func (c *coder) readPatch(s *schema.Schema, base []schema.Entity) []schema.Entity {
	entities := make([]schema.Entity, 0, len(base))
	var id schema.ID
	for {
		distance := c.count(0, int(schema.MaxID-id))
		if distance == 0 {
			return append(entities, base...)
		}
		id += schema.ID(distance)
		var old *schema.Entity
		for ; len(base) > 0 && base[0].ID <= id; base = base[1:] {
			if base[0].ID == id {
				old = &base[0]
			} else {
				entities = append(entities, base[0])
			}
		}
		now := schema.Entity{ID: id}
		switch c.count(0, patchReplace) {
		case patchRemove:
			c.require(old != nil)
			continue
		case patchFields:
			if c.require(old != nil) {
				now = *old
			}
		case patchReplace:
			c.identity(s, &now)
		}
		c.changedFields(s, &now, old)
		entities = append(entities, now)
	}
}

func (c *coder) identity(s *schema.Schema, e *schema.Entity) {
	ranged(c, &e.Kind, 0, uint8(len(s.Kinds)-1))
	c.seat(&e.Owner)
	whole(c, &e.Life)
}

// changedFields codes which fields differ from those of an old entity, and by how much. They count from zero if that is nil,
// or of another kind. They may be out of range, as the rules may leave them between two ticks.
func (c *coder) changedFields(s *schema.Schema, e, old *schema.Entity) {
	var from [schema.MaxFields]int32
	if old != nil && old.Kind == e.Kind {
		from = old.Fields
	}
	set(c, &e.Fields, from)
	declared := 1<<len(s.Kinds[e.Kind].Fields) - 1
	for changed := c.count(differingFields(&e.Fields, &from)&declared, declared); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros(uint(changed))
		relative(c, &e.Fields[i], from[i])
	}
}

// pairs yields the entities of two lists by rising id. One of a pair is nil if its list lacks that id.
func pairs(a, b []schema.Entity) iter.Seq2[*schema.Entity, *schema.Entity] {
	return func(yield func(*schema.Entity, *schema.Entity) bool) {
		for i, j := 0, 0; i < len(a) || j < len(b); {
			var left, right *schema.Entity
			if i < len(a) && (j == len(b) || a[i].ID <= b[j].ID) {
				left = &a[i]
				i++
			}
			if j < len(b) && (left == nil || b[j].ID == left.ID) {
				right = &b[j]
				j++
			}
			if !yield(left, right) {
				return
			}
		}
	}
}

// stepWeight returns about what a record's step adds to a chunk's weight, given the record before it.
func stepWeight(r, before *core.Record) (weight int) {
	step := r.Step
	if step == nil {
		return 0
	}
	if before == nil || !sameEntities(step.Before, before.State.Entities) {
		weight += len(step.Before)
	}
	if !sameEntities(step.After, r.State.Entities) {
		weight += len(step.After)
	}
	return weight
}

// onSetup returns a record as a file of a setup holds it. That is without a step that ran on another map, as the one does
// on whose tick the rules change it.
func onSetup(r *core.Record, setup []byte) *core.Record {
	if r.Step == nil || bytes.Equal(r.Step.Setup, setup) {
		return r
	}
	stepless := *r
	stepless.Step = nil
	return &stepless
}
