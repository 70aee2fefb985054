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

// firstCause looks for evidence, between the previous snapshot and this one, of why the player's own avatar is not
// as predicted. It returns noCause if it is as predicted.
func (p *predictor) firstCause(predicted, authoritative *schema.State, h *protocol.Snapshot, in controls) core.Cause {
	was, is := p.avatar(predicted), p.avatar(authoritative)
	if was == nil && is == nil || was != nil && is != nil && *was == *is {
		return noCause
	}
	var expected, actual []schema.ID
	for t := p.base + 1; t <= authoritative.Tick; t++ {
		expected = append(expected, p.ring.At(t).island...)
	}
	for _, t := range h.Touches {
		if t.Tick > p.base {
			actual = append(actual, t.ID)
		}
	}
	contact := islandCause(p.game.Schema, predicted, authoritative, expected, actual)
	switch {
	case h.Ruled > p.base:
		return core.CauseServer
	case h.Missed > p.base:
		return core.CauseInput
	case contact != noCause:
		return contact
	case withinOneUnit(was, is):
		return rounding
	case p.ruledMeanwhile(p.avatar, authoritative, in):
		return core.CauseServer
	}
	return core.CauseUnexplained
}

// propCause is firstCause for the contested prop. Only the rules or a contact can take that off its course.
func (p *predictor) propCause(predicted, authoritative *schema.State, h *protocol.Snapshot, in controls) core.Cause {
	was, is := p.prop(predicted), p.prop(authoritative)
	if was == nil || is == nil || *was == *is {
		return noCause
	}
	touched := h.PropTouched > p.base
	for t := p.base + 1; t <= authoritative.Tick; t++ {
		touched = touched || p.ring.At(t).propTouched
	}
	switch {
	case h.PropRuled > p.base:
		return core.CauseServer
	case touched:
		return core.CauseContact
	case withinOneUnit(was, is):
		return rounding
	case p.ruledMeanwhile(p.prop, authoritative, in):
		return core.CauseServer
	}
	return core.CauseUnexplained
}

// A step also reads entities that no body touches, such as a countdown that holds everyone still. These are the
// conditions: scenery and abstract entities. The rules may change one at any time, which is named as a cause only if the
// step, run again with the other conditions, gives the other result.

// bodyOf picks from a state the body whose misprediction is to be explained. It returns nil if that is not there.
type bodyOf func(*schema.State) *schema.Entity

// ruledMeanwhile reports whether a snapshot's conditions, had they held from some tick since the previous snapshot,
// would have left a body as the snapshot has it.
func (p *predictor) ruledMeanwhile(body bodyOf, snapshot *schema.State, in controls) bool {
	for t := snapshot.Tick - 1; t >= p.base; t-- {
		trial := p.rerun(&p.ring.At(t).state, snapshot, snapshot.Tick, in)
		if identical(body(trial), body(snapshot)) {
			return true
		}
	}
	return false
}

// laterCause looks for why a resimulation from a snapshot has moved a body on a later tick. It returns CauseServer if
// the body stays as it was under the conditions that had been predicted, and otherwise noCause.
func (p *predictor) laterCause(body bodyOf, snapshot, old, resimulated *schema.State, in controls) core.Cause {
	was, is := body(old), body(resimulated)
	if was == nil || is == nil || picture.Place(p.game.Schema, was) == picture.Place(p.game.Schema, is) {
		return noCause
	}
	if identical(body(p.rerun(snapshot, &p.mistaken, old.Tick, in)), was) {
		return core.CauseServer
	}
	return noCause
}

// rerun steps the bodies of one state under the conditions of another, up to a tick. Nothing of it is shown. The result
// is valid until the next call.
func (p *predictor) rerun(bodies, conditions *schema.State, until schema.Tick, in controls) *schema.State {
	isCondition := func(e schema.Entity) bool {
		role := p.game.Schema.Kinds[e.Kind].Role
		return role == schema.Abstract || role == schema.Scenery
	}
	p.trial.CopyFrom(bodies)
	p.trial.Entities = slices.DeleteFunc(p.trial.Entities, isCondition)
	for _, e := range conditions.Entities {
		if isCondition(e) {
			p.trial.Put(e)
		}
	}
	for p.trial.Tick < until {
		p.stepper.SetInput(p.seat, in.history.at(p.trial.Tick+1))
		p.stepper.Run(&p.trial)
	}
	return &p.trial
}

func identical(a, b *schema.Entity) bool { return a != nil && b != nil && *a == *b }

// islandCause compares two accounts of one tick, and of what the avatar touched on the way to it. A contact counts
// only if something about it differed.
func islandCause(s *schema.Schema, a, b *schema.State, islandA, islandB []schema.ID) core.Cause {
	cause := noCause
	for _, id := range slices.Concat(islandA, islandB) {
		x, y := a.Find(id), b.Find(id)
		if x.Same(y) && !movesDifferently(&s.Kinds[x.Kind], x, y) {
			continue
		}
		if e := cmp.Or(x, y); e != nil && s.Kinds[e.Kind].Role == schema.Scenery {
			return core.CauseServer
		}
		cause = core.CauseContact
	}
	return cause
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
		if d := a.Fields[i] - b.Fields[i]; d < -1 || d > 1 {
			return false
		}
	}
	return true
}
