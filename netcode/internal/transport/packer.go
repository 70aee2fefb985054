package transport

import "time"

// packer fills the packets of one flush.
type packer struct {
	conn     *Conn
	at       time.Duration
	limit    int
	datagram []byte // for the first
	segments []byte // for the next, in their wire form
}

// pack adds a stream's acks, and its data for as long as the credit exceeds what is packed. It reports whether it added data.
func (p *packer) pack(s *stream, credit func() float64) (moved bool) {
	if !s.awake {
		return false
	}
	c := p.conn
	left := func() float64 { return min(credit(), c.windowLeft(p.at)) - float64(len(p.datagram)+len(p.segments)) }
	s.flush(c.segmentSize(), left())
	for ack, rest := cutSegment(s.outbox.takeAcks()); ack != nil; ack, rest = cutSegment(rest) {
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
	s.settle()
	return moved
}

func (p *packer) add(of *stream, s segment) {
	size := sealSize + len(p.segments) + len(s)
	if p.datagram != nil {
		size += 2 + len(p.datagram)
	}
	if size > p.limit {
		p.emit()
	}
	p.segments = of.appendShort(p.segments, s)
}

func (p *packer) emit() {
	var flags byte
	if p.datagram != nil {
		flags |= flagDatagram
	}
	if len(p.segments) > 0 {
		flags |= flagKCP
	}
	if flags != 0 {
		p.conn.emit(p.at, flags, p.datagram, p.segments)
	}
	p.datagram = nil
	p.segments = p.segments[:0]
}
