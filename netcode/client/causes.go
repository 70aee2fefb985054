package client

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file weighs the evidence for why a prediction was wrong.

// Causes that never leave this package.
const (
	noCause  core.Cause = 0
	rounding core.Cause = 255 // one unit, from a processor that fuses multiplications: mended, not counted
)

// blame is a cause, with the entity that its evidence points to, if there is one. The zero value has noCause.
type blame struct {
	cause   core.Cause
	culprit core.Culprit
}

// blameOn names an entity, which may be nil, for a cause.
func blameOn(s *schema.Schema, cause core.Cause, e *schema.Entity) blame {
	if e == nil {
		return blame{cause: cause}
	}
	return blame{cause, core.Culprit{Kind: s.Kinds[e.Kind].Name, Owner: e.Owner}}
}

// firstCause looks for evidence, between the previous snapshot and this one, of why the avatar of the nth local seat
// is not as predicted. It returns noCause if it is as predicted.
func (p *predictor) firstCause(n int, predicted, authoritative *schema.State, h *protocol.Snapshot, in controls) blame {
	who := p.seats[n]
	was, is := who.avatar(predicted), who.avatar(authoritative)
	if was == nil && is == nil || was != nil && is != nil && *was == *is {
		return blame{}
	}
	var expected, actual []schema.ID
	for t := p.base + 1; t <= authoritative.Tick; t++ {
		expected = append(expected, p.ring.At(t).islands[n]...)
	}
	for _, t := range h.Touches {
		if t.Tick > p.base {
			actual = append(actual, t.ID)
		}
	}
	contact := islandCause(p.game.Schema, who.seat, predicted, authoritative, expected, actual)
	switch {
	case h.Ruled > p.base:
		return blame{cause: core.CauseServer}
	case h.Missed > p.base:
		return blame{cause: core.CauseInput}
	case contact.cause != noCause:
		return contact
	case withinOneUnit(was, is):
		return blame{cause: rounding}
	}
	found := p.earlierCause(who.avatar, predicted, authoritative, in)
	touched := slices.Concat(expected, actual)
	if found.cause == core.CauseUnexplained && p.steeredOtherwise(who.avatar, authoritative, touched, in) {
		return blameOn(p.game.Schema, core.CauseContact, onlyEntity(authoritative, touched))
	}
	return found
}

// propCause is firstCause for the contested prop. Only the rules or a contact can take that off its course.
func (p *predictor) propCause(predicted, authoritative *schema.State, h *protocol.Snapshot, in controls) blame {
	was, is := p.prop(predicted), p.prop(authoritative)
	if was == nil || is == nil || *was == *is {
		return blame{}
	}
	var expected []schema.ID
	for t := p.base + 1; t <= authoritative.Tick; t++ {
		expected = append(expected, p.ring.At(t).propIsland...)
	}
	switch {
	case h.PropRuled > p.base:
		return blame{cause: core.CauseServer}
	case h.PropTouched > p.base || len(expected) > 0:
		return p.propContact(predicted, authoritative, expected, expected) // the server does not say what touched it
	case withinOneUnit(was, is):
		return blame{cause: rounding}
	}
	return p.earlierCause(p.prop, predicted, authoritative, in)
}

// propContact blames a contact of the contested prop, of which there are two accounts. It names a body that touched the
// prop in only one of them, or else one that touched it and differed.
func (p *predictor) propContact(a, b *schema.State, islandA, islandB []schema.ID) blame {
	for _, id := range slices.Concat(islandA, islandB) {
		if slices.Contains(islandA, id) != slices.Contains(islandB, id) {
			return blameOn(p.game.Schema, core.CauseContact, cmp.Or(a.Find(id), b.Find(id)))
		}
	}
	found := islandCause(p.game.Schema, p.seat, a, b, islandA, islandB)
	if found.cause != core.CauseContact {
		return blame{cause: core.CauseContact}
	}
	return found
}

// A step also reads entities that no body touches, such as a countdown that holds everyone still, or the player's own bag.
// The rules may change one at any time. That is named as a cause only if the step, run again with the other version of
// those entities, gives the other result.

// bodyOf picks from a state the body whose misprediction is to be explained. It returns nil if that is not there.
type bodyOf func(*schema.State) *schema.Entity

// suspects picks the entities that a run of the step is to take from another state.
type suspects func(schema.Entity) bool

// isCondition picks scenery and abstract entities.
func (p *predictor) isCondition(e schema.Entity) bool {
	return p.game.Schema.Kinds[e.Kind].Role < schema.Prop
}

