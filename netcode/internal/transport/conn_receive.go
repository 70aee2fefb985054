package transport

import (
	"encoding/binary"
	"slices"
	"time"

	kcp "github.com/xtaci/kcp-go/v5"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// This file is how a connection opens packets.

// Receive takes a packet, and reports whether it was a sound, new one for this open connection.
func (c *Conn) Receive(now time.Time, packet []byte) bool {
	if len(packet) <= headerSize+tagSize || len(packet) > MaxPacket || packet[0] < typeData || idOf(packet) != c.id {
		return false
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	c.mu.Lock()
	defer c.mu.Unlock()
	at := c.age(now)
	counter := wire.Widen(binary.BigEndian.Uint16(packet[1:]), c.meter.arrivals.newest)
	accept, fresh := c.replays.Check(uint64(counter))
	if !fresh {
		return false
	}
	body, err := c.open.Open(s.packet[:0], s.nonceOf(counter), packet[headerSize:], packet[:headerSize])
	// Only sound packets count against the rate, so forgeries cannot use up a player's share.
	if err != nil || c.serving && !c.packets.AllowN(now, 1) {
		return false
	}
	s.packet = body
	flags := flagsOf(packet)
	var told feedback
	bare := flags > flagBare
	if bare {
		flags -= flagBare
	} else {
		var whole bool
		told, body, whole = cutFeedback(body)
		if !whole {
			return false
		}
	}
	accept()
	c.meter.received(at, counter)
	if c.closed.Load() != 0 {
		if c.closedHere && flags != flagClose {
			c.emitClose(at)
		}
		return false
	}
	c.hear(at)
	c.mtu.noteArrival(len(packet), c.next)
	if !bare {
		c.takeFeedback(at, counter, told)
	}
	c.in.Framing += int64(len(packet) - len(body))
	if !c.unpack(now, s, flags, body) {
		c.close(at, protocol.ReasonMalformed)
	}
	return true
}

// hear notes that a sound packet has come.
func (c *Conn) hear(at time.Duration) {
	if at-c.heard > outage {
		c.stream.kcp.ResetRTO()
		if c.bulk != nil {
			c.bulk.kcp.ResetRTO()
		}
	}
	c.heard = at
	if c.firstRTT == 0 {
		c.firstRTT = min(at, outage) + 1 // never zero, so that it is set once
	}
}

// takeFeedback takes that of the peer's packet with a counter.
func (c *Conn) takeFeedback(at time.Duration, counter int64, f feedback) {
	passed := int(f.largest) * sizeUnit
	s, timed := c.meter.feedback(at, counter, c.next, f)
	if timed {
		size := s.size - HeaderBytes(c.addr)
		passed = max(passed, size) // the units leave out the last few bytes
		c.stream.outbox.notePassed(size)
		if c.bulk != nil {
			c.bulk.outbox.notePassed(size)
		}
		c.budget.update(at, s, c.meter.congestionLoss())
	}
	c.mtu.feedback(at, passed, c.meter.acked)
}

func (c *Conn) unpack(now time.Time, s *scratch, flags byte, body []byte) bool {
	var datagram, segments []byte
	switch flags {
	case 0:
		return len(body) == 0
	case flagClose:
		if len(body) == 0 || len(body) > 1+protocol.MaxFarewell || body[0] == 0 {
			return false
		}
		c.in.Framing += int64(len(body))
		c.farewell = string(body[1:])
		c.closed.Store(uint32(body[0]))
	case flagDatagram:
		datagram = body
	case flagKCP:
		segments = body
	case flagDatagram | flagKCP:
		size, n := binary.Uvarint(body)
		if n <= 0 || size > uint64(len(body)-n) {
			return false
		}
		c.in.Framing += int64(n)
		datagram, segments = body[n:n+int(size)], body[n+int(size):]
	default:
		return false
	}
	c.in.Datagram += int64(len(datagram))
	c.in.KCP += int64(len(segments))
	if len(datagram) > 0 {
		if len(c.datagrams) == maxDatagrams {
			c.datagrams = slices.Delete(c.datagrams, 0, 1)
		}
		c.datagrams = append(c.datagrams, Message{Data: slices.Clone(datagram), At: now})
	}
	if len(segments) == 0 {
		return true
	}
	return c.input(now, s, segments) && c.collect(now)
}

// input gives each run of segments to its stream, and reports whether they are sound.
func (c *Conn) input(now time.Time, s *scratch, segments []byte) bool {
	kind := c.pauses.packetType(now)
	takesOnlyAcks := c.serving && !c.uploads
	for len(segments) > 0 {
		to := &c.stream
		id := streamOf(segments)
		if id == bulkStream {
			// Unless it allows uploads, a server takes only acks of transfers, and only once it has sent one.
			if takesOnlyAcks && c.bulk == nil && c.bulkSent == 0 {
				return false
			}
			to = c.bulkStream()
		}
		long := s.segments[:0]
		for len(segments) > 0 && streamOf(segments) == id {
			start := len(long)
			long, segments = to.appendLong(long, segments)
			if long == nil {
				return false
			}
			last := segment(long[start:])
			if id == bulkStream && takesOnlyAcks && last.command() == kcp.IKCP_CMD_PUSH {
				return false
			}
			to.note(last)
		}
		s.segments = long
		if !to.input(long, kind) {
			return false
		}
	}
	return true
}
