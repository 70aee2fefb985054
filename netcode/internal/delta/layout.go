package delta

import (
	"math/bits"

	"github.com/hindsight/hindsight/netcode/schema"
)

// fieldSet is some of a kind's fields, with a bit for each index.
type fieldSet uint32

func (s fieldSet) len() int              { return bits.OnesCount32(uint32(s)) }
func (s fieldSet) first() int            { return bits.TrailingZeros32(uint32(s)) }
func (s fieldSet) before(i int) fieldSet { return s & (1<<i - 1) }
func (s fieldSet) after(i int) fieldSet  { return s &^ (2<<i - 1) }

// layout sorts the fields of a kind that one reader may see by how they are coded. See fields.go.
type layout struct {
	shown    fieldSet // those of the axes and the steering too
	loose    fieldSet
	stepping fieldSet
	steered  bool
	known    bool
}

func newLayout(kind *schema.Kind, owned bool) layout {
	l := layout{steered: kind.Forecast.Steered(), known: true}
	if l.steered {
		l.shown |= 1 << kind.Forecast.Steering
	}
	for i := range kind.Forecast.Axes {
		a := &kind.Forecast.Axes[i]
		l.shown |= 1<<a.Place | 1<<a.Speed
	}
	for i := range kind.Fields {
		field := &kind.Fields[i]
		switch {
		case l.shown>>i&1 != 0 || !shows(field, owned):
		case field.Blend == schema.Step:
			l.stepping |= 1 << i
		default:
			l.loose |= 1 << i
		}
	}
	l.shown |= l.loose | l.stepping
	return l
}

// layouts remembers those of one schema that have been asked for.
type layouts [schema.MaxKinds]struct{ public, owners layout }

func (all *layouts) of(s *schema.Schema, kind uint8, owned bool) layout {
	l := &all[kind].public
	if owned {
		l = &all[kind].owners
	}
	if !l.known {
		*l = newLayout(&s.Kinds[kind], owned)
	}
	return *l
}
