package typed

import (
	"maps"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file tells recordings and checkpoints what they need in order to be read by name in another version of the game.

// Legacy gives the layout in which the game wrote files that do not describe themselves: see [schema.Legacy].
// Call it before Game.
func (d *Def[I]) Legacy(legacy *schema.Legacy) { d.legacy = legacy }

// register makes the game the one in which the program reads recordings of its title.
func (d *Def[I]) register() { migrate.Register(d.name, d.currentSchema) }

// currentSchema returns the game's schema. If that is not final yet, it compiles a copy of what has been declared so far.
func (d *Def[I]) currentSchema(rate int) *schema.Schema {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.game != nil {
		return d.game.Schema
	}
	if len(d.kinds) == 0 {
		return nil
	}
	draft := &Def[I]{name: d.name, controls: d.controls, added: d.added, requests: d.requests, events: d.events, legacy: d.legacy}
	draft.refusals = maps.Clone(d.refusals)
	for _, k := range d.kinds {
		clone := *k
		clone.Fields = slices.Clone(k.Fields)
		draft.kinds = append(draft.kinds, &clone)
	}
	return draft.compile(rate)
}

// describe adds to a compiled schema what only stored files need: ids, events, requests and the scales of controls.
func (d *Def[I]) describe(s *schema.Schema) {
	for i, k := range d.kinds {
		s.Kinds[i].IDs = schema.IDRange{First: schema.ID(k.first), Count: k.count, PerSeat: k.perSeat}
	}
	for i, n := range slices.Concat(d.controls.numbers, d.added) {
		s.Controls[i].Scale = n.step
		s.Controls[i].Ref = n.ref
		highHalf := len(s.WideControls) > 0 && s.WideControls[len(s.WideControls)-1].Low == i-1
		if n.wide != nil && !highHalf {
			s.WideControls = append(s.WideControls, schema.Wide{Low: i, Signed: n.wide.Signed, Min: n.wide.Min, Max: n.wide.Max})
		}
	}
	for _, m := range d.events {
		s.Events = append(s.Events, schema.Event{Name: m.name, Fields: m.eventFields()})
	}
	s.Requests = d.requests
	s.Legacy = d.legacy
}

// eventFields describes what encode writes.
func (r *record) eventFields() (fields []schema.EventField) {
	for _, n := range r.numbers {
		field := schema.EventField{Name: n.name, Scale: n.step}
		field.Min, field.Max = n.sentRange()
		switch {
		case n.ref:
			field.Type = schema.RefValue
		case n.wide != nil && n.wide.Max > math.MaxInt64:
			field.Type = schema.UnsignedValue
			field.Min, field.Max = n.wide.Min, int64(n.wide.Max)
		}
		fields = append(fields, field)
	}
	for _, t := range r.texts {
		fields = append(fields, schema.EventField{Name: t.name, Type: schema.BytesValue, Max: int64(t.max)})
	}
	return fields
}
