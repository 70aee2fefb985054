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

// causeFinder weighs the evidence during one resimulation. It reads a predictor's states, and changes none of them.
type causeFinder struct {
	predictor *predictor
	schema    *schema.Schema
	in        controls
	mistaken  *schema.State // what had been predicted for the tick of the snapshot
	trial     *schema.State // scratch: see rerun
}

// firstCause looks for evidence, between the previous snapshot and this one, of why the avatar of the nth local seat
// is not as predicted. It returns noCause if it is as predicted.
func (f causeFinder) firstCause(n int, predicted, authoritative *schema.State, h *protocol.Snapshot) blame {
	who := f.predictor.seats[n]
	was, is := who.avatar(predicted), who.avatar(authoritative)
	if was == nil && is == nil || was != nil && is != nil && *was == *is {
		return blame{}
	}
	var expected, actual []schema.ID
	for t := f.predictor.base + 1; t <= authoritative.Tick; t++ {
		expected = append(expected, f.predictor.ring.At(t).islands[n]...)
	}
	for _, t := range h.Touches {
		if t.Tick > f.predictor.base {
			actual = append(actual, t.ID)
		}
	}
	contact := islandCause(f.schema, who.seat, predicted, authoritative, expected, actual)
	switch {
	case h.Ruled > f.predictor.base:
		return blame{cause: core.CauseServer}
	case h.Missed > f.predictor.base:
		return blame{cause: core.CauseInput}
	case contact.cause != noCause:
		return contact
	case withinOneUnit(was, is):
		return blame{cause: rounding}
	}
	found := f.earlierCause(who.avatar, predicted, authoritative)
	touched := slices.Concat(expected, actual)
	if found.cause == core.CauseUnexplained && f.steeredOtherwise(who.avatar, authoritative, touched) {
		return blameOn(f.schema, core.CauseContact, onlyEntity(authoritative, touched))
	}
	return found
}

// propCause is firstCause for the contested prop. Only the rules or a contact can take that off its course.
func (f causeFinder) propCause(predicted, authoritative *schema.State, h *protocol.Snapshot) blame {
	was, is := f.predictor.prop(predicted), f.predictor.prop(authoritative)
	if was == nil || is == nil || *was == *is {
		return blame{}
	}
	var expected []schema.ID
	for t := f.predictor.base + 1; t <= authoritative.Tick; t++ {
		expected = append(expected, f.predictor.ring.At(t).propIsland...)
	}
	switch {
	case h.PropRuled > f.predictor.base:
		return blame{cause: core.CauseServer}
	case h.PropTouched > f.predictor.base || len(expected) > 0:
		return f.propContact(predicted, authoritative, expected, expected) // the server does not say what touched it
	case withinOneUnit(was, is):
		return blame{cause: rounding}
	}
	return f.earlierCause(f.predictor.prop, predicted, authoritative)
}

