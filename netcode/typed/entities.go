package typed

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Entities is one kind of entity, whose fields are the struct T. A *T points into the state, so a write to it changes the
// entity. It is good until Move, or the method of the rules, returns.
type Entities[T any] struct{ kind *kind }

// Kind declares a kind of entity. Unless its role is Abstract, T starts with a [Body], a [Particle] or a [Point].
// An Abstract kind may be a [Joint], or start with one.
// Its other members are int32s, int64s, uint64s, types of your own that are one of those, the types of this package, and
// arrays and structs of all these. The options of an array or a struct hold for each of its parts.
//
// A kind has at most 24 fields. A Body counts as six, a Particle as four, and a Point, a WindUp or a 64-bit number as two.
// On a 64-bit machine and in a browser, Go starts a 64-bit number after an even count of fields, and a gap that it leaves counts
// as one. Declare such numbers before the single fields, and there is no gap between them.
//
//	min=N, max=N  the range of an integer or a Real, which must hold zero; max=N alone is from -N for a Real, and else
//	              from 0; a 64-bit number needs no range
//	owner         nobody but the entity's owner is sent it
//	smooth        an int32, a Real or a Point is drawn changing between ticks, rather than in steps
//	timer         an int32 usually falls by one on each tick, so only surprises need be sent
//	turn=N        an int32 is an angle, in N steps to a full turn; it takes fewer bits than an Angle
//	extent=N      how many metres a place may be from the origin along each axis; the default is 256
//	min=N, max=N  of a place, instead of extent: its range along each axis, in metres
//	speed=N       how many metres a second a Body or Particle may move along each axis; the default is 20, a solid's limit
func Kind[T, I any](d *Def[I], name string, role schema.Role, options ...Option) *Entities[T] {
	const defaultCount = 32
	k := &kind{
		Kind:   schema.Kind{Name: name, Role: role},
		goType: reflect.TypeFor[T](),
		index:  uint8(len(d.kinds)),
		first:  d.nextID,
		count:  defaultCount,

		siblings: &d.kinds,
	}
	d.declare(k.goType)
	whole := &tag{where: k.goType.String()}
	if k.goType.Kind() != reflect.Struct {
		whole.fail("a kind must be a struct")
	}
	if role == schema.Avatar {
		options = append(slices.Clip(options), PerSeat(1))
	}
	for _, apply := range options {
		apply(k)
	}
	if k.goType == reflect.TypeFor[Joint]() {
		k.addJoint(whole)
	} else {
		k.addStruct(k.goType, whole, "")
	}
	k.size = len(k.Fields)
	k.declared = k.size
	d.nextID = max(d.nextID, k.first+k.count)
	clash := slices.IndexFunc(d.kinds, k.clashesWith)
	switch {
	case k.size > maxFields:
		k.failFull(whole, k.size)
	case k.count < 1:
		whole.fail("it needs at least one id")
	case k.first < 1:
		whole.fail("its first id must be at least 1")
	case clash >= 0:
		whole.fail("its ids overlap those of %s; kinds may share only a whole range that is not PerSeat", d.kinds[clash].Name)
	case len(k.maxima) > 0:
		whole.fail("it has no field %s for Max", slices.Sorted(maps.Keys(k.maxima))[0])
	case d.nextID-1 > int(schema.MaxID):
		whole.fail("its %d ids make %d in all, and the limit is %d; PerSeat(n) takes 63 times n", k.count, d.nextID-1, schema.MaxID)
	case len(d.kinds) == schema.MaxKinds:
		whole.fail("a game has at most %d kinds", schema.MaxKinds)
	case slices.ContainsFunc(d.kinds, func(other *kind) bool { return other.Name == name }):
		whole.fail("another kind is called %s too", name)
	case role != schema.Abstract && k.size == 0:
		whole.fail("it must start with a typed.Body, a typed.Particle or a typed.Point, unless the kind is Abstract")
	case k.solid != nil && (!k.moves || k.solid.Shape == nil):
		whole.fail("to be Solid it needs a typed.Body or a typed.Particle, and a def with a Shape")
	case k.solid != nil && k.solid.Validate() != nil:
		whole.fail("its def is wrong: %v", k.solid.Validate())
	case k.solid != nil && !k.turns && !k.solid.Upright:
		whole.fail("a Particle never turns, so its def must be Upright")
	case k.solid != nil && float64(k.Fields[2].Max)*physics.VelocityUnit > physics.MaxSpeed:
		whole.fail("a Solid moves at most %g m/s; fly anything faster with World.Fly", physics.MaxSpeed)
	}
	d.kinds = append(d.kinds, k)
	return &Entities[T]{k}
}

// Index returns the number of the kind, as an entity's, an item's and a pose's Kind has it.
func (k *Entities[T]) Index() uint8 { return k.kind.index }

