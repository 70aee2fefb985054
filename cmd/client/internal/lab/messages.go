package lab

import (
	"cmp"
	"fmt"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/physics"
)

// Kind says what a packet carries.
type Kind uint8

// The kinds.
const (
	Other Kind = iota // reliable messages or a heartbeat alone
	Inputs
	Snapshot
	Handshake
)

// Message is one packet, and what became of it.
type Message struct {
	Player Player // whose link it is on
	Way    link.Direction
	Kind   Kind
	Tick   schema.Tick // of the snapshot, or of the newest input
	Bytes  int
	News   string // what it is the first to carry, if that stands out: a key, a shot, a gate

	Sent time.Duration
	Ends time.Duration // when it arrived or, until then, when it is expected
	Fate Fate

	number  uint16        // which the link carries as the packet's port
	overdue time.Duration // when it counts as lost
}

// Fate is how a message's journey went.
type Fate uint8

// The fates.
const (
	Flying Fate = iota
	Arrived
	Lost
)

func (m *Message) String() string {
	from, to := m.Player.String(), "the server"
	if m.Way == link.Down {
		from, to = to, from
	}
	what := m.contents()
	if m.News != "" {
		what += " (" + m.News + ")"
	}
	fate := "on its way"
	switch m.Fate {
	case Arrived:
		fate = fmt.Sprintf("arrived after %d ms", (m.Ends - m.Sent).Milliseconds())
	case Lost:
		fate = "lost"
	}
	return fmt.Sprintf("%s, from %s to %s, %d bytes: %s.", what, from, to, m.Bytes, fate)
}

func (m *Message) contents() string {
	switch m.Kind {
	case Inputs:
		return fmt.Sprintf("Inputs up to tick %d", m.Tick)
	case Snapshot:
		return fmt.Sprintf("Snapshot of tick %d", m.Tick)
	case Handshake:
		return "Handshake"
	}
	return "Reliable messages or a heartbeat"
}

// inputNews returns what stands out in an input, after the one before.
func inputNews(before, in game.Input) string {
	switch {
	case in.Fire:
		return "shot"
	case in.Dash:
		return "dash"
	case in.Move == before.Move:
		return ""
	case in.Move == physics.Vec{}:
		return "keys up"
	}
	return "key"
}

// stateNews returns what stands out in a tick on the server, after the one before.
func stateNews(before, now *game.Scene, names func(schema.Seat) string) string {
	switch {
	case now.Gates.Shut(0) && !before.Gates.Shut(0):
		return "gate shut"
	case before.Gates.Shut(0) && !now.Gates.Shut(0):
		return "gate open"
	}
	for _, p := range now.Players {
		was := before.Player(p.Seat)
		if was == nil {
			continue
		}
		switch {
		case p.Health < was.Health:
			return names(p.Seat) + " is hit"
		case was.Thrust == physics.Vec{} && p.Thrust != was.Thrust:
			return names(p.Seat) + " moves"
		}
	}
	return ""
}

// leastID is the lowest first byte of a packet after the handshake.
const leastID = 128

func (r *rig) noteSnapshot(_ *netcode.Room, seat schema.Seat, view *schema.State) {
	for p, s := range r.sides {
		if r.screens[p].Last().Status.Seat == seat {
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
	m := &Message{Player: p, Way: way, Bytes: len(packet), Sent: r.now, Ends: r.now + config.RTT/2, number: s.sent}
	m.overdue = m.Ends + config.Jitter + reordering
	if config.Rate > 0 {
		m.Ends += s.waited[way]
		m.overdue += cmp.Or(config.Queue, usualQueue)
	}
	switch {
	case packet[0] < leastID:
		m.Kind = Handshake
	case way == link.Up:
		s.justSent = append(s.justSent, m)
	case s.snapshot != 0:
		m.Kind = Snapshot
		m.Tick = s.snapshot
		m.News = r.news
		s.snapshot = 0
	}
	if s.link.Unplugged() {
		m.Fate = Lost
	}
	r.messages = append(r.messages, m)
	s.flying[m.number] = m
	s.link.Send(r.start.Add(r.now), way, link.Packet{Addr: netip.AddrPortFrom(s.addr.Addr(), m.number), Data: packet})
}

func (r *rig) deliver(s *side, way link.Direction, receive func(packet []byte)) {
	for {
		p, ok := s.link.Receive(r.start.Add(r.now), way)
		if !ok {
			return
		}
		if m := s.flying[p.Addr.Port()]; m != nil && m.Fate == Flying {
			m.Ends = r.now
			m.Fate = Arrived
			s.waited[way] = max(m.Ends-m.Sent-s.link.Config().RTT/2, 0)
		}
		receive(p.Data)
	}
}

// retireMessages marks as lost those that are overdue, and forgets those that no history reaches back to.
func (r *rig) retireMessages() {
	for _, s := range r.sides {
		for number, m := range s.flying {
			if r.now > m.overdue {
				delete(s.flying, number)
				if m.Fate == Flying {
					m.Fate = Lost
				}
			}
		}
	}
	for len(r.messages) > 0 && r.now-r.messages[0].Sent > overlay.Span {
		r.messages[0] = nil
		r.messages = r.messages[1:]
	}
}