// propContact blames a contact of the contested prop, of which there are two accounts. It names a body that touched the
// prop in only one of them, or else one that touched it and differed.
func (f causeFinder) propContact(a, b *schema.State, islandA, islandB []schema.ID) blame {
	for _, id := range slices.Concat(islandA, islandB) {
		if slices.Contains(islandA, id) != slices.Contains(islandB, id) {
			return blameOn(f.schema, core.CauseContact, cmp.Or(a.Find(id), b.Find(id)))
		}
	}
	found := islandCause(f.schema, f.predictor.seat, a, b, islandA, islandB)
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
func (f causeFinder) isCondition(e schema.Entity) bool {
	return f.schema.Kinds[e.Kind].Role < schema.Prop
}

// isOwnProp picks the props that belong to a local seat.
func (f causeFinder) isOwnProp(e schema.Entity) bool {
	kind := &f.schema.Kinds[e.Kind]
	local := e.Owner != 0 && (e.Owner == f.predictor.seat || e.Owner == f.predictor.partner)
	return local && kind.Role == schema.Prop && !kind.Contested
}

// blameUntouched returns the cause for the first suspects that account for an error, or noCause. predicted and snapshot are
// of one tick.
func (f causeFinder) blameUntouched(predicted, snapshot *schema.State, accountFor func(suspects) bool) blame {
	if accountFor(f.isCondition) {
		return blameOn(f.schema, core.CauseServer, f.soleCondition(predicted, snapshot, accountFor))
	}
	ownProps := slices.ContainsFunc(predicted.Entities, f.isOwnProp) || slices.ContainsFunc(snapshot.Entities, f.isOwnProp)
	if !ownProps || !accountFor(func(e schema.Entity) bool { return f.isCondition(e) || f.isOwnProp(e) }) {
		return blame{}
	}
	// A prop that is merely elsewhere may have been pushed there by anyone.
	for _, is := range snapshot.Entities {
		was := predicted.Find(is.ID)
		if f.isOwnProp(is) && is.Same(was) && picture.Place(f.schema, was) != picture.Place(f.schema, &is) {
			return blameOn(f.schema, core.CauseContact, &is)
		}
	}
	return blame{cause: core.CauseServer}
}

// soleCondition returns the scenery or abstract entity that accounts for an error by itself, or nil.
func (f causeFinder) soleCondition(predicted, snapshot *schema.State, accountFor func(suspects) bool) *schema.Entity {
	const mostTrials = 4 // each runs the step again, for several ticks
	trials := 0
	for i := range snapshot.Entities {
		is := &snapshot.Entities[i]
		if !f.isCondition(*is) || identical(predicted.Find(is.ID), is) || trials == mostTrials {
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
func (f causeFinder) earlierCause(body bodyOf, predicted, snapshot *schema.State) blame {
	found := f.blameUntouched(predicted, snapshot, func(swapped suspects) bool {
		for t := snapshot.Tick - 1; t >= f.predictor.base; t-- {
			trial := f.rerun(&f.predictor.ring.At(t).state, snapshot, swapped, snapshot.Tick)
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
func (f causeFinder) laterCause(body bodyOf, snapshot, old, resimulated *schema.State) blame {
	was, is := body(old), body(resimulated)
	if !f.hasMoved(was, is) {
		return blame{}
	}
	return f.blameUntouched(f.mistaken, snapshot, func(swapped suspects) bool {
		trial := f.rerun(snapshot, f.mistaken, swapped, old.Tick)
		return identical(body(trial), was)
	})
}

// A body may differ in a way that moves the player, and yet end the tick as it was predicted to: another player turns round
// against a wall, or a see-saw is struck against its stop. That too is named only if the step, run again, bears it out.

// steeredOtherwise asks whether the avatars among some touched entities, had they been steered from some tick since the
// previous snapshot as this one has them, would have left a body as the snapshot has it.
func (f causeFinder) steeredOtherwise(body bodyOf, snapshot *schema.State, touched []schema.ID) bool {
	for t := snapshot.Tick - 1; t >= f.predictor.base && len(touched) > 0; t-- {
		f.trial.CopyFrom(&f.predictor.ring.At(t).state)
		for _, id := range touched {
			was, is := f.trial.Find(id), snapshot.Find(id)
			if was.Same(is) {
				takeSteering(&f.schema.Kinds[is.Kind], was, is)
			}
		}
		if identical(body(f.runTrial(snapshot.Tick)), body(snapshot)) {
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
func (f causeFinder) touchedCause(body bodyOf, touched []schema.ID, snapshot, old, resimulated *schema.State) blame {
	if len(touched) == 0 || !f.hasMoved(body(old), body(resimulated)) {
		return blame{}
	}
	isTouched := func(e schema.Entity) bool { return slices.Contains(touched, e.ID) }
	if identical(body(f.rerun(snapshot, f.mistaken, isTouched, old.Tick)), body(old)) {
		return blameOn(f.schema, core.CauseContact, onlyEntity(snapshot, touched))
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

func (f causeFinder) hasMoved(was, is *schema.Entity) bool {
	return was != nil && is != nil && picture.Place(f.schema, was) != picture.Place(f.schema, is)
}

// rerun steps a state up to a tick, with some entities taken from another. Nothing of it is shown. The result is valid
// until the next call.
func (f causeFinder) rerun(from, other *schema.State, swapped suspects, until schema.Tick) *schema.State {
	f.trial.CopyFrom(from)
	f.trial.Entities = slices.DeleteFunc(f.trial.Entities, swapped)
	for _, e := range other.Entities {
		if swapped(e) {
			f.trial.Put(e)
		}
	}
	return f.runTrial(until)
}

func (f causeFinder) runTrial(until schema.Tick) *schema.State {
	for f.trial.Tick < until {
		f.predictor.run(f.trial, f.in.at(f.trial.Tick+1))
	}
	return f.trial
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
