package transport

import "time"

const (
	// safePacket is taken to pass any path: with its headers, it is the 576 bytes that IPv4 promises.
	safePacket = 576 - 28
	sizeUnit   = 40 // in which the peer tells of the largest packet that it has had
	// largeTries is how many packets beyond the largest that has passed may be lost before they count as blocked.
	largeTries                = 8
	firstBlocked, mostBlocked = 5 * time.Second, 5 * time.Minute
)

// pathMTU finds how large a packet the path takes. A KCP segment cannot be cut again, so it is only ever as large as a
// packet that has passed. Datagrams, and packets of several parts, try for more.
type pathMTU struct {
	largest int // that has come from the peer
	passed  int // to the peer

	tries        int
	lastTry      int64 // the counter of the last that counts
	blockedUntil time.Time
	blockedFor   time.Duration
}

// proven returns the size that is sure to pass.
func (m *pathMTU) proven() int { return max(m.passed, safePacket) }

// limit returns the size that is worth trying.
func (m *pathMTU) limit(now time.Time) int {
	if now.Before(m.blockedUntil) {
		return m.proven()
	}
	return MaxPacket
}

// noteTry takes a packet that is larger than any that has passed, unless an outage would account for its loss.
func (m *pathMTU) noteTry(counter int64) {
	if m.tries < largeTries {
		m.tries++
		m.lastTry = counter
	}
}

// feedback takes a size that has reached the peer, and the newest packet that it has.
func (m *pathMTU) feedback(now time.Time, size int, acked int64) {
	size = min(size, MaxPacket)
	switch {
	case size > m.proven():
		m.passed = size
		m.tries = 0
	case m.tries == largeTries && acked > m.lastTry:
		m.blockedFor = min(max(2*m.blockedFor, firstBlocked), mostBlocked)
		m.blockedUntil = now.Add(m.blockedFor)
		m.tries = 0
	}
}
