package visibility

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

// HasSecrets reports whether a tick's state has anything that some seat was not sent.
func HasSecrets(s *schema.Schema, rec *core.Record) bool {
	for i := range rec.Seats {
		if rec.Seats[i].Hidden != (core.IDSet{}) {
			return true
		}
	}
	isPrivate := func(f schema.Field) bool { return f.OwnerOnly }
	for i := range rec.State.Entities {
		if slices.ContainsFunc(s.Kinds[rec.State.Entities[i].Kind].Fields, isPrivate) {
			return true
		}
	}
	return false
}

// Common is a Past for a witness without a seat, who may know only what every seat was sent.
type Common struct{ Recorded }

// Visible implements Past.
func (c Common) Visible(t schema.Tick) (visible delta.Set) {
	rec := c.At(t)
	if rec == nil || len(rec.Seats) == 0 {
		return visible
	}
	visible = Everything(&rec.State)
	for i := range rec.Seats {
		for word, hidden := range rec.Seats[i].Hidden {
			visible[word] &^= hidden
		}
	}
	return visible
}
