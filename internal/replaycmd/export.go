package replaycmd

import (
	"cmp"
	"encoding/json"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

type exportedTick struct {
	Tick    int64          `json:"tick"`
	Seconds float64        `json:"seconds"`
	Bodies  []exportedBody `json:"bodies"`
	Chat    []exportedChat `json:"chat,omitempty"`

	// With -fields.
	Entities []exportedEntity `json:"entities,omitzero"`
	Inputs   []exportedInput  `json:"inputs,omitzero"`
	Events   []exportedEvent  `json:"events,omitzero"`
}

type exportedChat struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type exportedBody struct {
	ID    int     `json:"id"`
	Kind  string  `json:"kind"`
	Seat  int     `json:"seat,omitempty"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	VX    float64 `json:"vx"`
	VY    float64 `json:"vy"`
	Angle float64 `json:"angle"`
	Spin  float64 `json:"spin"`
}

// export prints a line for each tick. It goes by the names in the recording's schema, so any game's file exports.
func export(game Game, r *replay.Recording, out io.Writer, fields bool) error {
	g := r.Info().Game
	encoder := json.NewEncoder(out)
	var events []*core.Event
	if fields || game.Chat != nil {
		events = eventsIn(r)
	}
	var first schema.Tick
	for rec := range ticksOf(r) {
		state := &rec.State
		first = cmp.Or(first, state.Tick)
		seconds := float64(state.Tick-first) / float64(g.Rate())
		due := 0
		for due < len(events) && events[due].Tick <= state.Tick {
			due++
		}
		line := exportedTick{
			Tick: int64(state.Tick), Seconds: rounded(seconds), Bodies: bodiesIn(g.Schema, state), Chat: game.chatIn(events[:due]),
		}
		if fields {
			line.Entities = exportEntities(g.Schema, state)
			line.Inputs = exportInputs(g.Schema, rec)
			line.Events = exportEvents(g.Schema, events[:due])
		}
		events = events[due:]
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// ticksOf yields a server's records, or for a client's recording one that holds only a state for each snapshot.
func ticksOf(r *replay.Recording) iter.Seq[*core.Record] {
	if !r.Info().Client {
		return r.Records()
	}
	return func(yield func(*core.Record) bool) {
		for state := range r.States() {
			if !yield(&core.Record{State: *state}) {
				return
			}
		}
	}
}

// eventsIn returns those of a recording, in order of tick. A client plays what it predicts ahead of what it is told.
func eventsIn(r *replay.Recording) (events []*core.Event) {
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkEvent {
			events = append(events, m.Event)
		}
	}
	slices.SortStableFunc(events, func(a, b *core.Event) int { return cmp.Compare(a.Tick, b.Tick) })
	return events
}

func (g Game) chatIn(events []*core.Event) (chat []exportedChat) {
	if g.Chat == nil {
		return nil
	}
	for _, e := range events {
		if name, text, ok := g.Chat(e); ok {
			chat = append(chat, exportedChat{name, text})
		}
	}
	return chat
}

// bodiesIn returns whatever moves. A field that a kind lacks is exported as zero.
func bodiesIn(s *schema.Schema, state *schema.State) []exportedBody {
	bodies := []exportedBody{}
	for i := range state.Entities {
		e := &state.Entities[i]
		kind := &s.Kinds[e.Kind]
		if kind.Role < schema.Prop {
			continue
		}
		value := func(field int) float64 { return float64(e.Fields[field]) * kind.Fields[field].Unit() }
		body := exportedBody{ID: int(e.ID), Kind: kind.Name, Seat: int(e.Owner), X: value(0), Y: value(1)}
		body.VX, _ = kind.Value(e, "vx")
		body.VY, _ = kind.Value(e, "vy")
		body.Spin, _ = kind.Value(e, "spin")
		angle := slices.IndexFunc(kind.Fields, func(f schema.Field) bool { return f.Blend == schema.Angle })
		if angle >= 0 {
			body.Angle = value(angle)
		}
		bodies = append(bodies, body)
	}
	return bodies
}

// rounded keeps four decimals.
func rounded(v float64) float64 { return math.Round(v*1e4) / 1e4 }
