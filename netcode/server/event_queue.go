package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/schema"
)

// eventQueue holds a room's events until the end of the tick.
type eventQueue struct {
	events []core.Event
	notes  []eventNote // one for each of events
	last   uint64      // id
	// newcomers are entities that the last tick did not have, as they were before and after Move, the latest last.
	newcomers []schema.Entity
}

type eventNote struct {
	shared    bool   // Move emitted it
	key       uint64 // see message.Event
	announced bool
	// Who hears of an event goes by who sees its subject, and no state on record has one that came and went within a tick.
	subject schema.Entity // its id is zero if it was not in the state
}

// emit queues an event of the rules. It returns that with its id and tick, and its note, which is valid until the next call.
func (q *eventQueue) emit(e core.Event, state *schema.State) (core.Event, *eventNote) {
	q.add(e, state.Tick, eventNote{subject: valueOf(state.Find(e.Subject))})
	last := len(q.events) - 1
	return q.events[last], &q.notes[last]
}

func (q *eventQueue) add(e core.Event, tick schema.Tick, note eventNote) {
	q.last++
	e.ID, e.Tick = q.last, tick
	q.events, q.notes = append(q.events, e), append(q.notes, note)
}

// message returns a queued event as it is sent.
func (q *eventQueue) message(i int) message.Event {
	note := &q.notes[i]
	return message.Event{Event: q.events[i], Shared: note.shared, Key: note.key, Announced: note.announced}
}

// takeFromStep queues what Move has just emitted.
func (q *eventQueue) takeFromStep(sim *simulation) {
	events, subjects := sim.stepper.Events()
	for i, e := range events {
		q.add(e, sim.state.Tick, eventNote{shared: true, subject: subjects[i]})
	}
	q.noteNewcomers(sim)
}

func (q *eventQueue) noteNewcomers(sim *simulation) {
	old := sim.history.at(sim.history.newest).Entities
	for i := range sim.state.Entities {
		e := &sim.state.Entities[i]
		for len(old) > 0 && old[0].ID < e.ID {
			old = old[1:]
		}
		if len(old) == 0 || old[0].ID != e.ID {
			q.newcomers = append(q.newcomers, *e)
		}
	}
}

// fleeting reports whether neither this tick nor the last has the subject of an event, and returns what is known of it
// then, or nil.
func (q *eventQueue) fleeting(i int, sim *simulation) (subject *schema.Entity, is bool) {
	id := q.events[i].Subject
	if id == 0 || sim.state.Find(id) != nil || sim.history.at(sim.state.Tick-1).Find(id) != nil {
		return nil, false
	}
	subject = &q.notes[i].subject
	if subject.ID != 0 {
		return subject, true
	}
	for j, e := range slices.Backward(q.newcomers) {
		if e.ID == id {
			return &q.newcomers[j], true
		}
	}
	return nil, true
}

func (q *eventQueue) clear() {
	q.events = q.events[:0]
	q.notes = q.notes[:0]
	q.newcomers = q.newcomers[:0]
}
