package transport

import (
	"encoding/binary"

	kcp "github.com/xtaci/kcp-go/v5"
)

// A KCP segment, little-endian: stream 4 | command 1 | fragment 1 | window 2 | time 4 | number 4 | next expected 4 |
// length 4 | data.
type segment []byte

func (s segment) stream() uint32   { return binary.LittleEndian.Uint32(s) }
func (s segment) command() byte    { return s[4] }
func (s segment) window() uint16   { return binary.LittleEndian.Uint16(s[6:]) }
func (s segment) time() uint32     { return binary.LittleEndian.Uint32(s[8:]) }
func (s segment) number() uint32   { return binary.LittleEndian.Uint32(s[12:]) }
func (s segment) expected() uint32 { return binary.LittleEndian.Uint32(s[16:]) }
func (s segment) data() []byte     { return s[kcp.IKCP_OVERHEAD:] }

func (s segment) setNumber(n uint32)   { binary.LittleEndian.PutUint32(s[12:], n) }
func (s segment) setExpected(n uint32) { binary.LittleEndian.PutUint32(s[16:], n) }

// cutSegment returns the first of some segments that KCP has written, and the rest. It returns nil if there are none.
func cutSegment(data []byte) (first segment, rest []byte) {
	if len(data) == 0 {
		return nil, nil
	}
	end := kcp.IKCP_OVERHEAD + int(binary.LittleEndian.Uint32(data[20:]))
	return data[:end], data[end:]
}

type segmentHeader struct {
	stream                 uint32
	command                byte
	window                 uint16
	time, number, expected uint32
}

func appendSegment(out []byte, h segmentHeader, data []byte) []byte {
	out = binary.LittleEndian.AppendUint32(out, h.stream)
	out = append(out, h.command, 0)
	out = binary.LittleEndian.AppendUint16(out, h.window)
	for _, v := range [...]uint32{h.time, h.number, h.expected, uint32(len(data))} {
		out = binary.LittleEndian.AppendUint32(out, v)
	}
	return append(out, data...)
}
