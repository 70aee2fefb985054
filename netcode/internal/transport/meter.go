package transport

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/wire"
)

const (
	// The send times of so many packets are kept. The most are eight seconds of play, or a deep queue full of a download.
	leastSentMemory, mostSentMemory = 32, 512

	maxAckWait = 255 // milliseconds; an ack that waited this long says nothing about the path

	leastFeedback = 2 + 1 + 2 // bytes
	mostFeedback  = leastFeedback + 2
)

// meter measures a path from the counters and acks of its packets. Its times count from the start of the connection.
type meter struct {
	arrivals arrivals
	// Acks name the packet that came last, not the newest. Under jitter the newest is one that was lucky, and timing
	// those alone reads a fifth too low.
	last   int64
	lastAt time.Duration
	told   int64 // the last that feedback has named

	sent       []sentPacket // a ring by counter, whose length is a power of two
	acked      int64        // the newest of our packets that the peer has
	ackedAt    time.Duration
	bytes      uint32 // the low bits of those sent so far, with IP and UDP headers
	ackedBytes uint32 // the total of the acked packet

	lossOut     float64 // as the peer reports it
	rtt, jitter time.Duration
	latestRTT   time.Duration
	samples     int
	timed       int64 // the packet of the last sample
	peerTime    int64 // when that arrived, in milliseconds on the peer's clock
	resumed     int64 // the first packet after the last outage
}

func newMeter() meter {
	const none = firstCounter - 1
	return meter{
		arrivals: arrivals{newest: none},
		last:     none,
		lastAt:   -time.Second,
		sent:     make([]sentPacket, leastSentMemory),
		acked:    none,
	}
}

type sentPacket struct {
	at    time.Duration
	total uint32 // meter.bytes, with this packet
	size  uint16 // zero if it has been forgotten
}

// sample is what an ack tells of one packet.
type sample struct {
	counter int64
	sent    time.Duration // on our clock
	arrived time.Duration // on the peer's, which starts at another time
	rtt     time.Duration
	size    int
	total   uint32 // the low bits of the bytes sent up to it
}

func slot(ring []sentPacket, counter int64) *sentPacket { return &ring[counter&int64(len(ring)-1)] }

func (m *meter) noteSent(at time.Duration, counter int64, size int) {
	// The ring holds twice as many as are on their way, which leaves room for the acks of packets that were overtaken.
	if kept := int64(len(m.sent)); counter-m.acked > kept/2 && kept < mostSentMemory {
		longer := make([]sentPacket, 2*kept)
		for old := counter - kept; old < counter; old++ {
			*slot(longer, old) = *slot(m.sent, old)
		}
		m.sent = longer
	}
	m.bytes += uint32(size)
	*slot(m.sent, counter) = sentPacket{at, m.bytes, uint16(size)}
}

// inFlight returns the bytes that have been sent since the newest packet that the peer is known to have.
func (m *meter) inFlight() float64 { return float64(m.bytes - m.ackedBytes) }

// nothingNew reports whether feedback would only repeat what the peer is about sure to get.
func (m *meter) nothingNew() bool { return m.told == m.last && m.lossOut == 0 && m.arrivals.complete() }

// appendFeedback appends what the peer needs to measure its direction, and any news of the largest packet.
func (m *meter) appendFeedback(p []byte, at time.Duration, largest byte) []byte {
	ack := uint16(m.last) << 1
	loss := byte(math.Round(255 * m.arrivals.loss()))
	long := loss != 0 || largest != 0
	if long {
		ack |= 1
	}
	waited := min(max((at-m.lastAt).Milliseconds(), 0), maxAckWait)
	m.told = m.last

	p = binary.BigEndian.AppendUint16(p, ack)
	p = append(p, byte(waited))
	p = binary.BigEndian.AppendUint16(p, uint16(m.lastAt.Milliseconds()))
	if long {
		p = append(p, loss, largest)
	}
	return p
}

// feedback is what a packet says of those that went the other way.
type feedback struct {
	ack, arrival        uint16
	wait, loss, largest byte
}

// cutFeedback splits off the feedback that a payload starts with. It reports false if that is cut short.
func cutFeedback(p []byte) (f feedback, rest []byte, ok bool) {
	if len(p) < leastFeedback {
		return f, nil, false
	}
	f = feedback{ack: binary.BigEndian.Uint16(p), wait: p[2], arrival: binary.BigEndian.Uint16(p[3:])}
	if f.ack&1 == 0 {
		return f, p[leastFeedback:], true
	}
	if len(p) < mostFeedback {
		return f, nil, false
	}
	f.loss = p[leastFeedback]
	f.largest = p[leastFeedback+1]
	return f, p[mostFeedback:], true
}

func (m *meter) received(at time.Duration, counter int64) {
	m.arrivals.add(counter)
	m.last = counter
	m.lastAt = at
}

// congestionLoss returns the peer's loss, or zero while that still counts what an outage took.
func (m *meter) congestionLoss() float64 {
	if m.resumed != 0 && m.acked < m.resumed+lossWindow+lossSettle {
		return 0
	}
	return m.lossOut
}

// feedback takes that of the peer's packet with the counter from. next is our next counter. It returns a sample if the
// feedback times a packet which has not just been timed.
func (m *meter) feedback(at time.Duration, from, next int64, f feedback) (s sample, ok bool) {
	if from == m.arrivals.newest {
		m.lossOut = float64(f.loss) / 255
	}
	counter := wire.Widen(f.ack, 2*next) >> 1
	if counter < firstCounter || counter >= next {
		return s, false
	}
	packet := slot(m.sent, counter)
	if counter > m.acked {
		if at-m.ackedAt > contactTime {
			m.resumed = next
		}
		m.acked = counter
		m.ackedAt = at
		m.ackedBytes = packet.total
	}
	if next-counter > int64(len(m.sent)) || packet.size == 0 || f.wait == maxAckWait {
		return s, false
	}
	rtt := max(at-packet.at-time.Duration(f.wait)*time.Millisecond, 0)
	m.noteRoundTrip(rtt)
	if counter == m.timed {
		return s, false
	}
	m.timed = counter
	m.peerTime = wire.Widen(f.arrival, m.peerTime)
	return sample{counter, packet.at, time.Duration(m.peerTime) * time.Millisecond, rtt, int(packet.size), packet.total}, true
}

func (m *meter) noteRoundTrip(sample time.Duration) {
	m.samples++
	m.latestRTT = sample
	if m.samples == 1 {
		m.rtt = sample
	}
	// Acks that waited in the socket of a frozen process would read as a round trip of many seconds.
	sample = min(sample, m.rtt+250*time.Millisecond)
	weight := time.Duration(min(m.samples, 32))
	m.jitter += ((sample - m.rtt).Abs() - m.jitter) / weight
	m.rtt += (sample - m.rtt) / weight
}
