package client

import (
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// maxGuessedRTT bounds the round trip that the clock is set by before the server has timed an input. A stall can
// spoil the measurement, and a clock that is behind leaps at once where one that is ahead can only slow down.
const maxGuessedRTT = 400 * time.Millisecond

// inputClock runs ahead of the server by just enough for an input to be there in time.
type inputClock struct {
	game      *core.Game
	clock     clock
	estimator offsetEstimator
	strayedAt time.Time // since when every snapshot has been hopelessly far behind the clock
}

// newInputClock makes a first guess, from the round trip, at how far to run ahead of a snapshot.
func newInputClock(game *core.Game, local float64, snapshot schema.Tick, rtt time.Duration) inputClock {
	const firstMargin = 3 // ticks
	offset := float64(snapshot) + game.Ticks(min(rtt, maxGuessedRTT)) + firstMargin - local
	return inputClock{game: game, clock: clock{agility: 1, offset: offset, target: offset, at: local}}
}

// time returns what the clock read when it was last advanced.
func (c *inputClock) time() float64 { return c.clock.at + c.clock.offset }

// advance moves the clock to a local time, and returns the newest tick that it has passed.
func (c *inputClock) advance(local float64, snapshot schema.Tick, rtt time.Duration) schema.Tick {
	behind := float64(snapshot) - c.clock.read(local)
	if behind > 0 {
		// The server is ahead of this clock, as after a sleep that it did not count.
		c.estimator = offsetEstimator{}
		c.clock.target = c.clock.offset + behind + c.game.Ticks(min(rtt, maxGuessedRTT)) + 2
		c.clock.leap()
	}
	return schema.Tick(c.time())
}

// need takes the offset at which one input would have come just in time.
func (c *inputClock) need(offset float64) {
	c.estimator.add(offset)
	c.clock.target = c.estimator.enough()
	if c.estimator.allAbove(c.clock.offset) {
		c.clock.leap()
	}
}

// strayed reports whether the clock has been so many ticks ahead of new snapshots that the server drops its inputs, and
// for too long for those snapshots to have merely waited in a queue. That follows when the server's machine has slept.
func (c *inputClock) strayed(now time.Time, ahead float64, previous time.Time, rtt time.Duration) bool {
	const patience = 300 * time.Millisecond
	if ahead < c.game.Ticks(rtt+protocol.MaxEarly*3/4) {
		c.strayedAt = time.Time{}
		return false
	}
	if c.strayedAt.IsZero() || now.Sub(previous) > patience/2 {
		c.strayedAt = now
	}
	return now.Sub(c.strayedAt) > patience
}
