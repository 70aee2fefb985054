package server

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file makes sure that what a player is told for good is neither undone by a crash nor told twice.

// maxAnnouncements is how many a seat keeps while its client has not had them.
const maxAnnouncements = 32

// Commit makes this tick final: no client is sent anything more until a checkpoint holds the room as it is at the end of
// the tick, so a crash cannot undo what they then see. That takes one write to the disk, and the room plays on
// meanwhile. Call it when a round is decided, and never on every tick. Without checkpoints it does nothing.
func (r *Room) Commit() {
	if r.writer.folder != nil {
		r.writer.commits++
		r.writer.urgent = true
	}
}

// Committed reports whether the room has stopped waiting for the disk on behalf of every [Room.Commit] so far.
func (r *Room) Committed() bool { return r.writer.released == r.writer.commits }

// Announce tells one seat something for good, such as a round's result. It calls [Room.Commit], and the seat keeps
// the event until its client has it. So the player gets it exactly once, through an outage or a crash of the server,
// unless 32 later ones pile up behind it. It fails if the event is too long, or the seat is empty.
func (r *Room) Announce(to schema.Seat, e core.Event) error {
	p := r.seats.find(to)
	if p == nil {
		return fmt.Errorf("nobody is in seat %d", to)
	}
	if err := e.Validate(); err != nil {
		return err
	}
	r.Commit()
	e.Among = schema.GroupOf(to)
	e, note := r.events.emit(e, &r.sim.state)
	if p.bot {
		return nil
	}
	note.key, note.announced = eventKey(p.token, "announcement", e.ID), true
	e.Subject = 0 // whether the seat could see that will not be known later
	p.announcements = ring.Append(p.announcements, maxAnnouncements, message.Event{Event: e, Key: note.key, Announced: true})
	return nil
}

// eventKey returns a number by which a client knows an event again. It tells nobody anything of the token.
func eventKey(token tokenHash, origin ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendln(token[:], origin...))
	return binary.BigEndian.Uint64(sum[:]) | 1
}

// takeReceipt forgets an announcement that the seat's client has, and reports whether it was still kept.
func (s *seat) takeReceipt(receipt protocol.Receipt) bool {
	i := slices.IndexFunc(s.announcements, func(e message.Event) bool { return e.Key == uint64(receipt) })
	if i >= 0 {
		s.announcements = slices.Delete(s.announcements, i, i+1)
	}
	return i >= 0
}

// release lets go of what has waited for the disk: because that has it, or because it is no use waiting.
func (r *Room) release() {
	k := &r.writer
	troubled := k.troubled(r.now)
	for _, p := range r.seats.players {
		if p.viewer == nil {
			continue
		}
		if troubled && (!r.Committed() || len(p.desk().outcomes) > 0 || r.now.Sub(p.viewer.warnedAt) >= checkpointInterval) {
			r.warnUnsaved(p.viewer)
		}
		k.confirm(r.now, p, &r.courier)
	}
	if !k.waits(r.now) {
		k.released = k.commits
	}
}

// placeIsFinal reports whether a person may be sent their welcome, and all that follows it. Until a checkpoint has their
// place, a crash would take that back.
func (k *checkpointWriter) placeIsFinal(now time.Time, p *presence) bool {
	if k.landed >= p.savedBy || !k.waits(now) {
		p.savedBy = 0
	}
	return p.savedBy == 0
}

// confirm sends the outcomes that can no longer be undone, in order.
func (k *checkpointWriter) confirm(now time.Time, p *player, c *courier) {
	desk := p.desk()
	for len(desk.outcomes) > 0 && (k.safe(p, desk.outcomes[0]) || k.troubled(now)) {
		if p.isPartner() {
			m := protocol.PartnerOutcome{Seat: p.id, Outcome: desk.outcomes[0]}
			c.write(now, p.viewer, protocol.TypePartnerOutcome, m.Code)
		} else {
			c.write(now, p.viewer, protocol.TypeOutcome, desk.outcomes[0].Code)
		}
		desk.outcomes = desk.outcomes[1:]
	}
}

// safe reports whether no restore could undo an outcome. A refusal has done nothing that could be undone.
func (k *checkpointWriter) safe(p *player, o protocol.Outcome) bool {
	return o.ID < p.requests.kept || o.Refusal != "" || k.folder == nil
}

// confirmed returns the outcomes that a welcome may tell. The client asks for the rest again.
func (k *checkpointWriter) confirmed(p *player) []protocol.Outcome {
	outcomes := p.requests.outcomes
	if i := slices.IndexFunc(outcomes, func(o protocol.Outcome) bool { return !k.safe(p, o) }); i >= 0 {
		return outcomes[:i]
	}
	return outcomes
}
