package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// losses finds what recorded steps hold and a later version of the game cannot. Both sides of a comparison lack that, so it
// would pass for agreement. Whatever does not survive the way to today's schema and back is lost.
type losses struct {
	stored     *Recording
	back       *migrate.Migration // from today's schema to the file's
	comparison *comparison        // in the file's schema
	found      []string
}

// newLosses returns those of a recording that has been adapted to a game, starting with the names that are gone.
func newLosses(r *Recording, today *core.Game) *losses {
	if r.migration == nil {
		return &losses{}
	}
	stored := r.storedGame()
	l := &losses{stored: r.AsRecorded(), back: migrate.New(today, stored)}
	l.comparison = newComparison(stored.Schema, l.back)
	for k, kind := range stored.Schema.Kinds {
		if !slices.ContainsFunc(today.Schema.Kinds, func(now schema.Kind) bool { return now.Name == kind.Name }) {
			l.found = append(l.found, fmt.Sprintf("the kind %s is gone", kind.Name))
			continue
		}
		for i, f := range kind.Fields {
			_, kept := l.back.StoredUnit(uint8(k), i)
			if !kept && f.Min != f.Max {
				l.found = append(l.found, fmt.Sprintf("the field %s.%s is gone", kind.Name, f.Name))
			}
		}
	}
	for _, c := range stored.Schema.Controls {
		if !slices.ContainsFunc(today.Schema.Controls, func(now schema.Control) bool { return now.Name == c.Name }) {
			l.found = append(l.found, fmt.Sprintf("the control %s is gone", c.Name))
		}
	}
	return l
}

// search looks through a chunk's adapted records for an entity or a value that did not fit, unless a loss is known already.
func (l *losses) search(chunk int, adapted []*core.Record) {
	if l.stored == nil || len(l.found) > 0 {
		return
	}
	for i, rec := range l.stored.load(chunk, withSteps).records {
		if rec.Step == nil || i >= len(adapted) || adapted[i].Step == nil {
			continue
		}
		returned := schema.State{Entities: adapted[i].Step.After}
		_ = l.back.State(&returned) // an entity that is left out shows as a difference
		d := l.comparison.first(rec.Step.After, returned.Entities)
		if d == nil {
			continue
		}
		loss := fmt.Sprintf("the field %s.%s can no longer hold %s", d.Kind, d.Field, d.Recorded)
		if d.Field == FieldExists {
			loss = fmt.Sprintf("the kind %s has too few ids", d.Kind)
		}
		l.found = append(l.found, loss)
		return
	}
}

// String lists the first few losses, or is empty.
func (l *losses) String() string {
	const most = 12
	if len(l.found) > most {
		return strings.Join(l.found[:most], "; ") + "; and there is more"
	}
	return strings.Join(l.found, "; ")
}
