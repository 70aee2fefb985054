package migrate

import (
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file names the ranges that have shrunk, so that a reader can tell of them before it has met a value that does not fit.

// The losses of values that are out of range.
const (
	heldField      = "the field %s.%s is held to its new range"
	heldEventField = "the field %s of the event %s is held to its new range"
	heldControl    = "the control %s is held to its new range"
)

func (m *Migration) noteShrunk() {
	for i, match := range m.kinds {
		if match.index != gone {
			m.noteShrunkFields(&m.from.Kinds[i], &match)
			m.noteFewerIDs(uint8(i))
		}
	}
	for i, match := range m.events {
		if match.index != gone {
			m.noteShrunkEvent(&m.from.Events[i], &match)
		}
	}
	for i, from := range m.controls {
		if from == gone {
			continue
		}
		old, now := &m.from.Controls[from], &m.to.Controls[i]
		if !now.Ref && !(span{int64(old.Min), int64(old.Max), old.Scale}).fits(span{int64(now.Min), int64(now.Max), now.Scale}) {
			m.lose(heldControl, now.Name)
		}
	}
}

// span is a range of whole units at a scale.
type span struct {
	min, max int64
	scale    float64
}

func spanOf(f *schema.Field) span { return span{int64(f.Min), int64(f.Max), f.Scale} }

// fits reports whether another span has a place for every worth in this one.
func (s span) fits(other span) bool {
	_, least := hold(float64(s.min)*unit(s.scale)/unit(other.scale), other.min, other.max)
	_, most := hold(float64(s.max)*unit(s.scale)/unit(other.scale), other.min, other.max)
	return least && most
}

func (m *Migration) noteShrunkFields(old *schema.Kind, match *match) {
	kind := &m.to.Kinds[match.index]
	for i, from := range match.fields {
		f := &kind.Fields[i]
		if from == gone || f.Ref || f.Blend == schema.Angle || m.isBookkeeping(old.Fields[from]) {
			continue
		}
		if !spanOf(&old.Fields[from]).fits(spanOf(f)) {
			m.lose(heldField, kind.Name, f.Name)
		}
	}
	for _, w := range match.wides {
		_, least := w.convert(uint64(w.from.Min))
		_, most := w.convert(w.from.Max)
		if !least || !most {
			m.lose(heldField, kind.Name, w.to.name)
		}
	}
}

func (m *Migration) noteFewerIDs(kind uint8) {
	old := &m.from.Kinds[kind]
	for id := schema.ID(1); id <= schema.MaxID; id++ {
		if old.IDs.Has(id) && m.idOf(id, kind) == 0 {
			m.lose("the kind %s has fewer ids, so entities that do not fit are left out", old.Name)
			return
		}
	}
}

// isUnbounded reports whether a number was declared without a range, and so has every whole worth that an int32 can count.
func isUnbounded(f schema.EventField) bool {
	return f.Min == -f.Max && f.Max <= math.MaxInt32 && float64(math.MaxInt32-f.Max)*unit(f.Scale) <= 1
}

func (m *Migration) noteShrunkEvent(old *schema.Event, match *match) {
	for i, from := range match.fields {
		f := m.to.Events[match.index].Fields[i]
		if from == gone || f.Type == schema.RefValue {
			continue
		}
		stored := old.Fields[from]
		if stored.Scale != f.Scale && isUnbounded(stored) && isUnbounded(f) {
			continue // a value that is too large for the finer step is noted when it is read
		}
		if !(span{stored.Min, stored.Max, stored.Scale}).fits(span{f.Min, f.Max, f.Scale}) {
			m.lose(heldEventField, f.Name, old.Name)
		}
	}
}
