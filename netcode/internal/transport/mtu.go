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
	largest int   // that has come from the peer, in units
	toldIn  int64 // the first packet that tells the peer of that; zero while it is no news
	passed  int   // to the peer

	tries        int
	lastTry      int64 // the counter of the last that counts
	blockedUntil time.Duration
	blockedFor   time.Duration
}

// proven returns the size that is sure to pass.
func (m *pathMTU) proven() int { return max(m.passed, safePacket) }

// limit returns the size that is worth trying.
func (m *pathMTU) limit(at time.Duration) int {
	if m.blockedFor != 0 && at < m.blockedUntil {
		return m.proven()
	}
	return MaxPacket
}

// noteArrival takes the size of a packet from the peer, and the counter of the next that will go there.
func (m *pathMTU) noteArrival(size int, next int64) {
	if size > safePacket && size/sizeUnit > m.largest {
		m.largest = size / sizeUnit
		m.toldIn = next
	}
}

// news returns the size in units of the largest packet that has come, until the peer is known to have heard of it, and
// zero after that. acked is the newest packet that the peer has.
func (m *pathMTU) news(acked int64) byte {
	if acked >= m.toldIn {
		return 0
	}
	return byte(m.largest)
}

// noteTry takes a packet that is larger than any that has passed, unless an outage would account for its loss.
func (m *pathMTU) noteTry(counter int64) {
	if m.tries < largeTries {
		m.tries++
		m.lastTry = counter
	}
}

// feedback takes a size that has reached the peer, and the newest packet that it has.
func (m *pathMTU) feedback(at time.Duration, size int, acked int64) {
	size = min(size, MaxPacket)
	switch {
	case size > m.proven():
		m.passed = size
		m.tries = 0
	case m.tries == largeTries && acked > m.lastTry:
		m.blockedFor = min(max(2*m.blockedFor, firstBlocked), mostBlocked)
		m.blockedUntil = at + m.blockedFor
		m.tries = 0
	}
}
