package transport

import (
	"encoding/binary"
	"slices"

	kcp "github.com/xtaci/kcp-go/v5"
)

// A KCP segment, little-endian: stream 4 | command 1 | fragment 1 | window 2 | time 4 | number 4 | next expected 4 |
// length 4 | data.
type segment []byte

// cutSegment returns the first of some segments, and the rest. It returns nil if that is cut short.
func cutSegment(data []byte) (first segment, rest []byte) {
	if len(data) < kcp.IKCP_OVERHEAD || int64(binary.LittleEndian.Uint32(data[20:])) > int64(len(data)-kcp.IKCP_OVERHEAD) {
		return nil, nil
	}
	end := kcp.IKCP_OVERHEAD + int(binary.LittleEndian.Uint32(data[20:]))
	return data[:end], data[end:]
}

func (s segment) stream() uint32   { return binary.LittleEndian.Uint32(s) }
func (s segment) command() byte    { return s[4] }
func (s segment) number() uint32   { return binary.LittleEndian.Uint32(s[12:]) }
func (s segment) expected() uint32 { return binary.LittleEndian.Uint32(s[16:]) }

// maxAcks bounds the acks that wait. The peer repeats whatever a dropped one was for.
const maxAcks = kcpWindow

// outbox holds what KCP has emitted until the budget lets it go. KCP knows of no budget, and repeats a segment that is
// still waiting here; so each is held once, the oldest first, and dropped when it is acknowledged.
type outbox struct {
	acks []byte    // and window probes, one after the other
	data []segment // in order of number

	unused     uint32 // the first segment that has never been sent
	expected   uint32 // the first segment that the peer lacks
	lacking    int    // the size of that one, if it is large
	repeats    int    // how often it has been lost while later, smaller packets arrived
	repeatedIn int64  // the packet of the last copy that counts
}

func (o *outbox) search(number uint32) (int, bool) {
	return slices.BinarySearchFunc(o.data, number, func(s segment, n uint32) int { return int(int32(s.number() - n)) })
}

// add takes KCP's output, which it does not keep.
func (o *outbox) add(output []byte) {
	for s, rest := cutSegment(output); s != nil; s, rest = cutSegment(rest) {
		if s.command() != kcp.IKCP_CMD_PUSH {
			if len(o.acks) < maxAcks*kcp.IKCP_OVERHEAD {
				o.acks = append(o.acks, s...)
			}
		} else if i, held := o.search(s.number()); held {
			copy(o.data[i], s)
		} else {
			o.data = slices.Insert(o.data, i, slices.Clone(s))
		}
	}
}

// acknowledge drops what a segment from the peer says has arrived.
func (o *outbox) acknowledge(by segment) {
	if int32(by.expected()-o.expected) > 0 {
		o.expected = by.expected()
		o.repeats = 0
		i, _ := o.search(o.expected)
		o.data = slices.Delete(o.data, 0, i)
	}
	if i, held := o.search(by.number()); held && by.command() == kcp.IKCP_CMD_ACK {
		o.data = slices.Delete(o.data, i, i+1)
	}
}

// takeAck returns the oldest, or nil. It is valid until the next call of add.
func (o *outbox) takeAck() segment {
	s, rest := cutSegment(o.acks)
	o.acks = rest
	return s
}

// takeData returns the oldest segment of data, for the packet with a counter. There must be one. acked is the newest
// packet that the peer has.
//
// A large segment that is repeated must go alone. Segments that were lost together are repeated together, so a packet
// that was too large for the path would otherwise be built again each time, though each of its parts would pass.
func (o *outbox) takeData(counter, acked int64) (s segment, alone bool) {
	const large = 256 // bytes; a smaller one that never arrives says nothing about sizes
	s = o.data[0]
	o.data = slices.Delete(o.data, 0, 1)
	if int32(s.number()-o.unused) >= 0 {
		o.unused = s.number() + 1
		return s, false
	}
	if len(s) <= large {
		return s, false
	}
	// Until a later packet has arrived, the last copy may only be waiting in a queue, or the link be down.
	if s.number() == o.expected && acked > o.repeatedIn {
		o.lacking = len(s)
		o.repeats++
		o.repeatedIn = counter
	}
	return s, true
}

// notePassed takes the size of a packet that has reached the peer. If that was as large as the segment which the peer
// lacks, then size is not why it has been lost.
func (o *outbox) notePassed(size int) {
	if size >= o.lacking {
		o.repeats = 0
	}
}

// blocked reports whether a large segment keeps being lost on its own, while only smaller packets arrive.
func (o *outbox) blocked() bool { return o.repeats >= 12 }
