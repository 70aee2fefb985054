package transport

import (
	"math/bits"
	"time"
)

const (
	sentMemory = 256 // packets whose send time is kept: four seconds of them
	lossWindow = 120 // packets over which loss is measured
	lossSettle = 8   // the newest packets are left out, since a gap among them may be reordering
	maxAckWait = 255 // milliseconds; an ack that waited this long says nothing about the path
)

// meter measures a path from the counters and acks of its packets.
type meter struct {
	sentAt  [sentMemory]time.Time
	acked   int64 // the newest of our packets that the peer has
	ackedAt time.Time

	gaps   [2]uint64 // bit i is set if the peer's packet i before the newest is missing
	newest int64
	// Acks name the packet that came last, not the newest. Under jitter the newest is one that was lucky, and timing
	// those alone reads a fifth too low.
	last   int64
	lastAt time.Time

	rtt, jitter time.Duration
	samples     int
	lossOut     float64 // as the peer reports it
}

func (m *meter) received(now time.Time, counter int64) {
	const kept = lossWindow + lossSettle // the bits in gaps
	for range min(counter-m.newest, kept) {
		m.gaps = [2]uint64{m.gaps[0]<<1 | 1, m.gaps[1]<<1 | m.gaps[0]>>63}
	}
	if age := max(m.newest-counter, 0); age < kept {
		m.gaps[age/64] &^= 1 << (age % 64)
	}
	m.newest, m.last, m.lastAt = max(m.newest, counter), counter, now
}

func (m *meter) lossIn() float64 {
	lost := bits.OnesCount64(m.gaps[0]>>lossSettle) + bits.OnesCount64(m.gaps[1])
	return float64(lost) / lossWindow
}

// ack takes the peer's word that it held our packet for waitMillis before answering. next is our next counter.
func (m *meter) ack(now time.Time, counter, next int64, waitMillis byte) {
	if counter < firstCounter || counter >= next {
		return
	}
	if counter > m.acked {
		m.acked, m.ackedAt = counter, now
	}
	if next-counter > sentMemory || waitMillis == maxAckWait {
		return
	}
	sample := max(now.Sub(m.sentAt[counter%sentMemory])-time.Duration(waitMillis)*time.Millisecond, 0)
	m.samples++
	if m.samples == 1 {
		m.rtt = sample
	}
	// Acks that waited in the socket of a frozen process would read as a round trip of many seconds.
	sample = min(sample, m.rtt+250*time.Millisecond)
	weight := time.Duration(min(m.samples, 32))
	m.jitter += ((sample - m.rtt).Abs() - m.jitter) / weight
	m.rtt += (sample - m.rtt) / weight
}
