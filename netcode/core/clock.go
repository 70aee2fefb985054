package core

import (
	"sync"
	"time"
)

// Clock is real time, less its pauses. Give one to both Listen and Dial to pause a private match: while it is
// paused neither side ticks, times out or wakes, and afterwards neither can tell that it was. Pass its Now to
// the client's SetInput and Render. A client on any other clock finds a paused server dead.
//
// The zero value is running, and so is a nil Clock. The methods are safe for concurrent use.
type Clock struct {
	mu       sync.Mutex
	lost     time.Duration // in pauses that have ended
	pausedAt time.Time     // in real time
	resumed  chan struct{} // closed at the end of the pause; nil while running
}

// Now returns the clock's time, which never runs backward.
func (c *Clock) Now() time.Time {
	if c == nil {
		return time.Now()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.resumed != nil {
		return c.pausedAt.Add(-c.lost)
	}
	return time.Now().Add(-c.lost)
}

// Paused returns nil while the clock runs, and else a channel that is closed when it goes on.
func (c *Clock) Paused() <-chan struct{} {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.resumed
}

// SetPaused stops the clock, or lets it go on from where it stopped. Repeating a call changes nothing.
func (c *Clock) SetPaused(paused bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case paused && c.resumed == nil:
		c.pausedAt, c.resumed = time.Now(), make(chan struct{})
	case !paused && c.resumed != nil:
		close(c.resumed)
		c.lost, c.resumed = c.lost+time.Since(c.pausedAt), nil
	}
}

// MaxCatchUp is how much lost time a room makes up by running ticks back to back. After a longer stall it skips tick
// numbers instead, so that they keep to the wall clock and no client's clock is wrong.
const MaxCatchUp = 250 * time.Millisecond
