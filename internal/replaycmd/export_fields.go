package replaycmd

import (
	"encoding/json"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what -fields adds to an export.

type exportedEntity struct {
	ID     int         `json:"id"`
	Kind   string      `json:"kind"`
	Seat   int         `json:"seat,omitempty"`
	Life   int         `json:"life"`
	Fields namedValues `json:"fields"`
}

type exportedInput struct {
	Seat     int         `json:"seat"`
	Name     string      `json:"name"`
	Controls namedValues `json:"controls"`
}

type exportedEvent struct {
	Kind    string      `json:"kind"` // its number, if the game has not declared it
	Seat    int         `json:"seat,omitempty"`
	Subject int         `json:"subject,omitempty"`
	Fields  namedValues `json:"fields"`
	Data    []byte      `json:"data,omitempty"` // of an event that is not laid out as declared
}

// namedValues is a JSON object whose keys are in the order of their declaration.
type namedValues []schema.Value

func (values namedValues) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, v := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendJSON(out, v.Name), ':')
		switch {
		case !v.Bytes:
			out = append(out, v.Text...)
		case utf8.ValidString(v.Text):
			out = appendJSON(out, v.Text)
		default:
			out = appendJSON(out, map[string][]byte{"base64": []byte(v.Text)})
		}
	}
	return append(out, '}'), nil
}

func appendJSON[T string | map[string][]byte](out []byte, v T) []byte {
	text, _ := json.Marshal(v) // neither type can fail
	return append(out, text...)
}

func exportEntities(s *schema.Schema, state *schema.State) []exportedEntity {
	entities := []exportedEntity{}
	for i := range state.Entities {
		e := &state.Entities[i]
		kind := &s.Kinds[e.Kind]
		entities = append(entities, exportedEntity{
			ID: int(e.ID), Kind: kind.Name, Seat: int(e.Owner), Life: int(e.Life), Fields: kind.Values(e),
		})
	}
	return entities
}

func exportInputs(s *schema.Schema, rec *core.Record) []exportedInput {
	inputs := []exportedInput{}
	for i := range rec.Seats {
		seat := &rec.Seats[i]
		input := exportedInput{Seat: int(seat.Seat), Controls: s.InputValues(seat.Input)}
		player := slices.IndexFunc(rec.Players, func(p core.Player) bool { return p.Seat == seat.Seat })
		if player >= 0 {
			input.Name = rec.Players[player].Name
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func exportEvents(s *schema.Schema, events []*core.Event) []exportedEvent {
	exported := []exportedEvent{}
	for _, e := range events {
		event := exportedEvent{Kind: strconv.Itoa(int(e.Kind)), Seat: int(e.Seat), Subject: int(e.Subject)}
		laidOut := false
		if int(e.Kind) < len(s.Events) {
			event.Kind = s.Events[e.Kind].Name
			event.Fields, laidOut = s.Events[e.Kind].Values(e.Data)
		}
		if !laidOut {
			event.Data = []byte(e.Data)
		}
		exported = append(exported, event)
	}
	return exported
}
