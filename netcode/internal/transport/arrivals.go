package transport

import (
	"math/bits"
	"time"
)

const (
	counterWindow = 256 // how far behind the newest a packet may be, and still be told from a repeat
	lossWindow    = 120 // packets over which loss is measured
	lossSettle    = 8   // the newest packets are left out, since a gap among them may be reordering

	packetRate = 500 // sound packets a second, and as a burst, that a server takes from one connection
)

// arrivals knows which of the peer's recent packets have come. That tells a repeat from a new packet, and measures loss.
type arrivals struct {
	newest int64
	gaps   [counterWindow / 64]uint64 // bit i is set if the packet i before the newest is missing
}

// lacks reports whether the packet with a counter may still come.
func (a *arrivals) lacks(counter int64) bool {
	age := a.newest - counter
	return age < 0 || age < counterWindow && a.gaps[age/64]>>(age%64)&1 != 0
}

// add notes a packet that was lacking.
func (a *arrivals) add(counter int64) {
	for range min(counter-a.newest, counterWindow) {
		carry := uint64(1)
		for i := range a.gaps {
			a.gaps[i], carry = a.gaps[i]<<1|carry, a.gaps[i]>>63
		}
	}
	a.newest = max(a.newest, counter)
	age := a.newest - counter
	a.gaps[age/64] &^= 1 << (age % 64)
}

// complete reports whether none is missing of the packets that count, or soon will count, toward the loss.
func (a *arrivals) complete() bool { return a.gaps[0]|a.gaps[1] == 0 }

func (a *arrivals) loss() float64 {
	lost := bits.OnesCount64(a.gaps[0]>>lossSettle) + bits.OnesCount64(a.gaps[1])
	return float64(lost) / lossWindow
}

// packetLimit keeps a connection to packetRate. It is the time at which all of a burst will be allowed again: one word
// beside those that each packet touches anyway, where a rate.Limiter would be two more lines of cache and a lock.
type packetLimit time.Duration

// allow reports whether one more packet may be taken at a time, and counts it if so.
func (l *packetLimit) allow(at time.Duration) bool {
	recovered := max(time.Duration(*l), at) + time.Second/packetRate
	if recovered-at > time.Second {
		return false
	}
	*l = packetLimit(recovered)
	return true
}
