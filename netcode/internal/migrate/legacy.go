package migrate

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is for checkpoints of format 1 and recordings of formats 1 and 2. They name neither ids nor events, and an
// event in them has six numbers and a text beside its data.

const (
	argCount = 6
	// foldMark starts a payload into which Fold has put numbers and a text.
	foldMark = "\xffargs"
	// counterPrefix, before a kind's name, is the field in which package typed has an avatar count its spawns of that kind.
	counterPrefix = "next_"
)

// Fold returns one payload for the three parts of an old event. That is the data alone if the other two are empty.
func Fold(args [argCount]int32, text, data string) string {
	if args == [argCount]int32{} && text == "" && !strings.HasPrefix(data, foldMark) {
		return data
	}
	payload := []byte(foldMark)
	for _, arg := range args {
		payload = binary.AppendVarint(payload, int64(arg))
	}
	payload = binary.AppendUvarint(payload, uint64(len(text)))
	return string(payload) + text + data
}

// unfold returns a payload from Fold as the events of a [schema.Legacy] describe it.
func unfold(payload string) string {
	if parts, marked := strings.CutPrefix(payload, foldMark); marked {
		return parts
	}
	return strings.Repeat("\x00", argCount+1) + payload
}

// describesItself reports whether a schema names its ids or its events.
func describesItself(s *schema.Schema) bool {
	return len(s.Events) > 0 || slices.ContainsFunc(s.Kinds, func(k schema.Kind) bool { return k.IDs.Count > 0 })
}

// Bare returns the part of a schema that an old file would have held.
func Bare(s *schema.Schema) *schema.Schema {
	bare := &schema.Schema{Kinds: slices.Clone(s.Kinds), Controls: s.Controls}
	for i := range bare.Kinds {
		bare.Kinds[i].IDs = schema.IDRange{}
	}
	return bare
}

// complete gives the stored schema the ids, events, requests and scales of controls that it does not name. They are those
// of the game's legacy layout. Without one they are taken to be the present ones, which is said if the game's name or schema has changed.
func (m *Migration) complete(renamed bool) {
	stored := &schema.Schema{Kinds: slices.Clone(m.from.Kinds), Controls: slices.Clone(m.from.Controls)}
	known := m.to
	if m.to.Legacy != nil {
		known = m.to.Legacy.Schema
		stored.Events = known.Events
	} else {
		stored.Events = inArgs(known.Events)
		m.guessed = true
		if describesItself(known) && (renamed || stored.Fingerprint() != known.Fingerprint()) {
			m.lose("the file is in a format that names neither events nor ids, so its events are read by their numbers")
		}
	}
	stored.Requests = known.Requests
	for i, index := range pair(stored.Kinds, known.Kinds, kindName) {
		if index != gone {
			stored.Kinds[i].IDs = known.Kinds[index].IDs
		}
	}
	if m.to.Legacy == nil && isPacked(known) {
		pack(stored)
	}
	for i, index := range pair(stored.Controls, known.Controls, controlName) {
		if c := &stored.Controls[i]; index != gone && c.Scale == 0 {
			c.Scale = known.Controls[index].Scale
		}
	}
	m.from = stored
	m.folded = true
}

// inArgs returns events as package typed laid them out: the first six numbers, no text, and then the rest.
func inArgs(events []schema.Event) (old []schema.Event) {
	for _, e := range events {
		numbers := 0
		for numbers < min(argCount, len(e.Fields)) && isNumber(e.Fields[numbers]) {
			numbers++
		}
		unused := append(make([]schema.EventField, argCount-numbers), schema.EventField{Type: schema.BytesValue})
		old = append(old, schema.Event{Name: e.Name, Fields: slices.Concat(e.Fields[:numbers], unused, e.Fields[numbers:])})
	}
	return old
}

// hasStrayNumber reports whether an event that was read by a layout from inArgs has a number for which that has no field.
func hasStrayNumber(fields []schema.EventField, values []schema.Stored) bool {
	for i, f := range fields[:argCount] {
		if f.Name == "" && values[i].Number != 0 {
			return true
		}
	}
	return false
}

// isPacked reports whether each kind's ids follow those of the kind before it, from 1.
func isPacked(s *schema.Schema) bool {
	next := schema.ID(1)
	for _, k := range s.Kinds {
		if k.IDs.First != next {
			return false
		}
		next += schema.ID(k.IDs.Count)
	}
	return true
}

// pack gives the kinds of a stored schema the ids that package typed gave them. Where the file does not show how many a
// kind had, that is as many as it has now, or else the default.
func pack(s *schema.Schema) {
	const defaultCount = 32
	next := schema.ID(1)
	for i := range s.Kinds {
		ids := &s.Kinds[i].IDs
		if perSeat := storedPerSeat(s, &s.Kinds[i]); perSeat > 0 {
			ids.PerSeat = perSeat
			ids.Count = perSeat * int(schema.MaxSeat)
		}
		if ids.Count == 0 {
			ids.Count = defaultCount
		}
		ids.First = next
		next += schema.ID(ids.Count)
	}
}

// storedPerSeat returns how many ids of a kind each seat had, or zero if the schema does not show that.
func storedPerSeat(s *schema.Schema, kind *schema.Kind) int {
	if kind.Role == schema.Avatar {
		return 1
	}
	for _, avatar := range s.Kinds {
		for _, f := range avatar.Fields {
			if avatar.Role == schema.Avatar && f.Name == counterPrefix+kind.Name {
				return int(min(f.Max, int32(schema.MaxID/schema.ID(schema.MaxSeat)))) + 1
			}
		}
	}
	return 0
}
