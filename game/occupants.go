package game

import (
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// occupant is a living player. It points into the state, so it is good only until an entity is put there or removed.
type occupant struct {
	entity *schema.Entity
	at     physics.Vec
}

// occupants are the living players, gathered once for all the places on the floor that ask who is near.
type occupants []occupant

// appendOccupants appends those of a state.
func appendOccupants(all occupants, state *schema.State) occupants {
	for e, body := range PlayerKind.All(state) {
		all = append(all, occupant{e, body.At()})
	}
	return all
}

// nearest returns the player closest to a point, within a distance, or nil. Unless wants is nil, only those count for whom it
// reports true.
func (all occupants) nearest(at physics.Vec, within float64, wants func(*schema.Entity) bool) (found *schema.Entity) {
	least := within * within
	for _, o := range all {
		way := o.at.Sub(at)
		if squared := way.Dot(way); squared < least && (wants == nil || wants(o.entity)) {
			found, least = o.entity, squared
		}
	}
	return found
}
