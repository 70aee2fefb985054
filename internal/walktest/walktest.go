// Package walktest is the least of games, and sockets in memory, for the tests of both the server and the client.
package walktest

import (
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Server returns a server of the least game: a dot for each player, which walks while a key is held.
func Server() netcode.ServerConfig {
	fields := []schema.Field{{Name: "x", Max: 1 << 20, Blend: schema.Linear}, {Name: "y", Max: 1}}
	return netcode.ServerConfig{
		Game: &netcode.Game{
			Name: "walkers", NewModel: func([]byte) (netcode.Model, error) { return walk{}, nil },
			Schema: &schema.Schema{
				Kinds:    []schema.Kind{{Name: "dot", Role: schema.Avatar, Fields: fields}},
				Controls: []schema.Control{{Name: "go", Max: 1}},
			},
		},
		NewRules: func(room *netcode.Room) netcode.Rules { return &Rules{Room: room} },
	}
}

type walk struct{}

func (walk) Move(step *netcode.Step) {
	for i := range step.State.Entities {
		e := &step.State.Entities[i]
		in, _ := step.Input(e.Owner)
		e.Fields[0] += 3 * in[0]
	}
}

// Rules break for good at a request of any kind but 0.
type Rules struct {
	netcode.BaseRules
	Room   *netcode.Room
	broken bool
}

// Join implements netcode.Rules.
func (r *Rules) Join(seat schema.Seat) {
	r.Room.State().Put(schema.Entity{ID: schema.ID(seat), Owner: seat})
}

// Leave implements netcode.Rules.
func (r *Rules) Leave(seat schema.Seat) { r.Room.State().Remove(schema.ID(seat)) }

// Handle implements netcode.Rules.
func (r *Rules) Handle(_ schema.Seat, request netcode.Request) string {
	if request.Kind != 0 {
		r.broken = true
		panic("the rules broke")
	}
	return ""
}

// Ticked implements netcode.Observer.
func (r *Rules) Ticked() {}

// Closed implements netcode.Observer.
func (r *Rules) Closed() {
	if r.broken {
		panic("and broke again")
	}
}

// Knock starts a client, and waits until it plays or has been turned away.
func Knock(w *nettest.World, config netcode.ClientConfig) *nettest.Player {
	p := w.Join(config, link.Config{})
	w.Await("an answer", time.Second, func() bool { return p.Live() || p.View.Status.Phase == netcode.Closed })
	return p
}
