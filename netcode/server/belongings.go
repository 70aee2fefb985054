package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// belongings follows what the rules do to the entities that a seat owns beside its avatar, such as a bag or a score.
//
// While a change lasts, a snapshot shows it, and the client can check for itself whether that accounts for a correction.
// But an item may be given and used up between two snapshots. So on the tick on which a change is overwritten, the room
// runs Move again without it. If the owner's avatar then comes out otherwise, the change is evidence that the rules acted.
type belongings struct {
	seen    []schema.Entity // as Move or the rules last left them, in order of id
	changes []ruledChange   // that their owners may not have been shown yet, oldest first
	start   schema.State    // from which this tick's Move ran; kept only while there are changes

	// Scratch.
	spare []schema.Entity
	trial schema.State
}

// maxRuledChanges bounds the changes that a room follows at once. Beyond it the oldest is forgotten.
const maxRuledChanges = 256

// ruledChange is an entity before and after the rules changed it. Where it did not exist, its id is zero.
type ruledChange struct {
	was, is schema.Entity
	field   int // the index of the one that changed, or wholeEntity for a spawn or a removal
	id      schema.ID
	owner   schema.Seat
	tick    schema.Tick // the first whose snapshot could show it
}

// beforeMove notices what the rules have done since the last tick, as for a request.
func (b *belongings) beforeMove(sim *simulation, seats *seatTable) {
	b.look(sim, seats, sim.state.Tick+1)
	if len(b.changes) > 0 {
		b.start.CopyFrom(&sim.state)
	}
}

func (b *belongings) afterMove(sim *simulation) { b.seen = appendBelongings(b.seen[:0], sim) }

// afterRules weighs the changes that this tick has overwritten, and notices new ones.
func (b *belongings) afterRules(sim *simulation, seats *seatTable) {
	var lost []ruledChange
	b.changes = slices.DeleteFunc(b.changes, func(c ruledChange) bool {
		if !c.isNewsTo(seats.find(c.owner), sim.state.Tick) {
			return true
		}
		overwritten := c.overwrittenIn(&sim.state)
		if overwritten {
			lost = append(lost, c)
		}
		return overwritten
	})
	if len(lost) > 0 && b.moveWithout(lost, sim, seats) {
		for _, c := range lost {
			ev := &seats.find(c.owner).evidence
			if ev.moved != valueOf(sim.game.Schema.Avatar(&b.trial, c.owner)) {
				ev.ruled = max(ev.ruled, c.tick)
			}
		}
	}
	b.look(sim, seats, sim.state.Tick)
}

// look notes how the belongings differ from when they were last seen, and puts that down to the rules on a tick.
func (b *belongings) look(sim *simulation, seats *seatTable, tick schema.Tick) {
	before := schema.State{Entities: b.seen}
	now := schema.State{Entities: appendBelongings(b.spare[:0], sim)}
	b.seen, b.spare = now.Entities, before.Entities
	if now.Equal(&before) {
		return
	}
	note := func(c ruledChange) {
		if sim.avatar(c.owner) != nil && c.isNewsTo(seats.find(c.owner), tick) {
			b.changes = ring.Append(b.changes, maxRuledChanges, c)
		}
	}
	for _, is := range now.Entities {
		was := valueOf(before.Find(is.ID))
		if !was.Same(&is) {
			note(ruledChange{was: was, is: is, field: wholeEntity, id: is.ID, owner: is.Owner, tick: tick})
			continue
		}
		// Each field counts alone: a score may change on every tick, while the item beside it waits to be used.
		for field := range is.Fields {
			if was.Fields[field] != is.Fields[field] {
				note(ruledChange{was: was, is: is, field: field, id: is.ID, owner: is.Owner, tick: tick})
			}
		}
	}
	for _, was := range before.Entities {
		if now.Find(was.ID) == nil {
			note(ruledChange{was: was, field: wholeEntity, id: was.ID, owner: was.Owner, tick: tick})
		}
	}
}

func appendBelongings(list []schema.Entity, sim *simulation) []schema.Entity {
	kinds := sim.game.Schema.Kinds
	for i := range sim.state.Entities {
		e := &sim.state.Entities[i]
		if e.Owner != 0 && int(e.Kind) < len(kinds) && kinds[e.Kind].Role != schema.Avatar {
			list = append(list, *e)
		}
	}
	return list
}

// moveWithout runs this tick's Move again into b.trial, with some changes undone. It reports false if that cannot be done.
func (b *belongings) moveWithout(changes []ruledChange, sim *simulation, seats *seatTable) (ran bool) {
	stepper := sim.trialStepper()
	if stepper == nil {
		return false
	}
	b.trial.CopyFrom(&b.start)
	for _, c := range slices.Backward(changes) {
		c.undoIn(&b.trial)
	}
	for _, p := range seats.players {
		stepper.SetInput(p.id, p.inputs.applied)
	}
	// The rules never made this state, so Move need not cope with it, and the room must not fail if it does not.
	defer func() {
		if recover() != nil {
			sim.trial = nil
		}
	}()
	stepper.Run(&b.trial)
	return true
}

// isNewsTo reports whether the change could yet explain a correction of a player, who may be nil.
func (c *ruledChange) isNewsTo(p *player, now schema.Tick) bool {
	if p == nil || p.viewer == nil || now-c.tick > protocol.MaxBaselineAge {
		return false
	}
	return p.viewer.replicator.acked < c.tick && p.evidence.ruled < c.tick
}

// overwrittenIn reports whether a state no longer shows the change.
func (c *ruledChange) overwrittenIn(state *schema.State) bool {
	now := valueOf(state.Find(c.id))
	if c.field == wholeEntity {
		return now != c.is
	}
	return !now.Same(&c.is) || now.Fields[c.field] != c.is.Fields[c.field]
}

func (c *ruledChange) undoIn(state *schema.State) {
	e := state.Find(c.id)
	switch {
	case c.field != wholeEntity && c.is.Same(e):
		e.Fields[c.field] = c.was.Fields[c.field]
	case c.was.ID == 0:
		state.Remove(c.id)
	default:
		state.Put(c.was)
	}
}
