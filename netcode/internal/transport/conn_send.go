package transport

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	kcp "github.com/xtaci/kcp-go/v5"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// This file is how a connection spends its budget: on a datagram, then the main stream, then transfers.

const (
	// updateShare is how much of the budget snapshots or inputs may take, so that reliable messages always get through.
	// It halves while those are backed up.
	updateShare = 0.75
	// segmentTime is how much of the budget one segment takes at most, since the next snapshot waits for as long.
	segmentTime  = 25 * time.Millisecond
	leastSegment = 200 // bytes
	// thriftyAcks is how long acks wait for a ride on a path that has been found full.
	thriftyAcks = 50 * time.Millisecond
	// youth is for how long a server also keeps to the budget's first window. Later, that would only slow the end of an outage.
	youth = 2 * time.Second
	// bulkPatience is how long a transfer may stand still before snapshots make room for it.
	bulkPatience = 150 * time.Millisecond
)

// Write queues a reliable message for the next Flush. It closes a connection whose backlog is full.
func (c *Conn) Write(now time.Time, message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed.Load() == 0 && !c.stream.write(message) {
		c.close(c.age(now), protocol.ReasonBacklog)
	}
}

// WriteBulk queues a reliable message of at most MaxDatagram bytes, which goes in what room is left over. Call it only
// while Spare reports true.
func (c *Conn) WriteBulk(message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed.Load() == 0 {
		c.bulkStream().write(message)
	}
}

// Spare reports whether the next Flush could send more bulk data than is queued.
func (c *Conn) Spare(now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	span := min(c.age(now)-c.flushed, heartbeat) + segmentTime
	room := min(c.budget.rate()*span.Seconds(), segmentsPerFlush*segmentSize)
	return c.closed.Load() == 0 && (c.bulk == nil || float64(len(c.bulk.unsent)) < room)
}

// SendsBulk reports whether any bulk data has yet to go or to be acknowledged.
func (c *Conn) SendsBulk() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bulkWaiting() || c.bulk != nil && c.bulk.kcp.WaitSnd() > 0
}

// Allowance is what updates may take: snapshots or inputs, of which each supersedes the last.
type Allowance struct {
	Rate     float64 // bytes a second
	Overhead int     // the bytes that each takes besides its own
	Size     int     // the largest that is worth sending
	// Blocked says that one would have to wait behind others, and so be superseded before it left.
	Blocked bool
	// Unsent is how many bytes of reliable messages have not begun to leave.
	Unsent int
}

// Allowance returns that of updates which go as datagrams, or else as reliable messages.
func (c *Conn) Allowance(now time.Time, reliable bool) Allowance {
	c.mu.Lock()
	defer c.mu.Unlock()
	at := c.age(now)
	a := Allowance{
		Rate:     updateShare * c.budget.rate(),
		Overhead: HeaderBytes(c.addr) + sealSize,
		Size:     c.mtu.limit(at) - sealSize,
		Unsent:   len(c.stream.unsent),
	}
	backedUp := a.Unsent > c.segmentSize() || len(c.stream.outbox.data) > 1
	if reliable {
		a.Overhead += 2*shortHeader + 2 // with its ack
		a.Size = MaxDatagram
		a.Blocked = backedUp || c.stream.kcp.WaitSnd() >= kcpWindow/2
	}
	bulkStuck := c.bulkWaiting() && at-c.bulkMoved > bulkPatience
	if bulkStuck || backedUp && !reliable {
		a.Rate /= 2
	}
	a.Blocked = a.Blocked || c.windowLeft(at) <= 0
	return a
}

func (c *Conn) bulkWaiting() bool { return c.bulk != nil && c.bulk.waiting() }

// windowLeft returns how many more bytes of anything may be on their way.
func (c *Conn) windowLeft(at time.Duration) float64 {
	if !c.serving || at > youth {
		return math.Inf(1)
	}
	return c.budget.firstWindow(c.firstRTT) - c.meter.inFlight()
}

// bulkCredit returns how many more bytes may go for a transfer. The window never stops one altogether.
func (c *Conn) bulkCredit(at time.Duration) float64 {
	// The least delay, by which a queue is told, shows only once the welcome has drained.
	if at < min(16*c.firstRTT, youth/2) {
		return 0
	}
	left := c.budget.bulkWindow() - c.meter.inFlight()
	if at-c.bulkMoved > outage {
		left = max(left, MaxPacket)
	}
	return min(float64(c.credit), left)
}

