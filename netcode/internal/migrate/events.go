package migrate

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func (m *Migration) matchEvents() {
	stored, present := countNames(m.from.Events), countNames(m.to.Events)
	for i, index := range pair(m.from.Events, m.to.Events, func(e schema.Event) string { return e.Name }) {
		old := &m.from.Events[i]
		if present[old.Name] > 0 && present[old.Name] != stored[old.Name] {
			m.events = append(m.events, match{index: gone})
			m.lose("the events called %q are left out, since there were %d kinds of that name and are now %d (Named tells them apart)",
				old.Name, stored[old.Name], present[old.Name])
			continue
		}
		if index == gone {
			m.events = append(m.events, match{index: gone})
			m.lose("the event %s is gone", old.Name)
			continue
		}
		fields := pair(m.to.Events[index].Fields, old.Fields, fieldKey)
		m.events = append(m.events, match{index: index, fields: fields})
		for j, f := range old.Fields {
			if f.Name != "" && !slices.Contains(fields, j) {
				m.lose("the field %s of the event %s is gone", f.Name, old.Name)
			}
		}
	}
}

// countNames returns how many kinds of event have each name.
func countNames(events []schema.Event) map[string]int {
	counts := map[string]int{}
	for _, e := range events {
		counts[e.Name]++
	}
	return counts
}

// fieldKey keeps a number from being paired with bytes of the same name.
func fieldKey(f schema.EventField) string {
	if isNumber(f) {
		return "number " + f.Name
	}
	return "bytes " + f.Name
}

func isNumber(f schema.EventField) bool {
	return f.Type == schema.NumberValue || f.Type == schema.UnsignedValue || f.Type == schema.RefValue
}

// Event converts an event, and reports whether the present schema has a place for it.
func (m *Migration) Event(e *core.Event) bool {
	e.Subject = m.ID(e.Subject)
	if int(e.Kind) >= len(m.events) { // the game gave it a number of its own, which it keeps if that is still free
		free := int(e.Kind) >= len(m.to.Events)
		if !free {
			m.lose("events of the undeclared kind %d are left out", e.Kind)
		}
		return free
	}
	match, old := m.events[e.Kind], &m.from.Events[e.Kind]
	if match.index == gone {
		return false
	}
	payload := e.Data
	if m.folded {
		payload = unfold(payload)
	}
	values, ok := old.Read(payload)
	if !ok || m.guessed && hasStrayNumber(old.Fields, values) {
		m.lose("events that were not laid out as %s are left out", old.Name)
		return false
	}
	now := &m.to.Events[match.index]
	var data []byte
	for i, f := range now.Fields {
		var v schema.Stored
		if from := match.fields[i]; from != gone {
			v = m.value(now.Name, values[from], old.Fields[from], f)
		}
		data = appendValue(data, v, f.Type)
	}
	e.Kind = uint8(match.index)
	e.Data = string(data)
	return true
}

func (m *Migration) value(event string, v schema.Stored, from, to schema.EventField) schema.Stored {
	within := true
	switch {
	case !isNumber(to):
		within = int64(len(v.Bytes)) <= to.Max
		v.Bytes = v.Bytes[:min(int64(len(v.Bytes)), max(to.Max, 0))]
	case to.Type == schema.RefValue:
		v.Number = int64(m.ref(float64(v.Number)))
	default:
		v.Number, within = convertNumber(v.Number, from, to)
	}
	if !within {
		m.lose(heldEventField, to.Name, event)
	}
	return v
}

// convertNumber returns the nearest that one field has to a number of another, and whether that was in its range.
func convertNumber(bits int64, from, to schema.EventField) (converted int64, within bool) {
	n := exact(bits, from.Type)
	if unit(from.Scale) != unit(to.Scale) {
		units, _ := n.Float64()
		units = math.Round(units * unit(from.Scale) / unit(to.Scale))
		if math.IsNaN(units) { // a scale is damaged
			return 0, false
		}
		n = big.NewFloat(units)
	}
	switch {
	case n.Cmp(exact(to.Min, to.Type)) < 0:
		return to.Min, false
	case n.Cmp(exact(to.Max, to.Type)) > 0:
		return to.Max, false
	case to.Type == schema.UnsignedValue:
		unsigned, _ := n.Uint64()
		return int64(unsigned), true
	}
	converted, _ = n.Int64()
	return converted, true
}

// exact returns the number that some bits stand for in a field of a type.
func exact(bits int64, of schema.ValueType) *big.Float {
	if of == schema.UnsignedValue {
		return new(big.Float).SetUint64(uint64(bits))
	}
	return new(big.Float).SetInt64(bits)
}

func appendValue(data []byte, v schema.Stored, as schema.ValueType) []byte {
	switch as {
	case schema.BytesValue:
		data = binary.AppendUvarint(data, uint64(len(v.Bytes)))
		return append(data, v.Bytes...)
	case schema.RestValue:
		return append(data, v.Bytes...)
	}
	return binary.AppendVarint(data, v.Number)
}
