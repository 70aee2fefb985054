package transport

import (
	"encoding/binary"

	kcp "github.com/xtaci/kcp-go/v5"

	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// KCP's header takes 24 bytes, which is more than most events. On the wire a segment is:
//
//	stream and command 1 | window 1 | time 2 | number 2 | next expected 2 | for data: length as a varint, and the data
//
// The first byte is the stream times 4, plus the command less that of data. No segment is a fragment.

const shortHeader = 8

// landmarks are the latest values of a stream, to the nearest of which the low bits on the wire are widened.
type landmarks struct {
	time   uint32 // of the last data that has been sent
	number uint32 // of the newest data that has come
}

// appendShort appends a segment of the stream in its wire form.
func (s *stream) appendShort(out []byte, seg segment) []byte {
	le, be := binary.LittleEndian, binary.BigEndian
	command := seg.command() - kcp.IKCP_CMD_PUSH
	window := min(le.Uint16(seg[6:]), 255)
	out = append(out, byte(seg.stream())<<2|command, byte(window))
	out = be.AppendUint16(out, le.Uint16(seg[8:])) // the time
	out = be.AppendUint16(out, uint16(seg.number()))
	out = be.AppendUint16(out, uint16(seg.expected()))
	if seg.command() != kcp.IKCP_CMD_PUSH {
		return out
	}
	s.landmarks.time = le.Uint32(seg[8:])
	return append(binary.AppendUvarint(out, uint64(len(seg)-kcp.IKCP_OVERHEAD)), seg[kcp.IKCP_OVERHEAD:]...)
}

// streamOf returns the stream of the first of some segments in their wire form.
func streamOf(short []byte) uint32 { return uint32(short[0] >> 2) }

// appendLong appends the first of some segments as KCP has it, and returns the rest. It returns nil if that is cut short.
func (s *stream) appendLong(out, short []byte) (_, rest []byte) {
	if len(short) < shortHeader {
		return nil, nil
	}
	widen := func(at int, near uint32) uint32 {
		return uint32(wire.Widen(binary.BigEndian.Uint16(short[at:]), int64(near)))
	}
	command := kcp.IKCP_CMD_PUSH + short[0]&3
	rest = short[shortHeader:]
	number := widen(4, s.outbox.expected)
	var data []byte
	if command == kcp.IKCP_CMD_PUSH {
		size, n := binary.Uvarint(rest)
		if n <= 0 || size > uint64(len(rest)-n) {
			return nil, nil
		}
		number = widen(4, s.landmarks.number)
		data = rest[n : n+int(size)]
		rest = rest[n+int(size):]
		if int32(number-s.landmarks.number) > 0 {
			s.landmarks.number = number
		}
	}
	// The time of data is the peer's, and only ever echoed, so its high bits do not matter.
	le := binary.LittleEndian
	out = le.AppendUint32(out, streamOf(short))
	out = append(out, command, 0)
	out = le.AppendUint16(out, uint16(short[1])) // the window
	for _, v := range [...]uint32{widen(2, s.landmarks.time), number, widen(6, s.outbox.expected), uint32(len(data))} {
		out = le.AppendUint32(out, v)
	}
	return append(out, data...), rest
}