func (c *Conn) segmentSize() int {
	affordable := int(c.budget.rate() * segmentTime.Seconds())
	largest := c.mtu.proven() - sealSize - kcp.IKCP_OVERHEAD
	return min(max(affordable, leastSegment), largest)
}

// Flush sends a datagram of at most MaxDatagram bytes, unless it is nil, then what the reliable channels have due and
// the budget allows. With nothing to send it keeps up a heartbeat. KCP holds back data from calls under 10 ms apart.
func (c *Conn) Flush(now time.Time, datagram []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed.Load() != 0 {
		return
	}
	at := c.age(now)
	c.credit.fill(c.budget.rate(), max(at-c.flushed, 0))
	c.flushed = at
	due := datagram != nil || c.stream.waiting() && c.mainCredit() > 0 || c.bulkWaiting() && c.bulkCredit(at) > 0
	if !due && c.budget.ceiling != 0 && at-c.sent < thriftyAcks {
		return
	}

	bulkMoved := false
	if c.stream.awake || c.bulk != nil && c.bulk.awake {
		bulkMoved = c.flushStreams(at, datagram)
	} else if datagram != nil {
		c.emit(at, flagDatagram, datagram, nil)
	}
	if bulkMoved || !c.bulkWaiting() {
		c.bulkMoved = at
	}
	if c.bulk != nil {
		c.tendBulk(at)
	}
	if at-c.sent >= heartbeat {
		c.emit(at, 0, nil, nil)
	}
	if c.stream.outbox.blocked() || c.bulk != nil && c.bulk.outbox.blocked() {
		c.close(at, protocol.ReasonLargePackets)
	}
}

// mainCredit returns how many more bytes may go for the main stream. It may borrow, so that an event does not wait for the
// debt of a transfer's segment to be paid.
func (c *Conn) mainCredit() float64 {
	return float64(c.credit) + c.budget.rate()*segmentTime.Seconds()
}

// flushStreams sends a datagram, unless it is nil, with what the streams have due. It reports whether bulk data went.
func (c *Conn) flushStreams(at time.Duration, datagram []byte) (bulkMoved bool) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	p := packer{conn: c, at: at, limit: c.mtu.limit(at), datagram: datagram, segments: s.segments[:0]}
	p.pack(&c.stream, c.mainCredit)
	if c.bulk != nil {
		bulkMoved = p.pack(c.bulk, func() float64 { return c.bulkCredit(at) })
	}
	p.emit()
	s.segments = p.segments
	return bulkMoved
}

// inContact reports whether packets have lately been getting through, so that no outage explains the loss of one.
func (c *Conn) inContact(at time.Duration) bool { return at-c.meter.ackedAt < contactTime }

// emit seals and sends one packet.
func (c *Conn) emit(at time.Duration, flags byte, datagram, segments []byte) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	p := binary.BigEndian.AppendUint16(append(s.packet[:0], dataKind(c.id, flags)), uint16(c.next))
	largest := c.mtu.news(c.meter.acked)
	if flags != 0 && flags != flagClose && largest == 0 && c.meter.nothingNew() {
		p[0] |= flagBare
	} else {
		p = c.meter.appendFeedback(p, at, largest)
	}
	if flags == flagDatagram|flagKCP {
		p = binary.AppendUvarint(p, uint64(len(datagram)))
	}
	p = append(p, datagram...)
	p = append(p, segments...)
	p = slices.Grow(p, tagSize)
	sealed := c.seal.Seal(p[headerSize:headerSize], s.nonceOf(c.next), p[headerSize:], p[:headerSize])
	s.packet = p[:headerSize+len(sealed)]

	if flags == flagClose {
		datagram = nil
	}
	c.out.Datagram += int64(len(datagram))
	c.out.KCP += int64(len(segments))
	c.out.Framing += int64(len(s.packet) - len(datagram) - len(segments))

	size := HeaderBytes(c.addr) + len(s.packet)
	c.credit -= bucket(size)
	c.meter.noteSent(at, c.next, size)
	if len(s.packet) <= c.mtu.proven() {
		c.sent = at
	} else if c.inContact(at) {
		c.mtu.noteTry(c.next)
	}
	c.next++
	c.send(c.addr, s.packet)
}
