package netcode

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	rosterInterval = 2 * time.Second // keeps pings fresh; a change is sent at once
	healthEvery    = 6               // ticks
)

// sight is the set of entities that a seat could see on one tick. With the room's history it rebuilds any view that
// was sent, so no seat needs copies of its own.
type sight struct {
	tick schema.Tick
	ids  delta.Set
	sent bool // as a snapshot
}

func (s *sight) has(id schema.ID) bool { return s.ids.Has(id) }

// sightAt returns what the seat saw on a tick: nothing, if that is not on record.
func (s *seat) sightAt(t schema.Tick) *sight {
	if t > 0 && s.sights[int(t)%len(s.sights)].tick == t {
		return &s.sights[int(t)%len(s.sights)]
	}
	return &sight{}
}

// look asks the rules what a seat sees on this tick.
func (r *Room) look(s *seat) {
	seen := &s.sights[int(r.state.Tick)%len(s.sights)]
	*seen = sight{tick: r.state.Tick}
	for i := range r.state.Entities {
		if e := &r.state.Entities[i]; e.Owner == s.id || r.rules.Sees(s.id, e) {
			seen.ids.Add(e.ID)
		}
	}
}

// filter makes view the state of a recorded tick as a seat may know it.
func (r *Room) filter(view *schema.State, s *seat, t schema.Tick) {
	seen := s.sightAt(t)
	view.Tick, view.Entities = t, view.Entities[:0]
	for _, e := range r.history.at(t).Entities {
		if !seen.has(e.ID) {
			continue
		}
		fields := r.game.Schema.Kinds[e.Kind].Fields
		clear(e.Fields[len(fields):])
		for i := 0; e.Owner != s.id && i < len(fields); i++ {
			if fields[i].OwnerOnly {
				e.Fields[i] = 0
			}
		}
		view.Entities = append(view.Entities, e)
	}
}

// AppendView appends what a seat could see after the last complete tick, as a client in that seat would be sent it.
func (r *Room) AppendView(items []Item, id schema.Seat) []Item {
	s, t := r.seat(id), r.state.Tick
	if s == nil {
		return items
	}
	if r.history.at(t).Tick != t {
		t--
	}
	r.filter(&r.scratch.view, s, t)
	return AppendItems(items, r.game.Schema, &r.scratch.view, &r.scratch.view, 0)
}

// tell sends a seat the events and verdicts of this tick that it may know of.
func (r *Room) tell(s *seat) {
	if s.bot {
		return
	}
	for i := range r.repeats {
		r.tellEvent(s, &r.repeats[i], r.repeats[i].Tick)
	}
	for i := range r.events {
		r.tellEvent(s, &r.events[i], r.state.Tick)
	}
	for _, v := range r.verdicts {
		r.tellVerdict(s, v)
	}
}

// tellEvent goes by what a seat saw on a tick.
func (r *Room) tellEvent(s *seat, e *Event, tick schema.Tick) {
	// A subject that the event has removed counts as seen if it was seen just before.
	seen := e.Subject == 0 || s.sightAt(tick).has(e.Subject) ||
		s.sightAt(tick-1).has(e.Subject) && r.history.at(tick).Find(e.Subject) == nil
	if seen && (e.To == 0 || e.To == s.id) {
		r.write(s, protocol.TypeEvent, e.code)
	}
}

// write queues a reliable message for a seat, if it is connected.
func (r *Room) write(s *seat, t protocol.Type, code func(*wire.Coder)) {
	if s.peer != nil {
		r.scratch.aux = protocol.Encode(r.scratch.aux, t, code)
		s.peer.conn.Write(r.now, r.scratch.aux)
	}
}

// broadcast sends each connection what has come of the ticks after before.
func (r *Room) broadcast(before schema.Tick) {
	passed := func(every schema.Tick) bool { return r.state.Tick/every > before/every }
	every := r.config.snapshotEvery()
	snapshots, health := passed(every), passed(every*((healthEvery+every-1)/every))
	var players roster
	if !r.now.Before(r.rosterDue) {
		players, r.rosterDue = r.Players(), r.now.Add(rosterInterval)
	}
	for _, s := range r.seats {
		if s.peer == nil {
			continue
		}
		if players != nil {
			r.write(s, protocol.TypeRoster, players.code)
		}
		var datagram []byte
		switch {
		case !snapshots:
		case !s.peer.reliable:
			datagram = r.snapshot(s, health)
		case !s.peer.conn.Congested(): // a snapshot that would wait is superseded before it leaves
			s.peer.conn.Write(r.now, r.snapshot(s, health))
		}
		r.sendPieces(s)
		s.peer.conn.Flush(r.now, datagram)
	}
	if health {
		r.health = protocol.Health{}
	}
}

