// Package edit holds back the making and removing of entities, so that pointers into a state stay good while a game's
// code runs.
package edit

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// List is what is to be done to a state. The zero value is empty.
type List struct {
	made    []schema.Entity
	removed []schema.ID
}

// Spawn notes an entity to add, or to put in the place of the one with its id.
func (l *List) Spawn(e schema.Entity) { l.made = append(l.made, e) }

// Remove notes an entity to take away, even one that is yet to be made.
func (l *List) Remove(id schema.ID) {
	l.made = slices.DeleteFunc(l.made, func(e schema.Entity) bool { return e.ID == id })
	l.removed = append(l.removed, id)
}

// Made returns the entities that are yet to be added, in the order in which they were noted.
func (l *List) Made() []schema.Entity { return l.made }

// Find returns the entity with an id that is yet to be made, or else the one in a state that is to stay, or nil.
func (l *List) Find(state *schema.State, id schema.ID) *schema.Entity {
	for i := range slices.Backward(l.made) {
		if l.made[i].ID == id {
			return &l.made[i]
		}
	}
	if slices.Contains(l.removed, id) {
		return nil
	}
	return state.Find(id)
}

// Apply does all that has been noted, and empties the list.
func (l *List) Apply(state *schema.State) {
	for _, id := range l.removed {
		state.Remove(id)
	}
	for _, e := range l.made {
		state.Put(e)
	}
	l.made, l.removed = l.made[:0], l.removed[:0]
}
