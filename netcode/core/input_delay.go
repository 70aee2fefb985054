package core

import (
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxInputDelay is the longest that a game may delay input.
const MaxInputDelay = 100 * time.Millisecond

// InputDelay has a client on a slow link show each input a little late. Inputs are sent as early as ever, so the picture is
// that much less far ahead of the newest snapshot, and less of it is a guess. The events that a pulse or a trigger pull
// emits for its own seat, and any wind-up that it starts, still show on the next frame. The zero value delays nothing.
type InputDelay struct {
	// Max is the longest delay, at most [MaxInputDelay].
	Max time.Duration
	// While, if set, limits the delay to the states for which it reports true. It must go only by what every player sees,
	// and is called from several goroutines.
	While func(*schema.State) bool
}

// For returns the delay in a state, at a round trip: half of what that is over 50 ms, and at most Max.
func (d InputDelay) For(state *schema.State, rtt time.Duration) time.Duration {
	const harmless = 50 * time.Millisecond
	if d.Max == 0 || d.While != nil && !d.While(state) {
		return 0
	}
	return min(max(rtt-harmless, 0)/2, d.Max)
}
