// Package picture turns states, which are integers on whole ticks, into items, which are what is drawn and aimed at.
package picture

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Moment is a time between two states, or a little beyond the later one.
type Moment struct {
	From, To *schema.State
	Fraction float64
	// Eager takes stepped values from the later state, so that an input shows before its tick is complete.
	Eager bool
}

// At returns the moment of one state.
func At(s *schema.State) Moment { return Moment{From: s, To: s} }

// AppendItems appends the world at the moment. An entity that is not in both states, in one life, is not blended.
func (m Moment) AppendItems(items []core.Item, s *schema.Schema) []core.Item {
	lead, other, t := m.From, m.To, m.Fraction
	if m.Eager || t >= 1 {
		lead, other, t = other, lead, 1-t
	}
	j := 0
	for i := range lead.Entities {
		e := &lead.Entities[i]
		for j < len(other.Entities) && other.Entities[j].ID < e.ID {
			j++
		}
		toward := e
		if j < len(other.Entities) && e.Same(&other.Entities[j]) {
			toward = &other.Entities[j]
		}
		items = append(items, core.Item{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life})
		values := &items[len(items)-1].Values
		fields := s.Kinds[e.Kind].Fields
		for k := range fields {
			unit := fields[k].Unit()
			values[k] = float64(e.Fields[k]) * unit
			if toward.Fields[k] != e.Fields[k] {
				values[k] += t * fields[k].Difference(values[k], float64(toward.Fields[k])*unit)
			}
		}
	}
	return items
}

// KeepOutOfWalls has a model do that to a picture, if it can.
func KeepOutOfWalls(model core.Model, items []core.Item) {
	walled, ok := model.(core.Walled)
	if ok {
		walled.KeepOutOfWalls(items)
	}
}

// Place returns where an entity is, if its kind has a place.
func Place(s *schema.Schema, e *schema.Entity) core.Point {
	fields := s.Kinds[e.Kind].Fields
	return core.Point{X: float64(e.Fields[0]) * fields[0].Unit(), Y: float64(e.Fields[1]) * fields[1].Unit()}
}

// Body returns the entity that a pose is of, or nil if the state does not have it in the same life.
func Body(state *schema.State, p *core.Pose) *schema.Entity {
	if e := state.Find(p.ID); e.Same(&schema.Entity{ID: p.ID, Kind: p.Kind, Owner: p.Owner, Life: p.Life}) {
		return e
	}
	return nil
}

// Seek drops from a list in id order all that comes before it, and returns the same entity in the same life, or nil.
func Seek(list *[]core.Item, it *core.Item) *core.Item {
	for len(*list) > 0 && (*list)[0].ID < it.ID {
		*list = (*list)[1:]
	}
	if len(*list) > 0 && (*list)[0].Same(it) {
		return &(*list)[0]
	}
	return nil
}

// Clone returns a copy of a state that shares nothing with it.
func Clone(s *schema.State) *schema.State {
	return &schema.State{Tick: s.Tick, Entities: slices.Clone(s.Entities)}
}

// Item returns one entity at the moment, and reports whether it is there.
func (m Moment) Item(s *schema.Schema, id schema.ID) (it core.Item, there bool) {
	var entities [2][1]schema.Entity
	var states [2]schema.State
	for i, state := range [...]*schema.State{m.From, m.To} {
		if e := state.Find(id); e != nil {
			entities[i][0] = *e
			states[i].Entities = entities[i][:]
		}
	}
	var buf [1]core.Item
	m.From, m.To = &states[0], &states[1]
	there = len(m.AppendItems(buf[:0], s)) > 0
	return buf[0], there
}