func fieldsOf[T any](e *schema.Entity) *T { return (*T)(unsafe.Pointer(&e.Fields)) }

// Of returns the fields of an entity, or nil if that is nil or of another kind.
func (k *Entities[T]) Of(e *schema.Entity) *T {
	if e == nil || e.Kind != k.kind.index {
		return nil
	}
	return fieldsOf[T](e)
}

// Get returns the fields of the entity with an id, or nil if the state has none of this kind.
func (k *Entities[T]) Get(state *schema.State, id schema.ID) *T { return k.Of(state.Find(id)) }

// ID returns the id of a seat's entity, of a kind that has one for each seat, such as an avatar. It is zero for seat zero.
func (k *Entities[T]) ID(seat schema.Seat) schema.ID {
	if k.kind.perSeat != 1 {
		panic("typed: a seat has no single " + k.kind.Name + ", since that is neither an Avatar nor PerSeat(1)")
	}
	if seat == 0 || seat > schema.MaxSeat {
		return 0
	}
	return schema.ID(k.kind.first + int(seat) - 1)
}

// IDAt returns the id at a place in the kind's range, from zero. It suits things that a map numbers, such as its doors.
func (k *Entities[T]) IDAt(slot int) schema.ID { return schema.ID(k.kind.first + slot) }

// Slot is the inverse of [Entities.IDAt]. It reports false for an id outside the kind's range.
func (k *Entities[T]) Slot(id schema.ID) (slot int, ok bool) {
	slot = int(id) - k.kind.first
	return slot, slot >= 0 && slot < k.kind.count
}

// For returns the fields of the entity that [Entities.ID] names, or nil.
func (k *Entities[T]) For(state *schema.State, seat schema.Seat) *T { return k.Get(state, k.ID(seat)) }

// All yields each entity of the kind, in order of id.
func (k *Entities[T]) All(state *schema.State) iter.Seq2[*schema.Entity, *T] {
	return func(yield func(*schema.Entity, *T) bool) {
		index := k.kind.index
		for i := 0; i < len(state.Entities); i++ { // the loop's body may add entities
			e := &state.Entities[i]
			if e.Kind == index && !yield(e, fieldsOf[T](e)) {
				return
			}
		}
	}
}

// Spawn makes an entity for an owner, in a step or a room, and returns its id. It is there once Move, or the method of
// the rules, has returned. If a seat can have only one, this takes its place, and nothing is drawn or judged between the
// two. Otherwise it reports false if every id is in use.
func (k *Entities[T]) Spawn(w core.World, owner schema.Seat, value T) (id schema.ID, ok bool) {
	// The life comes from the tick, so that a spawn keeps it when one before it is refused.
	e := schema.Entity{Kind: k.kind.index, Owner: owner, Life: uint8(w.CurrentTick())}
	e.ID = k.kind.pickID(w, owner)
	if e.ID == 0 {
		return 0, false
	}
	if old := w.Find(e.ID); old != nil {
		e.Life = old.Life + 1
		e.Fields = old.Fields // for its counters
		clear(e.Fields[:k.kind.declared])
	}
	*fieldsOf[T](&e) = value
	w.Spawn(e)
	return e.ID, true
}

// Make returns an entity with an id and a life of your own choice, to pass to [schema.State.Put] or to the Spawn of a step
// or a room. It panics on an id outside the kind's range.
func (k *Entities[T]) Make(id schema.ID, owner schema.Seat, life uint8, value T) schema.Entity {
	if _, ok := k.Slot(id); !ok {
		last := k.IDAt(k.kind.count - 1)
		panic(fmt.Sprintf("typed: a %s has an id from %d to %d, not %d", k.kind.Name, k.kind.first, last, id))
	}
	e := schema.Entity{ID: id, Kind: k.kind.index, Owner: owner, Life: life}
	*fieldsOf[T](&e) = value
	return e
}

// Read returns an item's fields as they are drawn, and reports whether it is of this kind. The item may be nil.
func (k *Entities[T]) Read(it *core.Item) (value T, ok bool) {
	if it == nil || it.Kind != k.kind.index {
		return value, false
	}
	k.kind.readItem(it, 0, unsafe.Slice((*int32)(unsafe.Pointer(&value)), k.kind.size))
	return value, true
}

// readItem rounds some of an item's values, from the first on, to the units of their fields.
func (k *kind) readItem(it *core.Item, first int, into []int32) {
	fields, values := k.Fields[first:][:len(into)], it.Values[first:][:len(into)]
	for i := range into {
		into[i] = fields[i].Round(values[i])
	}
}

// Drawn yields each item of the kind in a picture, with its fields.
func (k *Entities[T]) Drawn(items []core.Item) iter.Seq2[*core.Item, T] {
	return func(yield func(*core.Item, T) bool) {
		for i := range items {
			value, ok := k.Read(&items[i])
			if ok && !yield(&items[i], value) {
				return
			}
		}
	}
}
