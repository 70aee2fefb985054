package transport

import (
	"encoding/binary"
	"slices"

	kcp "github.com/xtaci/kcp-go/v5"
)

const (
	kcpWindow   = 128 // segments in flight, and held out of order
	segmentSize = MaxDatagram - kcp.IKCP_OVERHEAD
	// segmentsPerFlush paces bulk data, for KCP runs without congestion control: about 2 Mbit/s at 60 flushes a second.
	segmentsPerFlush = 4
	// maxOutput bounds what KCP may emit between flushes. It repeats whatever is dropped here.
	maxOutput = 16
	// MaxBacklog is how many bytes may wait for a peer that does not read.
	MaxBacklog = 512 << 10
)

// stream is the reliable channel: messages, each after its length as a varint, in a byte stream over KCP. Every KCP
// message is one segment, since one with more fragments than the peer's window would never be delivered.
type stream struct {
	kcp        *kcp.KCP
	maxMessage int
	unsent     []byte
	output     [][]byte // KCP packets that wait for the next flush
	partial    []byte   // received bytes that are not a whole message yet
}

func (s *stream) init(maxMessage int) {
	s.maxMessage = maxMessage
	s.kcp = kcp.NewKCP(0, func(buf []byte, size int) {
		if size > 0 && len(s.output) < maxOutput {
			s.output = append(s.output, slices.Clone(buf[:size])) // KCP reuses buf
		}
	})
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

// flush moves queued bytes into KCP, whose own queue has no limit, and lets it emit what is due.
func (s *stream) flush() {
	sent := 0
	for i := 0; i < segmentsPerFlush && sent < len(s.unsent) && s.kcp.WaitSnd() < kcpWindow; i++ {
		n := min(len(s.unsent)-sent, segmentSize)
		s.kcp.Send(s.unsent[sent : sent+n])
		sent += n
	}
	s.unsent = slices.Delete(s.unsent, 0, sent)
	s.kcp.Update()
}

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
