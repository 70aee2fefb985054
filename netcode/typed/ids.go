package typed

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file chooses the id of an entity that is spawned.

// counter is where an avatar remembers which id of a PerSeat kind its seat is to try next. Both sides then pick the same
// id, even when only the server knows yet that an earlier entity is gone.
//
// Counters follow the game's own fields, each in a field of its own while there is room. The rest share the last field,
// as the digits of one number, under the name of the first of them.
type counter struct {
	avatar *kind // nil if the kind needs no counter
	field  int
	worth  int32 // of this counter's digit
}

// addCounter gives the kind a counter in the first avatar among some kinds, if there is one.
func (k *kind) addCounter(kinds []*kind) {
	i := slices.IndexFunc(kinds, func(other *kind) bool { return other.Role == schema.Avatar })
	if i < 0 {
		return
	}
	avatar := kinds[i]
	if len(avatar.Fields) < schema.MaxFields {
		avatar.Fields = append(avatar.Fields, schema.Field{Name: "next_" + k.Name, OwnerOnly: true})
	}
	last := len(avatar.Fields) - 1
	field := &avatar.Fields[last]
	k.counter = counter{avatar: avatar, field: last, worth: field.Max + 1}
	field.Max = k.counter.worth*int32(k.perSeat) - 1 // the ids allow for a few hundred at most
}

// pickID returns a free id for an owner's entity, or zero. A seat that can have only one always gets the same.
func (k *kind) pickID(w core.World, owner schema.Seat) schema.ID {
	if k.perSeat == 0 {
		return firstFree(w, k.first, k.count, 0)
	}
	if owner == 0 || owner > schema.MaxSeat {
		panic(fmt.Sprintf("typed: a %s belongs to a seat from 1 to %d, and cannot be spawned for %d", k.Name, schema.MaxSeat, owner))
	}
	first := k.first + (int(owner)-1)*k.perSeat
	if k.perSeat == 1 {
		return schema.ID(first)
	}
	var avatar *schema.Entity
	if k.counter.avatar != nil {
		avatar = w.Find(schema.ID(k.counter.avatar.first + int(owner) - 1))
	}
	if avatar == nil {
		return firstFree(w, first, k.perSeat, 0)
	}
	digits := &avatar.Fields[k.counter.field]
	start := int(*digits/k.counter.worth) % k.perSeat
	id := firstFree(w, first, k.perSeat, start)
	if id != 0 {
		next := (int(id) - first + 1) % k.perSeat
		*digits += int32(next-start) * k.counter.worth
	}
	return id
}

// firstFree goes round count ids from first, beginning at the one numbered start. It returns the first that is free, or zero.
func firstFree(w core.World, first, count, start int) schema.ID {
	for n := range count {
		id := schema.ID(first + (start+n)%count)
		if w.Find(id) == nil {
			return id
		}
	}
	return 0
}
