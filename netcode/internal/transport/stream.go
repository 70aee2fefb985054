package transport

import (
	"encoding/binary"
	"slices"
	"time"

	kcp "github.com/xtaci/kcp-go/v5"
)

const (
	kcpWindow   = 128 // segments in flight, and held out of order
	segmentSize = MaxDatagram - kcp.IKCP_OVERHEAD
	// segmentsPerFlush keeps a burst within a socket's buffer: about 25 Mbit/s at 60 flushes a second.
	segmentsPerFlush = 48
	// MaxBacklog is how many bytes may wait for a peer that does not read.
	MaxBacklog = 512 << 10
	// keptBuffer is the most memory that a stream keeps for messages when it has none to send.
	keptBuffer = 1 << 10
)

// The two streams. Transfers have their own, so that nothing ever waits behind one.
const (
	mainStream uint32 = iota
	bulkStream
)

// stream is a reliable channel: messages, each after its length as a varint, in a byte stream over KCP. Every KCP
// message is one segment, since one with more fragments than the peer's window would never be delivered.
type stream struct {
	// On most ticks a stream has nothing to do. These say so without a look at KCP, whose memory is seldom in the cache.
	awake  bool // a flush may have something to do
	unread bool // a read may find a message

	owes     bool // the peer waits for an ack, or for word of the window
	shut     bool // the peer was last told that the window is closed
	received bool // any data has come

	unsent     []byte
	outbox     outbox
	kcp        *kcp.KCP
	first      uint32 // the number that the peer knows KCP's first segment by
	landmarks  landmarks
	maxMessage int
	partial    []byte // received bytes that are not a whole message yet
}

func (s *stream) init(id uint32, maxMessage int) {
	s.maxMessage = maxMessage
	s.kcp = kcp.NewKCP(id, s.output)
	s.kcp.NoDelay(1, 10, 2, 1)
	s.setWindow(kcpWindow)
	s.kcp.SetMtu(MaxDatagram)
}

// disposable reports whether a new stream could take over from this one: it has only ever sent, and all has arrived.
func (s *stream) disposable() bool { return !s.awake && !s.received }

// takeOver has a new stream go on from a disposed one that had sent so many segments. KCP learns the round trip only from
// acks, so it is given some that took that long, and acknowledge nothing.
func (s *stream) takeOver(id, sent uint32, rtt time.Duration) {
	const lessons = 6 // after which its timeout is one and a half round trips
	s.first = sent
	s.outbox.unused = sent
	s.outbox.expected = sent
	s.landmarks.time = s.kcp.Check() // which is its clock, until it is first updated
	h := segmentHeader{stream: id, command: kcp.IKCP_CMD_ACK, window: kcpWindow}
	h.time = s.landmarks.time - uint32(rtt.Milliseconds())
	ack := appendSegment(nil, h, nil)
	for range lessons {
		s.kcp.Input(ack, kcp.IKCP_PACKET_REGULAR, false)
	}
}

// output takes what KCP emits.
func (s *stream) output(buf []byte, size int) {
	s.owes = false
	for seg, rest := cutSegment(buf[:size]); seg != nil; seg, rest = cutSegment(rest) {
		s.shut = seg.window() == 0
		if seg.command() == kcp.IKCP_CMD_PUSH {
			seg.setNumber(seg.number() + s.first)
		}
		s.outbox.add(seg)
	}
}

// note prepares a segment from the peer for input.
func (s *stream) note(seg segment) {
	s.outbox.acknowledge(seg)
	seg.setExpected(seg.expected() - s.first)
	switch seg.command() {
	case kcp.IKCP_CMD_ACK:
		seg.setNumber(seg.number() - s.first)
	case kcp.IKCP_CMD_PUSH:
		s.received = true
		s.unread = true
		s.owes = true
	case kcp.IKCP_CMD_WASK:
		s.owes = true
	}
}

// input gives KCP some segments that have been noted, and reports whether they are sound.
func (s *stream) input(segments []byte, kind kcp.PacketType) bool {
	sound := s.kcp.Input(segments, kind, false) == 0
	s.settle()
	return sound
}

// settle works out whether the next flush may have something to do. While the window is shut, a read may open it.
func (s *stream) settle() {
	s.awake = s.owes || s.shut || s.waiting() || len(s.outbox.acks) > 0 || s.kcp.WaitSnd() > 0
}

// setWindow sets how many of the peer's segments may be held.
func (s *stream) setWindow(segments int) { s.kcp.WndSize(kcpWindow, segments) }

// write queues a message, and reports whether there was room.
func (s *stream) write(message []byte) bool {
	if len(s.unsent)+len(message) > MaxBacklog {
		return false
	}
	s.unsent = append(binary.AppendUvarint(s.unsent, uint64(len(message))), message...)
	s.awake = true
	return true
}

// flush cuts segments of a size from the queued bytes, as long as there is credit for them, and lets KCP emit what is due.
func (s *stream) flush(size int, credit float64) {
	sent := 0
	for range segmentsPerFlush {
		spent := sent == len(s.unsent) || float64(sent) >= credit
		if spent || len(s.outbox.data) > 0 || s.kcp.WaitSnd() >= kcpWindow {
			break
		}
		n := min(len(s.unsent)-sent, size)
		s.kcp.Send(s.unsent[sent : sent+n])
		sent += n
	}
	s.unsent = slices.Delete(s.unsent, 0, sent)
	if len(s.unsent) == 0 && cap(s.unsent) > keptBuffer {
		s.unsent = nil
	}
	s.kcp.Update()
}

// waiting reports whether any data has yet to go.
func (s *stream) waiting() bool { return len(s.unsent) > 0 || len(s.outbox.data) > 0 }

// read returns the next whole message, or nil. It reports false if the peer broke the framing.
func (s *stream) read() (message []byte, ok bool) {
	for s.unread {
		size, n := binary.Uvarint(s.partial)
		if n < 0 || n > 0 && (size == 0 || size > uint64(s.maxMessage)) {
			return nil, false
		}
		if end := n + int(size); n > 0 && end <= len(s.partial) {
			message, s.partial = s.partial[n:end:end], s.partial[end:]
			return message, true
		}
		next := s.kcp.PeekSize()
		if next < 0 {
			s.unread = false
			break
		}
		if next > segmentSize {
			return nil, false
		}
		have := len(s.partial)
		s.partial = slices.Grow(s.partial, next)[:have+next]
		s.kcp.Recv(s.partial[have:])
	}
	return nil, true
}
