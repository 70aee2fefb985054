package delta

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// View is the part of a state that one reader sees.
type View struct {
	State *schema.State
	Seen  *Set
}

// Encoder writes deltas for many readers. An entity's bits are the same for all who share a baseline and do not own
// it, so it works them out once, and for each reader visits only the entities that are not as forecast. It tells states
// apart by their ticks: one tick must always mean one state.
type Encoder struct {
	Schema *schema.Schema

	begun      bool
	tick       schema.Tick
	plans      []plan // for tick; beyond the length are spare ones
	bits       wire.Coder
	leastTotal int   // of leastBits, over the entities at that tick
	present    index // at that tick

	leastBits [schema.MaxKinds]int
	layouts   layouts
}

// plan holds what became of those entities of one baseline that any reader has kept in view.
type plan struct {
	tick     schema.Tick
	age      int
	changes  []change // by place in the baseline; only those of the entities that have changed count
	present  index
	avatars  Set
	examined Set
	replaced Set // by another entity with the same id
	changed  Set // not as forecast, at least to their owners
}

// change says where an entity's public fields lie in Encoder.bits. They take none if they are as forecast.
type change struct {
	start, end int32
	owner      schema.Seat
}

// Write codes a view against an earlier one, for a reader and their partner, who may be zero.
func (e *Encoder) Write(c *wire.Coder, reader, partner schema.Seat, base, view View) {
	w := deltaWriter{
		c:       c,
		codec:   Codec{Schema: e.Schema, Reader: reader, Partner: partner},
		encoder: e,
		plan:    e.plan(base.State, view.State),
		base:    base.State,
		state:   view.State,
	}
	w.had = w.plan.present.ids
	w.had.Keep(base.Seen)
	w.has = e.present.ids
	w.has.Keep(view.Seen)
	w.kept = w.had
	w.kept.Keep(&w.has)
	e.examine(w.plan, &w.kept, base.State, view.State)
	w.kept.Exclude(&w.plan.replaced)

	w.writeAvatars()
	w.writeOthers()
	w.writeAdded()
}

// examine works out what became of some entities that both states have, unless that is known.
func (e *Encoder) examine(p *plan, ids *Set, base, state *schema.State) {
	unknown := *ids
	unknown.Exclude(&p.examined)
	p.examined.Include(ids)
	for id := range unknown.All() {
		place := p.present.place(id)
		old, now := &base.Entities[place], &state.Entities[e.present.place(id)]
		if !old.Same(now) {
			p.replaced.Add(id)
			continue
		}
		start := e.bits.Pos()
		if e.code(&e.bits, old, now, p.age, false) {
			p.changed.Add(id)
			p.changes[place] = change{int32(start), int32(e.bits.Pos()), old.Owner}
		}
	}
}

// code writes an entity's fields for its owner or for the public, unless they would find it as forecast. It reports
// whether the owner would find it changed.
func (e *Encoder) code(c *wire.Coder, old, now *schema.Entity, age int, owned bool) (changed bool) {
	f := fields{kind: &e.Schema.Kinds[old.Kind], old: &old.Fields, age: age}
	if old.Fields == now.Fields && f.rests() { // as most things do
		return false
	}
	guess := old.Fields
	f.forecast(&guess)
	if guess == now.Fields {
		return false
	}
	l := e.layouts.of(e.Schema, old.Kind, owned)
	missed := f.differing(&guess, &now.Fields)
	if missed&l.shown != 0 {
		f.code(c, l, missed&l.shown, &guess, &now.Fields)
	}
	return missed != 0
}

// Exceeds reports whether the entities of a view would take more than so many bits in a full state.
func (e *Encoder) Exceeds(view View, bits int) bool {
	e.begin(view.State)
	if e.leastTotal <= bits {
		return false
	}
	for i := range view.State.Entities {
		if entity := &view.State.Entities[i]; view.Seen.Has(entity.ID) {
			bits -= e.leastBits[entity.Kind]
		}
	}
	return bits < 0
}

// begin forgets the last state, unless it is this one.
func (e *Encoder) begin(state *schema.State) {
	if e.begun && e.tick == state.Tick {
		return
	}
	if !e.begun {
		e.leastBits = LeastBits(e.Schema)
	}
	e.begun = true
	e.tick = state.Tick
	e.plans = e.plans[:0]
	e.bits.Reset()
	e.present.ids = Set{}
	e.leastTotal = 0
	for i := range state.Entities {
		entity := &state.Entities[i]
		e.present.ids.Add(entity.ID)
		e.leastTotal += e.leastBits[entity.Kind]
	}
	e.present.count()
}

// plan returns the plan for a baseline, starting one if need be. It is valid until the next call.
func (e *Encoder) plan(base, state *schema.State) *plan {
	e.begin(state)
	for i := range e.plans {
		if e.plans[i].tick == base.Tick {
			return &e.plans[i]
		}
	}
	n := len(e.plans)
	e.plans = slices.Grow(e.plans, 1)[:n+1]
	p := &e.plans[n]
	entities := len(base.Entities)
	*p = plan{tick: base.Tick, age: ageOf(base, state), changes: slices.Grow(p.changes[:0], entities)[:entities]}
	for i := range base.Entities {
		old := &base.Entities[i]
		p.present.ids.Add(old.ID)
		if e.Schema.Kinds[old.Kind].Role == schema.Avatar {
			p.avatars.Add(old.ID)
		}
	}
	p.present.count()
	return p
}
