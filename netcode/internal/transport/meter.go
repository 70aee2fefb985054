package transport

import "time"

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

	got    [lossWindow + lossSettle]int64 // counters of the peer's packets, by remainder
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
	if slot := &m.got[counter%int64(len(m.got))]; counter > *slot {
		*slot = counter
	}
	m.newest, m.last, m.lastAt = max(m.newest, counter), counter, now
}

func (m *meter) lossIn() float64 {
	last := m.newest - lossSettle
	first := max(last-lossWindow+1, firstCounter)
	lost := 0
	for counter := first; counter <= last; counter++ {
		if m.got[counter%int64(len(m.got))] != counter {
			lost++
		}
	}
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
