package transport

import (
	"encoding/binary"

	kcp "github.com/xtaci/kcp-go/v5"

	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// KCP's header takes 24 bytes, which is more than most events. On the wire a segment is:
//
//	data:      head 1 | time 2 | [window 1] | number 2 | length as a varint | data
//	the rest:  head 1 | time 2 | [window 1] | next expected 2 | [number 2]
//
// No segment is a fragment. Data acknowledges nothing, since all data is answered by an ack, which has the next number that is expected.

// The parts of a segment's head.
const (
	headCommand byte = 3      // less that of data
	headBulk    byte = 1 << 2 // it is of the bulk stream
	headWindow  byte = 1 << 3 // the window follows, since it is not wide open
	headNumber  byte = 1 << 4 // the number follows, since it is an ack of another segment than the one before the next expected
	headUnused       = ^(headCommand | headBulk | headWindow | headNumber)
)

// shortHeader is the size of the usual ack, and of the usual data without its length and bytes.
const shortHeader = 5

// landmarks are the latest values of a stream, to the nearest of which the low bits on the wire are widened.
type landmarks struct {
	time   uint32 // of the last data that has been sent
	number uint32 // of the newest data that has come
}

// appendShort appends a segment of the stream in its wire form.
func (s *stream) appendShort(out []byte, seg segment) []byte {
	head := seg.command() - kcp.IKCP_CMD_PUSH
	if seg.stream() == bulkStream {
		head |= headBulk
	}
	if seg.window() < kcpWindow {
		head |= headWindow
	}
	if seg.command() == kcp.IKCP_CMD_ACK && seg.number() != seg.expected()-1 {
		head |= headNumber
	}
	out = binary.BigEndian.AppendUint16(append(out, head), uint16(seg.time()))
	if head&headWindow != 0 {
		out = append(out, byte(seg.window()))
	}
	if seg.command() == kcp.IKCP_CMD_PUSH {
		s.landmarks.time = seg.time()
		out = binary.BigEndian.AppendUint16(out, uint16(seg.number()))
		out = binary.AppendUvarint(out, uint64(len(seg.data())))
		return append(out, seg.data()...)
	}
	out = binary.BigEndian.AppendUint16(out, uint16(seg.expected()))
	if head&headNumber != 0 {
		out = binary.BigEndian.AppendUint16(out, uint16(seg.number()))
	}
	return out
}

// streamOf returns the stream of the first of some segments in their wire form.
func streamOf(short []byte) uint32 {
	if short[0]&headBulk != 0 {
		return bulkStream
	}
	return mainStream
}

// appendLong appends the first of some segments as KCP has it, and returns the rest. It returns nil if that is malformed.
func (s *stream) appendLong(out, short []byte) (_, rest []byte) {
	head := short[0]
	size := shortHeader
	if head&headWindow != 0 {
		size++
	}
	if head&headNumber != 0 {
		size += 2
	}
	h := segmentHeader{stream: streamOf(short), command: kcp.IKCP_CMD_PUSH + head&headCommand, window: kcpWindow}
	if len(short) < size || head&headUnused != 0 || head&headNumber != 0 && h.command != kcp.IKCP_CMD_ACK {
		return nil, nil
	}
	rest = short[1:]
	takeNear := func(near uint32) uint32 {
		low := binary.BigEndian.Uint16(rest)
		rest = rest[2:]
		return uint32(wire.Widen(low, int64(near)))
	}
	h.time = takeNear(s.landmarks.time) // that of data is the peer's, and only ever echoed, so its high bits do not matter
	if head&headWindow != 0 {
		h.window = uint16(rest[0])
		rest = rest[1:]
	}
	if h.command != kcp.IKCP_CMD_PUSH {
		h.expected = takeNear(s.outbox.expected)
		h.number = h.expected - 1
		if head&headNumber != 0 {
			h.number = takeNear(s.outbox.expected)
		}
		return appendSegment(out, h, nil), rest
	}

	h.expected = s.outbox.expected
	h.number = takeNear(s.landmarks.number)
	length, n := binary.Uvarint(rest)
	if n <= 0 || length > uint64(len(rest)-n) {
		return nil, nil
	}
	if int32(h.number-s.landmarks.number) > 0 {
		s.landmarks.number = h.number
	}
	end := n + int(length)
	return appendSegment(out, h, rest[n:end]), rest[end:]
}
