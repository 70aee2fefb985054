package delta

import "github.com/hindsight/hindsight/netcode/schema"

// Reserve makes room for n entities in a state, and keeps those that it has. It grows by little more than is asked for.
// Appending would double the memory, in each of the hundreds of states that a connection keeps.
func Reserve(state *schema.State, n int) {
	const headroom = 4
	if cap(state.Entities) < n {
		state.Entities = append(make([]schema.Entity, 0, n+headroom), state.Entities...)
	}
}
