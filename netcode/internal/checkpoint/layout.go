package checkpoint

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// layout is what a checkpoint says of its game: enough for another version to read it by name. The keys are a format.
type layout struct {
	Name     string        `json:"name"`
	TickRate int           `json:"tick_rate"`
	Kinds    []kindLayout  `json:"kinds"`
	Events   []eventLayout `json:"events,omitempty"`
}

type kindLayout struct {
	Name    string        `json:"name"`
	FirstID schema.ID     `json:"first_id,omitzero"`
	IDs     int           `json:"ids,omitzero"`
	PerSeat int           `json:"per_seat,omitzero"`
	Fields  []fieldLayout `json:"fields"`
	Wides   []wideLayout  `json:"wides,omitempty"`
}

type wideLayout struct {
	Low    int    `json:"low"`
	Signed bool   `json:"signed,omitzero"`
	Min    int64  `json:"min,omitzero"`
	Max    uint64 `json:"max,omitzero"`
}

type eventLayout struct {
	Name   string        `json:"name"`
	Fields []fieldLayout `json:"fields,omitempty"`
}

type fieldLayout struct {
	Name  string           `json:"name"`
	Type  schema.ValueType `json:"type,omitzero"` // in an event
	Min   int64            `json:"min,omitzero"`
	Max   int64            `json:"max,omitzero"`
	Scale float64          `json:"scale,omitzero"`
}

// Describe returns the Layout for the checkpoints of a game. A server does that once.
func Describe(game *core.Game) (json.RawMessage, error) {
	l := layout{Name: game.Name, TickRate: game.Rate()}
	for _, k := range game.Schema.Kinds {
		kind := kindLayout{Name: k.Name, FirstID: k.IDs.First, IDs: k.IDs.Count, PerSeat: k.IDs.PerSeat}
		for _, f := range k.Fields {
			kind.Fields = append(kind.Fields, fieldLayout{Name: f.Name, Min: int64(f.Min), Max: int64(f.Max), Scale: f.Scale})
		}
		for _, w := range k.Wides {
			kind.Wides = append(kind.Wides, wideLayout(w))
		}
		l.Kinds = append(l.Kinds, kind)
	}
	for _, e := range game.Schema.Events {
		event := eventLayout{Name: e.Name}
		for _, f := range e.Fields {
			event.Fields = append(event.Fields, fieldLayout{Name: f.Name, Type: f.Type, Min: f.Min, Max: f.Max, Scale: f.Scale})
		}
		l.Events = append(l.Events, event)
	}
	return json.Marshal(l)
}

// described is the inverse of Describe. Its game has no roles, controls or forecasts.
func described(text json.RawMessage) (*core.Game, error) {
	const maxEvents = 256
	var l layout
	if err := json.Unmarshal(text, &l); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if len(l.Events) > maxEvents {
		return nil, errors.New("it is damaged: it has too many kinds of event")
	}
	s := &schema.Schema{}
	for _, k := range l.Kinds {
		kind := schema.Kind{Name: k.Name, IDs: schema.IDRange{First: k.FirstID, Count: k.IDs, PerSeat: k.PerSeat}}
		for _, f := range k.Fields {
			kind.Fields = append(kind.Fields, schema.Field{Name: f.Name, Min: int32(f.Min), Max: int32(f.Max), Scale: f.Scale})
		}
		for _, w := range k.Wides {
			kind.Wides = append(kind.Wides, schema.Wide(w))
		}
		s.Kinds = append(s.Kinds, kind)
	}
	for _, e := range l.Events {
		if len(e.Fields) > core.MaxData {
			return nil, errors.New("it is damaged: a kind of event has too many fields")
		}
		event := schema.Event{Name: e.Name}
		for _, f := range e.Fields {
			event.Fields = append(event.Fields, schema.EventField{Name: f.Name, Type: f.Type, Min: f.Min, Max: f.Max, Scale: f.Scale})
		}
		s.Events = append(s.Events, event)
	}
	if err := s.Validate(); err != nil {
		return nil, fmt.Errorf("its schema is not one that this server can read: %w", err)
	}
	return &core.Game{Name: l.Name, TickRate: l.TickRate, Schema: s}, nil
}
