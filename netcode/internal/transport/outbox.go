package transport

import (
	"slices"

	kcp "github.com/xtaci/kcp-go/v5"
)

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

// add takes a segment that KCP has emitted, and does not keep its memory.
func (o *outbox) add(s segment) {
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

// takeAcks returns those that wait. They are valid until the next call of add.
func (o *outbox) takeAcks() []byte {
	acks := o.acks
	o.acks = o.acks[:0]
	return acks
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
