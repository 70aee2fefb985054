package lab

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
)

// flight is a packet that a link has been given.
type flight struct {
	*packets.Message
	overdue time.Duration // when it counts as lost
}

// leastID is the lowest first byte of a packet after the handshake.
const leastID = 128

func (r *rig) noteSnapshot(_ *server.Room, seat schema.Seat, view *schema.State) {
	for p, s := range r.sides {
		if r.Screens[p].Last().Status.Seat == seat {
			s.snapshot = view.Tick
		}
	}
}

func (r *rig) sendDown(to netip.AddrPort, packet []byte) {
	r.send(Player(to.Port()-1), link.Down, packet)
}

func (r *rig) send(p Player, way link.Direction, packet []byte) {
	const (
		reordering = 50 * time.Millisecond
		usualQueue = 100 * time.Millisecond // of a link that has only a rate
	)
	s := r.sides[p]
	config := s.link.Config()
	s.sent++
	m := &packets.Message{Side: int(p), Way: way, Bytes: len(packet), Sent: r.Now, Ends: r.Now + config.RTT/2}
	overdue := m.Ends + config.Jitter + reordering
	if config.Rate > 0 {
		m.Ends += s.waited[way]
		overdue += cmp.Or(config.Queue, usualQueue)
	}
	switch {
	case packet[0] < leastID:
		m.Kind = packets.Handshake
	case way == link.Up:
		s.justSent = append(s.justSent, m)
	case s.snapshot != 0:
		m.Kind = packets.Snapshot
		m.Tick = s.snapshot
		m.News = r.news
		s.snapshot = 0
	}
	if s.link.Unplugged() {
		m.Fate = packets.Lost
	}
	r.messages = append(r.messages, m)
	s.flying[s.sent] = flight{m, overdue}
	s.link.Send(r.clock(), way, link.Packet{Addr: netip.AddrPortFrom(s.addr.Addr(), s.sent), Data: packet})
}

func (r *rig) deliver(s *side, way link.Direction, receive func(packet []byte)) {
	for {
		p, ok := s.link.Receive(r.clock(), way)
		if !ok {
			return
		}
		m := s.flying[p.Addr.Port()].Message
		if m != nil && m.Fate == packets.Flying {
			m.Ends = r.Now
			m.Fate = packets.Arrived
			s.waited[way] = max(m.Ends-m.Sent-s.link.Config().RTT/2, 0)
		}
		receive(p.Data)
	}
}

// retireMessages marks as lost those that are overdue, and forgets those that no history reaches back to.
func (r *rig) retireMessages() {
	for _, s := range r.sides {
		for number, m := range s.flying {
			if r.Now > m.overdue {
				delete(s.flying, number)
				if m.Fate == packets.Flying {
					m.Fate = packets.Lost
				}
			}
		}
	}
	for len(r.messages) > 0 && r.Now-r.messages[0].Sent > overlay.Span {
		r.messages[0] = nil
		r.messages = r.messages[1:]
	}
}

// markInputs finds the packet that carries the input that the client has just finished. Packets are sealed, so it goes
// by their order: the last to leave carries the input, and an input with news is sent twice at once.
func (s *side) markInputs(tick schema.Tick) {
	last := s.justSent[len(s.justSent)-1]
	for _, m := range s.justSent {
		if m == last || m.Sent == last.Sent && s.news != "" {
			m.Kind = packets.Inputs
			m.Tick = tick
		}
	}
	last.News = s.news
	s.news = ""
}
