package sim_test

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// The least game that has something to audit: a dot for each player, with a secret, that moves along a line.

const secret = 2 // the field

type line struct{ speed int32 }

func (l line) Move(step *netcode.Step) {
	for i := range step.State.Entities {
		e := &step.State.Entities[i]
		in, _ := step.Input(e.Owner)
		e.Fields[0] += l.speed * in[0]
	}
}

func dots(speed int32) *netcode.Game {
	fields := []schema.Field{
		{Name: "x", Max: 1 << 20, Blend: schema.Linear},
		{Name: "y", Max: 1},
		{Name: "secret", Max: 9, OwnerOnly: true},
	}
	return &netcode.Game{
		Name: "dots", NewModel: func([]byte) (netcode.Model, error) { return line{speed}, nil },
		Schema: &schema.Schema{
			Kinds:    []schema.Kind{{Name: "dot", Role: schema.Avatar, Fields: fields}},
			Controls: []schema.Control{{Name: "go", Max: 1}},
		},
	}
}

type rules struct {
	netcode.BaseRules
	room  *netcode.Room
	blind bool  // players do not see each other
	fault error // for Audit to report
}

func (r *rules) Join(seat schema.Seat) {
	r.room.State().Put(schema.Entity{ID: schema.ID(seat), Owner: seat}).Fields[secret] = 7
}

func (r *rules) Leave(seat schema.Seat) { r.room.State().Remove(schema.ID(seat)) }

func (r *rules) Sees(schema.Seat, *schema.Entity) bool { return !r.blind }

func (r *rules) Audit() error { return r.fault }

func (r *rules) server() netcode.ServerConfig {
	return netcode.ServerConfig{Game: dots(1), NewRules: func(room *netcode.Room) netcode.Rules {
		r.room = room
		return r
	}}
}

func runner(uint64) func(*netcode.Client, *netcode.View) schema.Input {
	return func(*netcode.Client, *netcode.View) schema.Input { return schema.Input{1} }
}
