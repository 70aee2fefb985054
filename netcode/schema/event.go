package schema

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
