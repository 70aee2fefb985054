package replay

import (
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// SeatsAt returns what each seat did, with its input, on the tick whose state [Recording.Frames] gives for a time. It is
// cheap after that call. A client's recording has none.
func (r *Recording) SeatsAt(at time.Duration) []core.SeatRecord {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.client {
		return nil
	}
	here := r.chunkAt(at)
	ch := r.cache.chunks[here]
	if ch == nil {
		ch = r.load(here, withBodies)
	}
	tick := r.tickOf(at)
	after := sort.Search(len(ch.records), func(i int) bool { return float64(ch.records[i].State.Tick) > tick })
	if after == 0 {
		return nil
	}
	return ch.records[after-1].Seats
}