// snapshot encodes a seat's view against the newest one that its client has acknowledged.
func (r *Room) snapshot(s *seat, withHealth bool) []byte {
	x, p, tick := &r.scratch, s.peer, r.state.Tick
	header := protocol.Snapshot{Tick: tick, Input: s.inputs.newest, Arrival: s.inputs.arrival, HasHealth: withHealth, Health: r.health}
	header.Health.Inputs, header.Health.Missed = s.inputs.ticks, s.inputs.misses
	view := delta.View{State: r.history.at(tick), Seen: &s.sightAt(tick).ids}
	encode := func(baseline schema.Tick) bool {
		base := delta.View{State: &x.nothing, Seen: view.Seen}
		if baseline != 0 {
			base = delta.View{State: r.history.at(baseline), Seen: &s.sightAt(baseline).ids}
		}
		header.Baseline, header.Touches = baseline, x.touches[:0]
		s.testify(&header, s.sightAt(tick))
		x.touches = header.Touches
		x.message = protocol.Encode(x.message, protocol.TypeSnapshot, func(c *wire.Coder) {
			header.Code(c, tick)
			x.deltas.Write(c, s.id, base, view)
		})
		return len(x.message) <= transport.MaxDatagram
	}
	if (p.acked == 0 || tick-p.acked > protocol.MaxBaselineAge || !encode(p.acked)) && !encode(0) {
		panic(fmt.Sprintf("netcode: a full snapshot of %d entities takes %d bytes, and a packet holds %d",
			len(view.State.Entities), len(x.message), transport.MaxDatagram))
	}
	s.inputs.arrival, s.sightAt(tick).sent = protocol.Arrival{}, true
	if p.first == 0 {
		p.first = tick
	}
	if hook := r.config.Hooks.Sent; hook != nil {
		r.filter(&x.view, s, tick)
		hook(r, s.id, &x.view)
	}
	return x.message
}

// evidence is what the server knows about why a client's prediction of its own avatar may have been wrong.
type evidence struct {
	missed  schema.Tick      // its input was last lacking
	ruled   schema.Tick      // something other than the shared step last changed its avatar
	touches []protocol.Touch // the latest last

	moved  *schema.Entity // its avatar after this tick's Move, or nil
	buffer schema.Entity
}

func (ev *evidence) noteRuling(tick schema.Tick, before, after *schema.Entity) {
	if (before == nil) != (after == nil) || before != nil && *before != *after {
		ev.ruled = tick
	}
}

func (r *Room) noteMove(s *seat) {
	avatar := r.game.Schema.Avatar(&r.state, s.id)
	s.moved = nil
	if avatar == nil || s.bot {
		return
	}
	s.buffer, s.moved = *avatar, &s.buffer
	r.scratch.island = r.step.appendIsland(r.scratch.island[:0], r.game, avatar.ID)
	for _, id := range slices.Backward(r.scratch.island) { // the nearest last
		s.touches = slices.DeleteFunc(s.touches, func(t protocol.Touch) bool { return t.ID == id })
		s.touches = append(s.touches, protocol.Touch{ID: id, Tick: r.state.Tick})
	}
	if extra := len(s.touches) - protocol.MaxTouches; extra > 0 {
		// The first that is kept stands, nameless, for those that are not.
		s.touches = slices.Delete(s.touches, 0, extra)
		s.touches[0].ID = 0
	}
}

// testify adds to a snapshot the evidence since its baseline.
func (ev *evidence) testify(h *protocol.Snapshot, seen *sight) {
	since := max(h.Baseline, h.Tick-2*protocol.MaxBaselineAge)
	h.Missed = 0
	if ev.missed > since {
		h.Missed = ev.missed
	}
	h.Ruled = 0
	if ev.ruled > since {
		h.Ruled = ev.ruled
	}
	for _, t := range ev.touches {
		if !seen.has(t.ID) {
			t.ID = 0
		}
		if t.Tick > since {
			h.Touches = append(h.Touches, t)
		}
	}
}
