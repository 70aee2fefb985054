package replay

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Adapt makes the recording play in another schema: that of a later version of its game. Kinds, fields and controls
// are matched by name. Values keep their worth when a scale has changed, and are held to the new range. What the
// recording lacks reads zero, and what the schema lacks is left out, of clips too. Call it before any other method.
func (r *Recording) Adapt(to *schema.Schema) {
	stored, adapted := r.storedGame(), *r.Game
	adapted.Schema = to
	r.Game, r.stored, r.adapter = &adapted, stored, nil
	if stored.Schema.Fingerprint() != to.Fingerprint() {
		r.adapter = newAdapter(stored, to)
	}
}

// storedGame returns the game in whose schema, and by whose forecasts, the chunks are written.
func (r *Recording) storedGame() *core.Game { return cmp.Or(r.stored, r.Game) }

// adapter carries rows from a recording's own schema to another. An index of -1 means that no name matches.
type adapter struct {
	stored   *core.Game
	to       *schema.Schema
	kinds    []int   // for each stored kind, the new one
	fields   [][]int // for each stored kind and new field, the stored field
	controls []int   // for each new control, the stored one
}

func newAdapter(stored *core.Game, to *schema.Schema) *adapter {
	a := &adapter{stored: stored, to: to}
	for _, old := range stored.Schema.Kinds {
		kind := slices.IndexFunc(to.Kinds, func(k schema.Kind) bool { return k.Name == old.Name })
		var fields []int
		for i := 0; kind >= 0 && i < len(to.Kinds[kind].Fields); i++ {
			name := to.Kinds[kind].Fields[i].Name
			fields = append(fields, slices.IndexFunc(old.Fields, func(f schema.Field) bool { return f.Name == name }))
		}
		a.kinds, a.fields = append(a.kinds, kind), append(a.fields, fields)
	}
	for _, c := range to.Controls {
		a.controls = append(a.controls, slices.IndexFunc(stored.Schema.Controls, func(old schema.Control) bool { return old.Name == c.Name }))
	}
	return a
}

// chunk converts one that has just been read. Its rows share states, verdicts and lists, and none may change twice.
func (a *adapter) chunk(ch *chunk) {
	states, verdicts, traces := once(a.state), once(a.verdict), once(a.trace)
	for _, rec := range ch.records {
		states(&rec.State)
		for i := range rec.Seats {
			rec.Seats[i].Input = a.input(rec.Seats[i].Input)
		}
		for i := range rec.Shots {
			traces(&rec.Shots[i].Seen)
			verdicts(rec.Shots[i].Verdict)
		}
	}
	for _, f := range ch.frames {
		f.Items = converted(f.Items, a.item)
		f.Bodies = converted(f.Bodies, func(b *core.Body) bool { return a.kind(&b.Kind) })
		states(f.Truth)
		states(f.Guess)
		states(f.Head)
		for i := range f.Shots {
			traces(&f.Shots[i].Seen)
			verdicts(f.Shots[i].Verdict)
		}
	}
}

// once returns a function that calls f for each pointer but nil, the first time that it is given.
func once[T any](f func(*T)) func(*T) {
	done := map[*T]bool{nil: true}
	return func(p *T) {
		if !done[p] {
			done[p] = true
			f(p)
		}
	}
}

// converted returns a new list, of those things that convert accepts, as it leaves them.
func converted[T any](list []T, convert func(*T) bool) []T {
	kept := slices.Clone(list)[:0]
	for _, thing := range list {
		kept = append(kept, thing)
		if last := len(kept) - 1; !convert(&kept[last]) {
			kept = kept[:last]
		}
	}
	return kept
}

// kind converts one, and reports whether the new schema has it.
func (a *adapter) kind(k *uint8) bool {
	index := a.kinds[*k]
	*k = uint8(max(index, 0))
	return index >= 0
}

func (a *adapter) state(s *schema.State) { s.Entities = converted(s.Entities, a.entity) }

func (a *adapter) entity(e *schema.Entity) bool {
	old := *e
	if !a.kind(&e.Kind) {
		return false
	}
	clear(e.Fields[:])
	for i, from := range a.fields[old.Kind] {
		if f := &a.to.Kinds[e.Kind].Fields[i]; from >= 0 {
			worth := float64(old.Fields[from]) * a.stored.Schema.Kinds[old.Kind].Fields[from].Unit()
			e.Fields[i] = int32(math.Round(unitsOf(f, worth)))
		}
	}
	return true
}

func (a *adapter) item(it *core.Item) bool {
	old := *it
	if !a.kind(&it.Kind) {
		return false
	}
	clear(it.Values[:])
	for i, from := range a.fields[old.Kind] {
		switch f := &a.to.Kinds[it.Kind].Fields[i]; {
		case from < 0:
		case f.Blend == schema.Step: // often an index, so it must be whole and in range
			it.Values[i] = math.Round(unitsOf(f, old.Values[from])) * f.Unit()
		default:
			it.Values[i] = old.Values[from]
		}
	}
	return true
}

// unitsOf returns a value in a field's units, within its range. A damaged scale may have made it no number.
func unitsOf(f *schema.Field, worth float64) float64 {
	if math.IsNaN(worth) {
		return 0
	}
	return min(max(worth/f.Unit(), float64(f.Min)), float64(f.Max))
}

func (a *adapter) input(old schema.Input) (in schema.Input) {
	for i, from := range a.controls {
		if c := &a.to.Controls[i]; from >= 0 {
			in[i] = min(max(old[from], c.Min), c.Max)
		}
	}
	return in
}

func (a *adapter) verdict(v *core.Verdict) {
	v.Input = a.input(v.Input)
	a.trace(&v.Trace)
}

func (a *adapter) trace(t *core.Trace) {
	t.Poses = converted(t.Poses, func(p *core.Pose) bool { return a.kind(&p.Kind) })
}
