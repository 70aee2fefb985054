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
		c.close(now, protocol.ReasonBacklog)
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
	span := min(now.Sub(c.flushed), heartbeat) + segmentTime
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
	a := Allowance{
		Rate:     updateShare * c.budget.rate(),
		Overhead: HeaderBytes(c.addr) + sealSize,
		Size:     c.mtu.limit(now) - sealSize,
		Unsent:   len(c.stream.unsent),
	}
	backedUp := a.Unsent > c.segmentSize() || len(c.stream.outbox.data) > 1
	if reliable {
		a.Overhead += 2*shortHeader + 2 // with its ack
		a.Size = MaxDatagram
		a.Blocked = backedUp || c.stream.kcp.WaitSnd() >= kcpWindow/2
	}
	bulkStuck := c.bulkWaiting() && now.Sub(c.bulkMoved) > bulkPatience
	if bulkStuck || backedUp && !reliable {
		a.Rate /= 2
	}
	a.Blocked = a.Blocked || c.windowLeft(now) <= 0
	return a
}

func (c *Conn) bulkWaiting() bool { return c.bulk != nil && c.bulk.waiting() }

// windowLeft returns how many more bytes of anything may be on their way.
func (c *Conn) windowLeft(now time.Time) float64 {
	if !c.serving() || now.Sub(c.meter.start) > youth {
		return math.Inf(1)
	}
	return c.budget.firstWindow(c.firstRTT) - c.meter.inFlight()
}

// bulkCredit returns how many more bytes may go for a transfer. The window never stops one altogether.
func (c *Conn) bulkCredit(now time.Time) float64 {
	// The least delay, by which a queue is told, shows only once the welcome has drained.
	if now.Sub(c.meter.start) < min(16*c.firstRTT, youth/2) {
		return 0
	}
	left := c.budget.bulkWindow() - c.meter.inFlight()
	if now.Sub(c.bulkMoved) > outage {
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
	rate := c.budget.rate()
	elapsed := max(now.Sub(c.flushed), 0)
	c.flushed = now
	c.credit.fill(rate, elapsed)
	// The main stream may borrow, so that an event does not wait for the debt of a transfer's segment to be paid.
	mainCredit := func() float64 { return float64(c.credit) + rate*segmentTime.Seconds() }
	due := datagram != nil || c.stream.waiting() && mainCredit() > 0 || c.bulkWaiting() && c.bulkCredit(now) > 0
	if !due && c.budget.ceiling != 0 && now.Sub(c.sent) < thriftyAcks {
		return
	}

	p := packer{conn: c, now: now, datagram: datagram, limit: c.mtu.limit(now)}
	p.pack(&c.stream, mainCredit)
	if c.bulk != nil {
		moved := p.pack(c.bulk, func() float64 { return c.bulkCredit(now) })
		if moved || !c.bulk.waiting() {
			c.bulkMoved = now
		}
	}
	p.emit()
	if now.Sub(c.sent) >= heartbeat {
		c.emit(now, 0, nil, nil)
	}
	if c.stream.outbox.blocked() || c.bulk != nil && c.bulk.outbox.blocked() {
		c.close(now, protocol.ReasonLargePackets)
	}
}

// packer fills the packets of one flush.
type packer struct {
	conn     *Conn
	now      time.Time
	limit    int
	datagram []byte // for the first
}

// pack adds a stream's acks, and its data for as long as the credit exceeds what is packed. It reports whether it added data.
func (p *packer) pack(s *stream, credit func() float64) (moved bool) {
	c := p.conn
	left := func() float64 { return min(credit(), c.windowLeft(p.now)) - float64(len(p.datagram)+len(c.segments)) }
	s.flush(c.segmentSize(), left())
	for ack := s.outbox.takeAck(); ack != nil; ack = s.outbox.takeAck() {
		p.add(s, ack)
	}
	for len(s.outbox.data) > 0 && left() > 0 {
		data, alone := s.outbox.takeData(c.next, c.meter.acked)
		if alone {
			p.emit()
		}
		p.add(s, data)
		if alone {
			p.emit()
		}
		moved = true
	}
	return moved
}

func (p *packer) add(of *stream, s segment) {
	size := sealSize + len(p.conn.segments) + len(s)
	if p.datagram != nil {
		size += 2 + len(p.datagram)
	}
	if size > p.limit {
		p.emit()
	}
	p.conn.segments = of.appendShort(p.conn.segments, s)
}

func (p *packer) emit() {
	var flags byte
	if p.datagram != nil {
		flags |= flagDatagram
	}
	if len(p.conn.segments) > 0 {
		flags |= flagKCP
	}
	if flags != 0 {
		p.conn.emit(p.now, flags, p.datagram, p.conn.segments)
	}
	p.datagram = nil
	p.conn.segments = p.conn.segments[:0]
}

// inContact reports whether packets have lately been getting through, so that no outage explains the loss of one.
func (c *Conn) inContact(now time.Time) bool { return now.Sub(c.meter.ackedAt) < contactTime }

func (c *Conn) emit(now time.Time, flags byte, datagram, segments []byte) {
	p := binary.BigEndian.AppendUint16(append(c.packet[:0], c.id), uint16(c.next))
	largest := byte(c.mtu.largest/sizeUnit) << flagBits
	if flags != 0 && flags != flagClose && c.meter.nothingNew() {
		p = append(p, flags|flagBare|largest)
	} else {
		p = c.meter.appendFeedback(append(p, flags|largest), now)
	}
	if flags == flagDatagram|flagKCP {
		p = binary.AppendUvarint(p, uint64(len(datagram)))
	}
	p = append(p, datagram...)
	p = append(p, segments...)
	p = slices.Grow(p, tagSize)
	c.packet = c.seal.Encrypt(p[:headerSize], uint64(c.next), p[:headerSize], p[headerSize:])

	if flags == flagClose {
		datagram = nil
	}
	c.out.Datagram += int64(len(datagram))
	c.out.KCP += int64(len(segments))
	c.out.Framing += int64(len(c.packet) - len(datagram) - len(segments))

	size := HeaderBytes(c.addr) + len(c.packet)
	c.credit -= bucket(size)
	c.meter.noteSent(now, c.next, size)
	if len(c.packet) <= c.mtu.proven() {
		c.sent = now
	} else if c.inContact(now) {
		c.mtu.noteTry(c.next)
	}
	c.next++
	c.send(c.addr, c.packet)
}
