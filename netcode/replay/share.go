package replay

import (
	"io"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Private is what a shared copy of a round lacks.
type Private struct {
	Fields []string               // by name, in every kind; they read as zero
	Event  func(*core.Event) bool // if set, it reports whether an event is left out
}

// Stripper returns an edit for [Recording.Rewrite] that takes what is private out of a recording which plays in a schema.
func (p Private) Stripper(s *schema.Schema) func(*core.Record) { return p.censor(s).edit }

func (p Private) censor(s *schema.Schema) *censor {
	c := &censor{private: p.Event}
	for k := range s.Kinds {
		c.fields[k] = fieldsNamed(&s.Kinds[k], p.Fields)
	}
	return c
}

// Share is [Recording.Rewrite] for a copy that lacks only what is private, and that can still be verified.
//
// The game's Move may depend on a private field. So where a tick began with one that was not zero, the copy holds what Move
// makes of that tick without it, which is nearly always what was recorded. The tick is left without a step if the game is
// nil, is not the one in whose schema the recording plays, or no longer moves as it did. The states that are played are
// always the real ones.
func (r *Recording) Share(w io.Writer, page string, game *core.Game, private Private) error {
	c := private.censor(r.Game.Schema)
	c.migrated = r.migration != nil
	c.comparison = newComparison(r.Game.Schema, r.migration)
	if r.IsOf(game) && game.Validate() == nil && migrate.Same(r.Game.Schema, game.Schema) {
		c.today, _ = newRerun(game, r.Setup) // without it, steps are left out
	}
	return r.rewrite(w, page, withSteps, c.edit)
}

// fieldsNamed returns the indexes of a kind's fields that have one of some names. A 64-bit number's name gives both halves.
func fieldsNamed(kind *schema.Kind, names []string) (fields []int) {
	for i, f := range kind.Fields {
		if slices.Contains(names, f.Name) {
			fields = append(fields, i)
		}
	}
	for _, w := range kind.Wides {
		if slices.Contains(names, strings.TrimSuffix(kind.Fields[w.Low].Name, "_low")) {
			fields = append(fields, w.Low, w.Low+1)
		}
	}
	return fields
}

// censor takes what is private out of records.
type censor struct {
	private func(*core.Event) bool // may be nil
	fields  [schema.MaxKinds][]int

	today      *rerun // may be nil
	comparison *comparison
	migrated   bool // the copy has another schema than the file, so its steps would lack what Move makes of new fields
}

func (c *censor) edit(rec *core.Record) {
	if c.private != nil {
		rec.Events = slices.DeleteFunc(rec.Events, func(e core.Event) bool { return c.private(&e) })
	}
	rec.State.Entities = c.public(rec.State.Entities)
	if rec.Step != nil {
		rec.Step = c.publicStep(rec.State.Tick, rec.Step)
	}
}

// public returns entities without their private fields. It changes none, since records share them.
func (c *censor) public(entities []schema.Entity) []schema.Entity {
	cloned := false
	for i := range entities {
		for _, field := range c.fields[entities[i].Kind] {
			if entities[i].Fields[field] == 0 {
				continue
			}
			if !cloned {
				entities = slices.Clone(entities)
				cloned = true
			}
			entities[i].Fields[field] = 0
		}
	}
	return entities
}

// publicStep returns a step whose result follows from what is public alone, and so tells nothing more. It may return nil.
func (c *censor) publicStep(tick schema.Tick, step *core.StepRecord) *core.StepRecord {
	before := c.public(step.Before)
	if !c.migrated && sameEntities(before, step.Before) {
		return step
	}
	if c.today == nil {
		return nil
	}
	after, err := c.today.move(tick, before, step.Inputs)
	if err != nil {
		return nil
	}
	after = slices.Clone(after)
	if c.comparison.first(c.public(step.After), after) != nil && !c.stillMoves(tick, step) {
		return nil
	}
	return &core.StepRecord{Setup: step.Setup, Before: before, Inputs: step.Inputs, After: after}
}

// stillMoves reports whether today's Move makes a step as it was recorded. If not, its result must not pass for the recorded one.
func (c *censor) stillMoves(tick schema.Tick, step *core.StepRecord) bool {
	after, err := c.today.move(tick, step.Before, step.Inputs)
	return err == nil && c.comparison.first(step.After, after) == nil
}
