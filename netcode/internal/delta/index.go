package delta

import (
	"math/bits"

	"github.com/hindsight/hindsight/netcode/schema"
)

// index tells at once how many ids of a set come before one. For the ids of a state, that is the place of an entity.
type index struct {
	ids    Set
	before [len(Set{})]uint16 // each word of ids
}

// count follows a change to the ids.
func (x *index) count() {
	n := 0
	for i := range x.ids {
		x.before[i] = uint16(n)
		n += bits.OnesCount64(x.ids[i])
	}
}

func (x *index) place(id schema.ID) int {
	return int(x.before[id/64]) + bits.OnesCount64(x.ids[id/64]&(1<<(id%64)-1))
}
