package delta

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// View is the part of a state that one reader sees.
type View struct {
	State *schema.State
	Seen  *Set
}

// Encoder writes deltas for many readers. An entity's bits are the same for all who share a baseline and do not own
// it, so it works them out once. It tells states apart by their ticks: one tick must always mean one state.
type Encoder struct {
	Schema *schema.Schema

	tick    schema.Tick
	present Set     // the ids at that tick
	plans   []*plan // for tick; beyond the length are spare ones
}

// plan holds what became of each entity of one baseline.
type plan struct {
	base  schema.Tick
	fates []fate // by index in the baseline
	bits  wire.Coder
}

type fate struct {
	now        *schema.Entity // nil if it is gone
	coded      bool
	start, end int // its public fields in plan.bits; none if they are as forecast
}

// Write codes a view against an earlier one, for a reader and their partner, who may be zero.
func (e *Encoder) Write(c *wire.Coder, reader, partner schema.Seat, base, view View) {
	d := Codec{Schema: e.Schema, Reader: reader, Partner: partner}
	p := e.plan(base.State, view.State)
	age := ageOf(base.State, view.State)
	var kept Set
	var quiet uint64
	announce := func() {
		c.Run(quiet, quiet+1)
		quiet = 0
	}
	for i := range base.State.Entities {
		old, fate := &base.State.Entities[i], &p.fates[i]
		if !base.Seen.Has(old.ID) {
			continue
		}
		if fate.now == nil || !view.Seen.Has(old.ID) {
			announce()
			var same values
			f := d.fields(old, age)
			f.code(c, &same, &same)
			continue
		}
		kept.Add(old.ID)
		start, end := fate.start, fate.end
		owned := d.owns(old.Owner)
		if owned || !fate.coded {
			start, end = p.code(d.fields(old, age), &fate.now.Fields)
			if !owned {
				fate.coded = true
				fate.start, fate.end = start, end
			}
		}
		if start == end {
			quiet++
			continue
		}
		announce()
		c.Copy(&p.bits, start, end)
	}
	c.Run(quiet, quiet)
	e.writeAdded(c, d, view, &kept)
}

// code adds an entity's fields to the plan's bits, unless they are as forecast, and returns where they lie.
func (p *plan) code(f fields, v *values) (start, end int) {
	var guess values
	start = p.bits.Pos()
	f.forecast(&guess)
	if f.differ(&guess, v) {
		f.code(&p.bits, &guess, v)
	}
	return start, p.bits.Pos()
}

// writeAdded sends whole the entities in view that were not kept from the baseline.
func (e *Encoder) writeAdded(c *wire.Coder, d Codec, view View, kept *Set) {
	added := e.present
	added.Keep(view.Seen)
	added.Exclude(kept)
	c.Number(uint64(added.Len()), 0)
	for id := range added.All() {
		d.whole(c, view.State.Find(id))
	}
}

// plan returns the plan for a baseline, starting one if need be.
func (e *Encoder) plan(base, state *schema.State) *plan {
	if e.tick != state.Tick || len(e.plans) == 0 {
		e.tick = state.Tick
		e.present = Set{}
		e.plans = e.plans[:0]
		for i := range state.Entities {
			e.present.Add(state.Entities[i].ID)
		}
	}
	for _, p := range e.plans {
		if p.base == base.Tick {
			return p
		}
	}
	n := len(e.plans)
	if n == cap(e.plans) || e.plans[:n+1][n] == nil {
		e.plans = append(e.plans, &plan{})
	}
	e.plans = e.plans[:n+1]
	p := e.plans[n]
	p.base = base.Tick
	p.fates = p.fates[:0]
	p.bits = *wire.Writer(p.bits.Bytes())
	rest := state.Entities
	for i := range base.Entities {
		old := &base.Entities[i]
		for len(rest) > 0 && rest[0].ID < old.ID {
			rest = rest[1:]
		}
		var f fate
		if len(rest) > 0 && old.Same(&rest[0]) {
			f.now = &rest[0]
		}
		p.fates = append(p.fates, f)
	}
	return p
}