// isOwnProp picks the props that belong to a local seat.
func (p *predictor) isOwnProp(e schema.Entity) bool {
	kind := &p.game.Schema.Kinds[e.Kind]
	local := e.Owner != 0 && (e.Owner == p.seat || e.Owner == p.partner)
	return local && kind.Role == schema.Prop && !kind.Contested
}

// blameUntouched returns the cause for the first suspects that account for an error, or noCause. predicted and snapshot are
// of one tick.
func (p *predictor) blameUntouched(predicted, snapshot *schema.State, accountFor func(suspects) bool) blame {
	if accountFor(p.isCondition) {
		return blameOn(p.game.Schema, core.CauseServer, p.soleCondition(predicted, snapshot, accountFor))
	}
	ownProps := slices.ContainsFunc(predicted.Entities, p.isOwnProp) || slices.ContainsFunc(snapshot.Entities, p.isOwnProp)
	if !ownProps || !accountFor(func(e schema.Entity) bool { return p.isCondition(e) || p.isOwnProp(e) }) {
		return blame{}
	}
	// A prop that is merely elsewhere may have been pushed there by anyone.
	for _, is := range snapshot.Entities {
		was := predicted.Find(is.ID)
		if p.isOwnProp(is) && is.Same(was) && picture.Place(p.game.Schema, was) != picture.Place(p.game.Schema, &is) {
			return blameOn(p.game.Schema, core.CauseContact, &is)
		}
	}
	return blame{cause: core.CauseServer}
}

// soleCondition returns the scenery or abstract entity that accounts for an error by itself, or nil.
func (p *predictor) soleCondition(predicted, snapshot *schema.State, accountFor func(suspects) bool) *schema.Entity {
	const mostTrials = 4 // each runs the step again, for several ticks
	trials := 0
	for i := range snapshot.Entities {
		is := &snapshot.Entities[i]
		if !p.isCondition(*is) || identical(predicted.Find(is.ID), is) || trials == mostTrials {
			continue
		}
		trials++
		if accountFor(func(e schema.Entity) bool { return e.ID == is.ID }) {
			return is
		}
	}
	return nil
}

// earlierCause asks whether a snapshot's untouched entities, had they been so from some tick since the previous snapshot,
// would have left a body as the snapshot has it.
func (p *predictor) earlierCause(body bodyOf, predicted, snapshot *schema.State, in controls) blame {
	found := p.blameUntouched(predicted, snapshot, func(swapped suspects) bool {
		for t := snapshot.Tick - 1; t >= p.base; t-- {
			trial := p.rerun(&p.ring.At(t).state, snapshot, swapped, snapshot.Tick, in)
			if identical(body(trial), body(snapshot)) {
				return true
			}
		}
		return false
	})
	return cmp.Or(found, blame{cause: core.CauseUnexplained})
}

// laterCause looks for why a resimulation from a snapshot has moved a body on a later tick. It names a cause if the body
// stays as it was with the untouched entities that had been predicted, and otherwise returns noCause.
func (p *predictor) laterCause(body bodyOf, snapshot, old, resimulated *schema.State, in controls) blame {
	was, is := body(old), body(resimulated)
	if !p.hasMoved(was, is) {
		return blame{}
	}
	return p.blameUntouched(&p.mistaken, snapshot, func(swapped suspects) bool {
		trial := p.rerun(snapshot, &p.mistaken, swapped, old.Tick, in)
		return identical(body(trial), was)
	})
}

// A body may differ in a way that moves the player, and yet end the tick as it was predicted to: another player turns round
// against a wall, or a see-saw is struck against its stop. That too is named only if the step, run again, bears it out.

// steeredOtherwise asks whether the avatars among some touched entities, had they been steered from some tick since the
// previous snapshot as this one has them, would have left a body as the snapshot has it.
func (p *predictor) steeredOtherwise(body bodyOf, snapshot *schema.State, touched []schema.ID, in controls) bool {
	for t := snapshot.Tick - 1; t >= p.base && len(touched) > 0; t-- {
		p.trial.CopyFrom(&p.ring.At(t).state)
		for _, id := range touched {
			was, is := p.trial.Find(id), snapshot.Find(id)
			if was.Same(is) {
				takeSteering(&p.game.Schema.Kinds[is.Kind], was, is)
			}
		}
		if identical(body(p.runTrial(snapshot.Tick, in)), body(snapshot)) {
			return true
		}
	}
	return false
}

