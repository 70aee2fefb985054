package schema

import "encoding/binary"

// Event describes the payload of one kind of event, so that a later version of the game can read a stored one by name.
// The payload is the value of each field, in order.
type Event struct {
	Name   string
	Fields []EventField
}

// EventField describes one value in the payload of an event.
type EventField struct {
	Name     string
	Type     ValueType
	Min, Max int64   // the range of a number; for bytes, Max is how many there may be
	Scale    float64 // the worth of one unit of a number; zero means 1
}

// ValueType says what a value in the payload of an event is, and how it is stored.
type ValueType uint8

// The types of value.
const (
	NumberValue   ValueType = iota // a varint, as binary.AppendVarint writes it
	RefValue                       // likewise, and it is the id of an entity, or zero
	BytesValue                     // a length, as binary.AppendUvarint writes it, and then so many bytes
	RestValue                      // all the bytes that are left
	UnsignedValue                  // a varint of the bits of a uint64, as the field's Min and Max are too
)

// Stored is one value of a payload as it is stored: a number of units, or some bytes.
type Stored struct {
	Number int64
	Bytes  string
}

// Read returns the value of each field, and reports whether the payload is just those.
func (e *Event) Read(payload string) (values []Stored, ok bool) {
	// Each field but a last RestValue takes a byte or more. So the work is bounded by the payload, whatever a file declares.
	if len(e.Fields) > len(payload)+1 {
		return nil, false
	}
	rest := []byte(payload)
	values = make([]Stored, len(e.Fields))
	for i, f := range e.Fields {
		switch f.Type {
		case RestValue:
			values[i].Bytes = string(rest)
			rest = nil
		case BytesValue:
			length, size := binary.Uvarint(rest)
			if size <= 0 || length > uint64(len(rest)-size) {
				return nil, false
			}
			end := size + int(length)
			values[i].Bytes = string(rest[size:end])
			rest = rest[end:]
		default:
			number, size := binary.Varint(rest)
			if size <= 0 {
				return nil, false
			}
			values[i].Number = number
			rest = rest[size:]
		}
	}
	return values, len(rest) == 0
}
