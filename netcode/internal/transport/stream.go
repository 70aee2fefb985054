package transport

import (
	"encoding/binary"
	"slices"

	kcp "github.com/xtaci/kcp-go/v5"
)

const (
	kcpWindow   = 128 // segments in flight, and held out of order
	segmentSize = MaxDatagram - kcp.IKCP_OVERHEAD
	// segmentsPerFlush keeps a burst within a socket's buffer: about 25 Mbit/s at 60 flushes a second.
	segmentsPerFlush = 48
	// MaxBacklog is how many bytes may wait for a peer that does not read.
	MaxBacklog = 512 << 10
)

// The two streams. Transfers have their own, so that nothing ever waits behind one.
const (
	mainStream uint32 = iota
	bulkStream
)

// stream is a reliable channel: messages, each after its length as a varint, in a byte stream over KCP. Every KCP
// message is one segment, since one with more fragments than the peer's window would never be delivered.
type stream struct {
	kcp        *kcp.KCP
	maxMessage int
	unsent     []byte
	outbox     outbox
	landmarks  landmarks
	partial    []byte // received bytes that are not a whole message yet
}

func (s *stream) init(id uint32, maxMessage int) {
	s.maxMessage = maxMessage
	s.kcp = kcp.NewKCP(id, func(buf []byte, size int) { s.outbox.add(buf[:size]) })
	s.kcp.NoDelay(1, 10, 2, 1)
	s.setWindow(kcpWindow)
	s.kcp.SetMtu(MaxDatagram)
}

// setWindow sets how many of the peer's segments may be held.
func (s *stream) setWindow(segments int) { s.kcp.WndSize(kcpWindow, segments) }

// write queues a message, and reports whether there was room.
func (s *stream) write(message []byte) bool {
	if len(s.unsent)+len(message) > MaxBacklog {
		return false
	}
	s.unsent = append(binary.AppendUvarint(s.unsent, uint64(len(message))), message...)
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
	s.kcp.Update()
}

// waiting reports whether any data has yet to go.
func (s *stream) waiting() bool { return len(s.unsent) > 0 || len(s.outbox.data) > 0 }

// read returns the next whole message, or nil. It reports false if the peer broke the framing.
func (s *stream) read() (message []byte, ok bool) {
	for {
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
			return nil, true
		}
		if next > segmentSize {
			return nil, false
		}
		have := len(s.partial)
		s.partial = slices.Grow(s.partial, next)[:have+next]
		s.kcp.Recv(s.partial[have:])
	}
}
