package client

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	maxQueuedEvents = 512
	playedMemory    = 512
	keyMemory       = 512
	// eventDrift is by how many ticks a correction may move an event that is still taken for the same.
	eventDrift = 6
)

// eventQueue lets each event through once, when the picture reaches it.
type eventQueue struct {
	queue  []queuedEvent
	played []playedEvent // the shared step's, which are both predicted and told
	keys   []uint64      // of the latest events that the server may send again
}

type queuedEvent struct {
	core.Event
	predicted bool
}

type playedEvent struct {
	tick    schema.Tick
	kind    uint8
	seat    schema.Seat
	subject schema.ID

	epoch     int  // in which it was last predicted; zero if it never was
	confirmed bool // the server has told of it
}

// predictedEvent is one from the predictor, with the run that it came of.
type predictedEvent struct {
	core.Event
	epoch int         // counts the times that the prediction was run again
	base  schema.Tick // that it was run from
}

// predict takes an event from the predictor. After a resimulation, one that was played and has not come again may have
// moved, or got another subject.
func (q *eventQueue) predict(e predictedEvent) {
	old, known := q.match(&e.Event, func(old *playedEvent) bool {
		return old.epoch < e.epoch && (old.tick > e.base || !old.confirmed && old.subject == e.Subject && e.Subject != 0)
	})
	old.epoch = e.epoch
	if !known {
		q.queue = ring.Append(q.queue, maxQueuedEvents, queuedEvent{e.Event, true})
	}
}

// repeated reports whether the server has sent an event before, and remembers that it has now.
func (q *eventQueue) repeated(e *message.Event) bool {
	if e.Key == 0 {
		return false
	}
	if slices.Contains(q.keys, e.Key) {
		return true
	}
	q.keys = ring.Append(q.keys, keyMemory, e.Key)
	return false
}

// hear takes an event from the server.
func (q *eventQueue) hear(e *message.Event) {
	if e.Shared {
		old, known := q.match(&e.Event, func(old *playedEvent) bool { return !old.confirmed })
		old.confirmed = true
		if known {
			return
		}
	}
	q.queue = ring.Append(q.queue, maxQueuedEvents, queuedEvent{e.Event, false})
}

// match returns the record of an event, and whether it was there already: just so, or as a nearby one that is loose.
func (q *eventQueue) match(e *core.Event, loose func(*playedEvent) bool) (found *playedEvent, known bool) {
	apart := func(old *playedEvent) schema.Tick { return max(old.tick-e.Tick, e.Tick-old.tick) }
	for i := range q.played {
		old := &q.played[i]
		if old.kind != e.Kind || old.seat != e.Seat {
			continue
		}
		if old.tick == e.Tick && old.subject == e.Subject {
			return old, true
		}
		similar := (old.tick == e.Tick || old.subject == e.Subject) && apart(old) <= eventDrift
		if similar && loose(old) && (found == nil || apart(old) < apart(found)) {
			found = old
		}
	}
	if found != nil {
		found.tick = e.Tick
		found.subject = e.Subject
		return found, true
	}
	q.played = ring.Append(q.played, playedMemory, playedEvent{tick: e.Tick, kind: e.Kind, seat: e.Seat, subject: e.Subject})
	return &q.played[len(q.played)-1], false
}

// appendDue takes the events up to the interpolated tick, and at once those that were predicted or are a local seat's own.
func (q *eventQueue) appendDue(events []core.Event, tick float64, status *core.Status) []core.Event {
	q.queue = slices.DeleteFunc(q.queue, func(e queuedEvent) bool {
		own := status.IsLocal(e.Seat) || status.IsLocal(e.Among.Only())
		due := float64(e.Tick) <= tick+1 || e.predicted || own
		if due {
			events = append(events, e.Event)
		}
		return due
	})
	return events
}
