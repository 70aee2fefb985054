package dispute

import (
	"encoding/binary"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file turns a mark into a dispute.

// markOf returns the request that marks a tick.
func markOf(tick schema.Tick) core.Request {
	return core.Request{Kind: RequestKind, Data: string(binary.AppendVarint(nil, int64(tick)))}
}

// Mark answers a request of [RequestKind].
func (s *Server) Mark(seat schema.Seat, request core.Request) (refusal string) {
	now := s.room.CurrentTick()
	pressed, _ := binary.Varint([]byte(request.Data)) // anything else reads as zero, which is too late
	switch {
	case s.past.last == 0:
		return RefusedNoPlay
	case pressed <= 0 || schema.Tick(pressed) < now-s.config.ticks(lateness):
		return RefusedLate
	case now < s.seats[seat].nextMark:
		return RefusedTooSoon
	}
	tick := min(schema.Tick(pressed), s.past.last) // in a pause or a break, a mark is about the last seconds of play
	shot := s.shots.choose(seat, tick, &s.config)
	if shot != nil && s.isDisputed(shot) || shot == nil && s.isMarked(seat, tick) {
		return ""
	}
	refusal = s.limitOn(seat)
	if refusal != "" {
		return refusal
	}
	c := s.newCase(seat, tick, shot)
	s.cases = append(s.cases, c)
	s.seats[seat].nextMark = now + s.config.ticks(markPause)
	s.changed = true
	if !s.running {
		s.closeCases()
	} else if s.round.Paused {
		s.cut(c)
	}
	s.room.Log().Info("disputed", "seat", seat, "dispute", c.ID, "shot", c.shot.id)
	if s.Opened != nil {
		s.Opened()
	}
	return ""
}

// isDisputed reports whether a shot has a dispute with the same two players, and saying so would give nothing away.
func (s *Server) isDisputed(shot *heardShot) bool {
	return slices.ContainsFunc(s.cases, func(c *openCase) bool {
		same := c.shot == shot.name && c.sides[1].seat == shot.target
		return same && (c.marker == shot.seat || shot.known.Has(c.marker))
	})
}

// isMarked reports whether a seat has a dispute of a tick already.
func (s *Server) isMarked(seat schema.Seat, tick schema.Tick) bool {
	return slices.ContainsFunc(s.cases, func(c *openCase) bool { return c.marker == seat && c.tick == tick })
}

// limitOn returns the limit that keeps a seat from a new dispute, if any.
func (s *Server) limitOn(seat schema.Seat) (refusal string) {
	all, own, waiting := 0, 0, 0
	for _, c := range s.cases {
		if !c.Ready {
			waiting++
		}
		if s.round.Endless && c.Ready || c.Round != s.round.Number {
			continue
		}
		all++
		if c.marker == seat {
			own++
		}
	}
	switch {
	case own >= maxPerSeat:
		return RefusedSeatLimit
	case all >= maxPerRoom || waiting >= 2*maxPerRoom:
		return RefusedRoomLimit
	}
	return ""
}

// newCase returns the dispute of a seat's mark. The shot may be nil, and the dispute is then of that seat's screen alone.
func (s *Server) newCase(marker schema.Seat, tick schema.Tick, shot *heardShot) *openCase {
	member, _ := s.room.Member(marker)
	id := uint64(s.room.CurrentTick())*uint64(schema.MaxSeat+1) + uint64(marker) // which a restored room does not use again
	c := &openCase{Entry: Entry{ID: id, By: member.Name, Round: s.round.Number, tick: tick}, marker: marker}
	if shot == nil {
		c.sides[0] = side{seat: marker, name: member.Name, wanted: true, informed: true}
	} else {
		tick = shot.judged
		c.shot = shot.name
		c.sides[0] = s.sideOf(shot.name.shooter, shot)
		c.sides[1] = s.sideOf(shot.target, shot)
	}
	c.from = max(tick-s.config.ticks(lead), 0)
	c.to = tick + s.config.ticks(aftermath)
	return c
}

// sideOf returns a seat's part in the dispute of a shot.
func (s *Server) sideOf(seat schema.Seat, shot *heardShot) side {
	i := slices.IndexFunc(shot.players, func(p core.Player) bool { return p.Seat == seat })
	if i < 0 {
		return side{seat: seat}
	}
	return side{
		seat:     seat,
		name:     shot.players[i].Name,
		wanted:   !shot.players[i].Bot && s.seats[seat].vacated < shot.judged,
		informed: s.shots.knows(seat, shot.seat, shot.name),
	}
}
