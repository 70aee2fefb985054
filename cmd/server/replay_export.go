package main

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

type exportedTick struct {
	Tick    int64          `json:"tick"`
	Seconds float64        `json:"seconds"`
	Bodies  []exportedBody `json:"bodies"`
	Chat    []exportedChat `json:"chat,omitempty"`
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

// export prints whatever moves. It goes by the names in the recording's own schema, so older files export too.
func export(r *replay.Recording, out io.Writer) error {
	g := r.Info().Game
	encoder := json.NewEncoder(out)
	chat := chatIn(r)
	var first schema.Tick
	for state := range r.States() {
		first = cmp.Or(first, state.Tick)
		seconds := float64(state.Tick-first) / float64(g.Rate())
		line := exportedTick{Tick: int64(state.Tick), Seconds: rounded(seconds), Bodies: bodiesIn(g.Schema, state)}
		for len(chat) > 0 && chat[0].Tick <= state.Tick {
			said := game.ChatOf(chat[0])
			line.Chat = append(line.Chat, exportedChat{said.Name, said.Text})
			chat = chat[1:]
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// chatIn returns the chat of a recording of the arena. Another game's recording has none.
func chatIn(r *replay.Recording) []*netcode.Event {
	if !strings.HasPrefix(r.Info().Game.Name, "hindsight-arena/") {
		return nil
	}
	var chat []*netcode.Event
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkEvent && m.Event.Kind == game.EventChat {
			chat = append(chat, m.Event)
		}
	}
	return chat
}

func bodiesIn(s *schema.Schema, state *schema.State) []exportedBody {
	bodies := []exportedBody{}
	for i := range state.Entities {
		e := &state.Entities[i]
		kind := &s.Kinds[e.Kind]
		if kind.Role < schema.Prop {
			continue
		}
		// A field that the kind lacks is exported as zero.
		body := exportedBody{ID: int(e.ID), Kind: kind.Name, Seat: int(e.Owner)}
		body.X, _ = kind.Value(e, "x")
		body.Y, _ = kind.Value(e, "y")
		body.VX, _ = kind.Value(e, "vx")
		body.VY, _ = kind.Value(e, "vy")
		body.Spin, _ = kind.Value(e, "spin")
		angle, turns := kind.Value(e, "angle")
		if !turns {
			angle, _ = kind.Value(e, "aim")
		}
		body.Angle = angle
		bodies = append(bodies, body)
	}
	return bodies
}

// rounded keeps four decimals.
func rounded(v float64) float64 { return math.Round(v*1e4) / 1e4 }
