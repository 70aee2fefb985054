package netcode

import (
	"sync"
	"time"
)

// Clock is real time, less its pauses. Give one to both [Listen] and [Dial] to pause a private match: while it is
// paused neither side ticks, times out or wakes, and afterwards neither can tell that it was. Pass its Now to
// [Client.SetInput] and [Client.Render]. A client on any other clock finds a paused server dead.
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
	now, _ := c.read()
	return now
}

// read returns the time and, if the clock is paused, a channel that is closed when it goes on.
func (c *Clock) read() (now time.Time, resumed <-chan struct{}) {
	if c == nil {
		return time.Now(), nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.resumed != nil {
		return c.pausedAt.Add(-c.lost), c.resumed
	}
	return time.Now().Add(-c.lost), nil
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
