package transport

import "math/bits"

const (
	remembered = 128 // packets
	lossWindow = 120 // packets over which loss is measured
	lossSettle = 8   // the newest packets are left out, since a gap among them may be reordering
)

// arrivals knows which of the peer's recent packets have come. That measures loss.
type arrivals struct {
	newest int64
	gaps   [remembered / 64]uint64 // bit i is set if the packet i before the newest is missing
}

// add notes a packet.
func (a *arrivals) add(counter int64) {
	for range min(counter-a.newest, remembered) {
		carry := uint64(1)
		for i := range a.gaps {
			a.gaps[i], carry = a.gaps[i]<<1|carry, a.gaps[i]>>63
		}
	}
	a.newest = max(a.newest, counter)
	age := a.newest - counter
	if age < remembered {
		a.gaps[age/64] &^= 1 << (age % 64)
	}
}

// complete reports whether none is missing of the packets that count, or soon will count, toward the loss.
func (a *arrivals) complete() bool { return a.gaps[0]|a.gaps[1] == 0 }

func (a *arrivals) loss() float64 {
	lost := bits.OnesCount64(a.gaps[0]>>lossSettle) + bits.OnesCount64(a.gaps[1])
	return float64(lost) / lossWindow
}
