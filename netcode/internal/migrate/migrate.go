// Package migrate carries what one version of a game has stored into another version's schema, by name. Recordings and
// checkpoints both use it.
package migrate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// gone stands for the index of something that has no match by name.
const gone = -1

// Migration converts values from a stored schema to the present one. Values keep their worth when a scale has changed.
// What the stored schema lacks reads zero, and what the present one lacks is left out. It is safe for concurrent use.
type Migration struct {
	from, to *schema.Schema
	folded   bool // the payloads of the stored events are from Fold
	guessed  bool // the stored events are taken to be laid out as the present ones

	kinds    []match // for each stored kind
	events   []match // for each stored event
	requests []int   // for each stored request, the present one
	controls []int   // for each present control, the stored one
	idsMoved bool
	refs     [schema.MaxID + 1]schema.ID // for each stored id, the present one or zero

	mu     sync.Mutex
	losses []string
}

// match is what has become of a stored kind or event.
type match struct {
	index  int         // in the present schema
	fields []int       // for each present field, the stored one
	wides  []wideMatch // of a kind; their fields count as gone in the list above
}

// New returns the migration between two versions of a game, of which it needs the names and the schemas.
func New(from, to *core.Game) *Migration {
	m := &Migration{from: from.Schema, to: to.Schema}
	if !describesItself(m.from) {
		m.complete(from.Name != to.Name)
	}
	m.matchKinds()
	m.matchEvents()
	m.matchIDs()
	m.requests = pair(m.from.Requests, m.to.Requests, func(name string) string { return name })
	m.controls = pair(m.to.Controls, m.from.Controls, controlName)
	for i, c := range m.from.Controls {
		if !slices.Contains(m.controls, i) {
			m.lose("the control %s is gone", c.Name)
		}
	}
	m.noteShrunk()
	return m
}

// pair returns, for each of some things, the index of the other that has its name. Things that share a name are paired in order.
func pair[T any](things, others []T, name func(T) string) []int {
	unpaired := map[string][]int{}
	for i, other := range others {
		unpaired[name(other)] = append(unpaired[name(other)], i)
	}
	indexes := make([]int, len(things))
	for i, thing := range things {
		indexes[i] = gone
		if candidates := unpaired[name(thing)]; len(candidates) > 0 {
			indexes[i] = candidates[0]
			unpaired[name(thing)] = candidates[1:]
		}
	}
	return indexes
}

func kindName(k schema.Kind) string { return k.Name }

func controlName(c schema.Control) string { return c.Name }

func (m *Migration) matchKinds() {
	for i, index := range pair(m.from.Kinds, m.to.Kinds, kindName) {
		old := &m.from.Kinds[i]
		if index == gone {
			m.kinds = append(m.kinds, match{index: gone})
			m.lose("the kind %s is gone", old.Name)
			continue
		}
		fields := pair(m.to.Kinds[index].Fields, old.Fields, func(f schema.Field) string { return f.Name })
		wides := matchWides(old, &m.to.Kinds[index])
		for j := range fields {
			if slices.ContainsFunc(wides, func(w wideMatch) bool { return w.to.holds(j) }) {
				fields[j] = gone
			}
		}
		m.kinds = append(m.kinds, match{index, fields, wides})
		for j, f := range old.Fields {
			inWide := slices.ContainsFunc(wides, func(w wideMatch) bool { return w.from.holds(j) })
			if !slices.Contains(fields, j) && !inWide && !m.isBookkeeping(f) {
				m.lose("the field %s.%s is gone", old.Name, f.Name)
			}
		}
	}
}

// isBookkeeping reports whether a stored field held nothing of the game's: it was padding, or counted a seat's spawns.
func (m *Migration) isBookkeeping(f schema.Field) bool {
	counted, isCounter := strings.CutPrefix(f.Name, counterPrefix)
	isCounted := func(k schema.Kind) bool { return k.Name == counted && k.IDs.PerSeat > 1 }
	return f.Min == f.Max || isCounter && slices.ContainsFunc(m.from.Kinds, isCounted)
}

// maxLosses is how many losses are listed.
const maxLosses = 12

func (m *Migration) lose(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.losses) > maxLosses {
		return
	}
	loss := fmt.Sprintf(format, args...)
	switch {
	case slices.Contains(m.losses, loss):
	case len(m.losses) == maxLosses:
		m.losses = append(m.losses, "and there is more")
	default:
		m.losses = append(m.losses, loss)
	}
}

// Losses says what cannot be read as it was stored, or is empty. It may grow as values are converted.
func (m *Migration) Losses() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Join(m.losses, "; ")
}

// State converts a state, which gets a new list of entities. If the present ids of a kind have no room for one of its
// entities, that is left out, and the error says so.
func (m *Migration) State(state *schema.State) (err error) {
	stored := state.Entities
	state.Entities = make([]schema.Entity, 0, len(stored))
	for i := range stored {
		old := &stored[i]
		if m.kinds[old.Kind].index == gone {
			continue
		}
		e := m.entity(old)
		if e.ID != 0 && state.Find(e.ID) == nil {
			state.Put(e)
			continue
		}
		err = fmt.Errorf("the ids of the kind %s have no room for some of its entities", m.from.Kinds[old.Kind].Name)
		m.lose("%v", err)
	}
	return err
}

func (m *Migration) entity(old *schema.Entity) schema.Entity {
	match := m.kinds[old.Kind]
	e := schema.Entity{ID: m.idOf(old.ID, old.Kind), Kind: uint8(match.index), Owner: old.Owner, Life: old.Life}
	for i, from := range match.fields {
		if from != gone {
			e.Fields[i] = m.field(e.Kind, i, float64(old.Fields[from])*m.from.Kinds[old.Kind].Fields[from].Unit())
		}
	}
	convertWides(m, &match, &old.Fields, &e.Fields)
	return e
}

// field returns a stored worth in the units and the range of a present field.
func (m *Migration) field(kind uint8, index int, worth float64) int32 {
	k := &m.to.Kinds[kind]
	f := &k.Fields[index]
	units := worth / f.Unit()
	if f.Ref || k.Carrier != 0 && k.Carrier == index {
		units = float64(m.ref(units))
	}
	if f.Blend == schema.Angle {
		turn := float64(f.Max) - float64(f.Min) + 1
		units = math.Round(units)
		units -= turn * math.Floor((units-float64(f.Min))/turn)
	}
	held, within := hold(units, int64(f.Min), int64(f.Max))
	if !within {
		m.lose(heldField, k.Name, f.Name)
	}
	return int32(held)
}

// hold returns the whole number in a range that is nearest to v, and whether v was in the range.
// A damaged scale may have made v no number.
func hold(v float64, lo, hi int64) (held int64, within bool) {
	v = math.Round(v)
	switch {
	case math.IsNaN(v):
		return 0, false
	case v <= float64(lo):
		return lo, v == float64(lo)
	case v >= float64(hi):
		return hi, v == float64(hi)
	}
	return int64(v), true
}

// unit returns the worth of one unit at a scale.
func unit(scale float64) float64 { return cmp.Or(scale, 1) }

// Input converts an input.
func (m *Migration) Input(old schema.Input) (in schema.Input) {
	for i, from := range m.controls {
		if from == gone {
			continue
		}
		c := &m.to.Controls[i]
		units := float64(old[from]) * unit(m.from.Controls[from].Scale) / unit(c.Scale)
		if c.Ref {
			units = float64(m.ref(units))
		}
		held, within := hold(units, int64(c.Min), int64(c.Max))
		if !within {
			m.lose(heldControl, c.Name)
		}
		in[i] = int32(held)
	}
	return in
}
