package schema

import (
	"slices"
	"strconv"
	"strings"
)

// Value returns an entity's field of a name, in the field's own unit, and reports whether the kind has such a field. It is
// for tools that read any game's states. A game reads its own through package typed.
func (k *Kind) Value(e *Entity, name string) (float64, bool) {
	for i := range k.Fields {
		if k.Fields[i].Name == name {
			return float64(e.Fields[i]) * k.Fields[i].Unit(), true
		}
	}
	return 0, false
}

// Value is a field, a control or a part of an event, as a tool shows it.
type Value struct {
	Name string
	// Text is a number in its own unit, written as JSON has it. A 64-bit number has every digit.
	Text string
	// Bytes says that Text is instead some bytes of an event, which may be any at all.
	Bytes bool
}

// Values returns an entity's fields in the order of their declaration. The halves of a 64-bit number are one value, and a
// field that can hold nothing but zero is left out.
func (k *Kind) Values(e *Entity) []Value { return valuesOf(k.Fields, k.Wides, e.Fields[:]) }

// InputValues is [Kind.Values] for the controls of an input.
func (s *Schema) InputValues(in Input) []Value {
	return valuesOf(s.controlFields(), s.WideControls, in[:])
}

// controlFields returns the name, the range and the scale of each control.
func (s *Schema) controlFields() []Field {
	fields := make([]Field, len(s.Controls))
	for i, c := range s.Controls {
		fields[i] = Field{Name: c.Name, Min: c.Min, Max: c.Max, Scale: c.Scale}
	}
	return fields
}

func valuesOf(fields []Field, wides []Wide, units []int32) []Value {
	values := make([]Value, 0, len(fields))
	for i := 0; i < len(fields); i++ {
		f := &fields[i]
		wide := slices.IndexFunc(wides, func(w Wide) bool { return w.Low == i })
		switch {
		case wide >= 0:
			w := wides[wide]
			values = append(values, Value{Name: strings.TrimSuffix(f.Name, "_low"), Text: w.Format(w.bitsIn(units))})
			i++
		case f.Min != f.Max:
			values = append(values, Value{Name: f.Name, Text: formatWorth(int64(units[i]), f.Scale)})
		}
	}
	return values
}

// formatWorth writes so many units at a scale. Fifteen digits tell any two 32-bit values apart, and hide a scale's rounding.
func formatWorth(units int64, scale float64) string {
	if scale == 0 || scale == 1 {
		return strconv.FormatInt(units, 10)
	}
	return strconv.FormatFloat(float64(units)*scale, 'g', 15, 64)
}

// Values returns the fields of an event of this kind, and reports whether its data is just those.
func (e *Event) Values(data string) (values []Value, ok bool) {
	stored, ok := e.Read(data)
	if !ok {
		return nil, false
	}
	for i, f := range e.Fields {
		v := Value{Name: f.Name}
		switch f.Type {
		case BytesValue, RestValue:
			v.Text = stored[i].Bytes
			v.Bytes = true
		case UnsignedValue:
			v.Text = strconv.FormatUint(uint64(stored[i].Number), 10)
		default:
			v.Text = formatWorth(stored[i].Number, f.Scale)
		}
		values = append(values, v)
	}
	return values, true
}
