// Package partial is what both ends do with a view that is not sent whole, because it outgrows a packet or the budget.
//
// Each entity in such a view is either current or deferred. The current ones are exact, and sent as a delta like a whole
// view. Of the deferred ones a snapshot has only the ids, and updates for as many as fit:
//
//	header | delta of the current entities | the deferred ids, against those of the baseline | updates
//
// A client draws a deferred entity from its latest update. The server runs the same code on the snapshots that the
// client took, and so can judge a shot on the very picture that was drawn.
package partial

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Snapshot is what one snapshot says, whole or partial.
type Snapshot struct {
	Current  schema.State
	Deferred delta.Set
	Updates  []delta.Update
}

// Read reads what follows the delta, given the deferred ids of the baseline. Current must have been read.
func (s *Snapshot) Read(c *wire.Coder, codec delta.Codec, base *delta.Set) {
	s.Deferred.Code(c, base)
	for i := range s.Current.Entities {
		c.Require(!s.Deferred.Has(s.Current.Entities[i].ID))
	}
	s.Updates = s.Updates[:0]
	for left := s.Deferred; c.Flag(false); {
		u := delta.Update{Tick: s.Current.Tick}
		codec.Update(c, &u)
		if !c.Require(left.Has(u.Entity.ID)) {
			return
		}
		left.Remove(u.Entity.ID)
		s.Updates = append(s.Updates, u)
	}
}

// Write writes what Read reads.
func (s *Snapshot) Write(c *wire.Coder, codec delta.Codec, base *delta.Set) {
	s.Deferred.Code(c, base)
	for i := range s.Updates {
		c.Flag(true)
		codec.Update(c, &s.Updates[i])
	}
	c.Flag(false)
}

// Told makes state all that the snapshot says exactly: its current entities, and those that it updates.
func (s *Snapshot) Told(state *schema.State) {
	state.CopyFrom(&s.Current)
	for i := range s.Updates {
		state.Put(s.Updates[i].Entity)
	}
}

// Table holds the latest that is known of each entity.
type Table struct {
	known   delta.Set
	updates [schema.MaxID + 1]delta.Update
}

// Take adds a snapshot, which must be later than the last. It forgets what has gone from the view.
func (t *Table) Take(s *Snapshot) {
	t.known.Keep(&s.Deferred)
	for i := range s.Current.Entities {
		e := &s.Current.Entities[i]
		t.known.Add(e.ID)
		u := &t.updates[e.ID]
		u.Entity = *e
		u.Tick = s.Current.Tick
		u.Slope = [3]int32{}
	}
	for i := range s.Updates {
		u := &s.Updates[i]
		t.known.Add(u.Entity.ID)
		t.updates[u.Entity.ID] = *u
	}
}

// Merge makes view a state with its deferred entities as they are reckoned to be on its tick. One of which nothing is
// known yet is as the state has it: missing from a client's, and in the server's where it really is, so that cover stops
// a shot whether or not it has been sent. view must not be state.
func (t *Table) Merge(view *schema.State, s *schema.Schema, state *schema.State, deferred *delta.Set) {
	reckoned := *deferred
	reckoned.Keep(&t.known)
	merged := reckoned
	for i := range state.Entities {
		merged.Add(state.Entities[i].ID)
	}
	view.Tick = state.Tick
	view.Entities = view.Entities[:0]
	delta.Reserve(view, merged.Len())

	rest := state.Entities
	for id := range reckoned.All() {
		for ; len(rest) > 0 && rest[0].ID <= id; rest = rest[1:] {
			if rest[0].ID < id {
				view.Entities = append(view.Entities, rest[0])
			}
		}
		view.Entities = append(view.Entities, t.updates[id].At(s, state.Tick))
	}
	view.Entities = append(view.Entities, rest...)
}

// Latest returns what is known of an entity, or nil.
func (t *Table) Latest(id schema.ID) *delta.Update {
	if !t.known.Has(id) {
		return nil
	}
	return &t.updates[id]
}

// AppendAhead appends the predicted timeline with the deferred entities as the interpolated one has them, since
// nobody predicts those.
func AppendAhead(items, ahead, past []core.Item, deferred *delta.Set) []core.Item {
	appendBefore := func(end schema.ID) {
		for ; len(ahead) > 0 && ahead[0].ID < end; ahead = ahead[1:] {
			if !deferred.Has(ahead[0].ID) {
				items = append(items, ahead[0])
			}
		}
	}
	for i := range past {
		if deferred.Has(past[i].ID) {
			appendBefore(past[i].ID)
			items = append(items, past[i])
		}
	}
	appendBefore(schema.MaxID + 1)
	return items
}
