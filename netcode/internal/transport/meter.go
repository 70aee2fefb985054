package transport

import (
	"encoding/binary"
	"math"
	"math/bits"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/wire"
)

const (
	sentMemory = 512 // packets whose send time is kept: eight seconds of play, or a deep queue full of a download
	lossWindow = 120 // packets over which loss is measured
	lossSettle = 8   // the newest packets are left out, since a gap among them may be reordering
	maxAckWait = 255 // milliseconds; an ack that waited this long says nothing about the path

	leastFeedback = 2 + 1 + 2 // bytes, without the loss
)

// meter measures a path from the counters and acks of its packets.
type meter struct {
	start      time.Time // the times below count from here
	sent       [sentMemory]sentPacket
	bytes      int64 // sent so far, with IP and UDP headers
	timed      int64 // the packet of the last sample
	peerTime   int64 // when that arrived, in milliseconds on the peer's clock
	acked      int64 // the newest of our packets that the peer has
	ackedAt    time.Time
	ackedBytes uint32 // the total of that packet

	gaps   [2]uint64 // bit i is set if the peer's packet i before the newest is missing
	newest int64
	// Acks name the packet that came last, not the newest. Under jitter the newest is one that was lucky, and timing
	// those alone reads a fifth too low.
	last   int64
	lastAt time.Time
	told   int64 // the last that feedback has named

	rtt, jitter time.Duration
	latestRTT   time.Duration
	samples     int
	resumed     int64   // the first packet after the last outage
	lossOut     float64 // as the peer reports it
}

func newMeter(now time.Time) meter {
	const none = firstCounter - 1
	return meter{start: now, ackedAt: now, lastAt: now.Add(-time.Second), acked: none, newest: none, last: none}
}

type sentPacket struct {
	at    time.Duration
	total uint32 // the low bits of bytes, with this packet
	size  uint16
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

func (m *meter) noteSent(now time.Time, counter int64, size int) {
	m.bytes += int64(size)
	m.sent[counter%sentMemory] = sentPacket{now.Sub(m.start), uint32(m.bytes), uint16(size)}
}

// inFlight returns the bytes that have been sent since the newest packet that the peer is known to have.
func (m *meter) inFlight() float64 { return float64(uint32(m.bytes) - m.ackedBytes) }

// nothingNew reports whether feedback would only repeat what the peer is about sure to get.
func (m *meter) nothingNew() bool { return m.told == m.last && m.lossOut == 0 && m.gaps == [2]uint64{} }

// appendFeedback appends what the peer needs to measure its direction.
func (m *meter) appendFeedback(p []byte, now time.Time) []byte {
	ack := uint16(m.last) << 1
	loss := byte(math.Round(255 * m.lossIn()))
	if loss != 0 {
		ack |= 1
	}
	waited := min(max(now.Sub(m.lastAt).Milliseconds(), 0), maxAckWait)
	arrival := m.lastAt.Sub(m.start).Milliseconds()
	m.told = m.last

	p = binary.BigEndian.AppendUint16(p, ack)
	p = append(p, byte(waited))
	p = binary.BigEndian.AppendUint16(p, uint16(arrival))
	if loss != 0 {
		p = append(p, loss)
	}
	return p
}

// cutFeedback splits off the feedback that a payload starts with, after its flags. It returns nil if that is cut short.
func cutFeedback(p []byte) (feedback, rest []byte) {
	size := leastFeedback
	if len(p) >= size {
		size += int(p[1] & 1)
	}
	if len(p) < size {
		return nil, nil
	}
	return p[:size], p[size:]
}

func (m *meter) received(now time.Time, counter int64) {
	const kept = lossWindow + lossSettle // the bits in gaps
	for range min(counter-m.newest, kept) {
		m.gaps = [2]uint64{m.gaps[0]<<1 | 1, m.gaps[1]<<1 | m.gaps[0]>>63}
	}
	if age := max(m.newest-counter, 0); age < kept {
		m.gaps[age/64] &^= 1 << (age % 64)
	}
	m.newest = max(m.newest, counter)
	m.last = counter
	m.lastAt = now
}

func (m *meter) lossIn() float64 {
	lost := bits.OnesCount64(m.gaps[0]>>lossSettle) + bits.OnesCount64(m.gaps[1])
	return float64(lost) / lossWindow
}

// congestionLoss returns the peer's loss, or zero while that still counts what an outage took.
func (m *meter) congestionLoss() float64 {
	if m.resumed != 0 && m.acked < m.resumed+lossWindow+lossSettle {
		return 0
	}
	return m.lossOut
}

// feedback reads p, which is nil or the feedback in the peer's packet with the counter from. next is our next counter.
// It returns a sample if the feedback times a packet which has not just been timed.
func (m *meter) feedback(now time.Time, from, next int64, p []byte) (s sample, ok bool) {
	if p == nil {
		return s, false
	}
	counter := wire.Widen(binary.BigEndian.Uint16(p), 2*next) >> 1
	waitMillis := p[2]
	if from == m.newest {
		m.lossOut = 0
		if len(p) > leastFeedback {
			m.lossOut = float64(p[leastFeedback]) / 255
		}
	}
	if counter < firstCounter || counter >= next {
		return s, false
	}
	if counter > m.acked {
		if now.Sub(m.ackedAt) > contactTime {
			m.resumed = next
		}
		m.acked = counter
		m.ackedAt = now
		m.ackedBytes = m.sent[counter%sentMemory].total
	}
	if next-counter > sentMemory || waitMillis == maxAckWait {
		return s, false
	}
	packet := &m.sent[counter%sentMemory]
	rtt := max(now.Sub(m.start)-packet.at-time.Duration(waitMillis)*time.Millisecond, 0)
	m.noteRoundTrip(rtt)
	if counter == m.timed {
		return s, false
	}
	m.timed = counter
	m.peerTime = wire.Widen(binary.BigEndian.Uint16(p[3:]), m.peerTime)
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