// takeSteering copies those fields of an avatar that movesDifferently ignores.
func takeSteering(kind *schema.Kind, to, from *schema.Entity) {
	for i := range kind.Fields {
		if kind.Role == schema.Avatar && kind.Fields[i].Blend != schema.Linear {
			to.Fields[i] = from.Fields[i]
		}
	}
}

// touchedCause is laterCause for the entities that a body has touched since the snapshot.
func (p *predictor) touchedCause(body bodyOf, touched []schema.ID, snapshot, old, resimulated *schema.State, in controls) blame {
	if len(touched) == 0 || !p.hasMoved(body(old), body(resimulated)) {
		return blame{}
	}
	isTouched := func(e schema.Entity) bool { return slices.Contains(touched, e.ID) }
	if identical(body(p.rerun(snapshot, &p.mistaken, isTouched, old.Tick, in)), body(old)) {
		return blameOn(p.game.Schema, core.CauseContact, onlyEntity(snapshot, touched))
	}
	return blame{}
}

// onlyEntity returns the entity that a list names, however often. It returns nil if the list has none, or several.
func onlyEntity(state *schema.State, ids []schema.ID) *schema.Entity {
	if len(ids) == 0 || slices.Min(ids) != slices.Max(ids) {
		return nil
	}
	return state.Find(ids[0])
}

func (p *predictor) hasMoved(was, is *schema.Entity) bool {
	return was != nil && is != nil && picture.Place(p.game.Schema, was) != picture.Place(p.game.Schema, is)
}

// rerun steps a state up to a tick, with some entities taken from another. Nothing of it is shown. The result is valid
// until the next call.
func (p *predictor) rerun(from, other *schema.State, swapped suspects, until schema.Tick, in controls) *schema.State {
	p.trial.CopyFrom(from)
	p.trial.Entities = slices.DeleteFunc(p.trial.Entities, swapped)
	for _, e := range other.Entities {
		if swapped(e) {
			p.trial.Put(e)
		}
	}
	return p.runTrial(until, in)
}

func (p *predictor) runTrial(until schema.Tick, in controls) *schema.State {
	for p.trial.Tick < until {
		p.run(&p.trial, in.at(p.trial.Tick+1))
	}
	return &p.trial
}

func identical(a, b *schema.Entity) bool { return a != nil && b != nil && *a == *b }

// islandCause compares two accounts of one tick, and of what the avatar touched on the way to it. A contact counts
// only if something about it differed. Another player's joint counts as a contact, as their body does. Of the bodies that
// differed, the culprit is the nearest other player, or else the nearest of any kind.
func islandCause(s *schema.Schema, seat schema.Seat, a, b *schema.State, islandA, islandB []schema.ID) blame {
	var contact, abstract blame
	for _, id := range slices.Concat(islandA, islandB) {
		x, y := a.Find(id), b.Find(id)
		if x.Same(y) && !movesDifferently(&s.Kinds[x.Kind], x, y) {
			continue
		}
		e := cmp.Or(x, y)
		if e == nil {
			contact.cause = core.CauseContact
			continue
		}
		kind := &s.Kinds[e.Kind]
		anothers := e.Owner != 0 && e.Owner != seat
		namesAnother := contact.culprit.Owner != 0 && contact.culprit.Owner != seat
		switch {
		case kind.Role == schema.Scenery:
			return blameOn(s, core.CauseServer, e)
		case kind.Role == schema.Abstract && (!kind.Joint || !anothers):
			abstract = cmp.Or(abstract, blameOn(s, core.CauseServer, e))
		case contact.culprit == core.Culprit{} || kind.Role == schema.Avatar && anothers && !namesAnother:
			contact = blameOn(s, core.CauseContact, e)
		}
	}
	return cmp.Or(contact, abstract) // a score may differ on every tick, so a body that differs comes first
}

// movesDifferently ignores an avatar's aim and counters, which differ all the time without pushing anyone.
func movesDifferently(kind *schema.Kind, x, y *schema.Entity) bool {
	for i := range kind.Fields {
		if x.Fields[i] != y.Fields[i] && (kind.Role != schema.Avatar || kind.Fields[i].Blend == schema.Linear) {
			return true
		}
	}
	return false
}

func withinOneUnit(a, b *schema.Entity) bool {
	if !a.Same(b) {
		return false
	}
	for i := range a.Fields {
		d := a.Fields[i] - b.Fields[i]
		if d < -1 || d > 1 {
			return false
		}
	}
	return true
}
