package main

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	shove      = 9.0 // newton-seconds
	cloakRange = 4.0 // metres
	cloakPrice = 3
	buyCloak   = 0 // the kind of request
)

type rules struct {
	netcode.Observer
	room  *netcode.Room
	model model
}

func newServer(recordings string) netcode.ServerConfig {
	game, archive := newGame(), &replay.Archive{Dir: recordings}
	return netcode.ServerConfig{Game: game, NewRules: func(room *netcode.Room) netcode.Rules {
		return &rules{archive.Follow(room, replay.Meta{Game: game, Title: "the ring"}), room, room.Model().(model)}
	}}
}

func (r *rules) puck(seat schema.Seat) *schema.Entity { return r.room.State().Find(schema.ID(seat)) }

func (r *rules) Join(seat schema.Seat) {
	respawn(r.room.State().Put(schema.Entity{ID: schema.ID(seat), Owner: seat}))
}
func (r *rules) Away(seat schema.Seat)   { r.puck(seat).Fields[fAway] = 1 }
func (r *rules) Resume(seat schema.Seat) { r.puck(seat).Fields[fAway] = 0 }
func (r *rules) Leave(seat schema.Seat)  { r.room.State().Remove(schema.ID(seat)) }

func respawn(puck *schema.Entity) {
	rigid.Place(puck, physics.Heading(2.4*float64(puck.Owner)).Scale(ring/2))
	puck.Fields[fCoins] = 0
}

func (r *rules) Tick(fired []*netcode.Verdict) {
	state := r.room.State()
	for _, v := range fired {
		v.Trace = r.model.Trace(r.room.Rewind(v), v.Shooter, v.Input)
		if target := rigid.Struck(state, &v.Trace); target != nil && target.Fields[fAway] == 0 {
			r.model.Push(target, aim(v.Input).Scale(shove))
			r.puck(v.Shooter).Fields[fCoins]++
		}
	}
	for i := range state.Entities {
		if puck := &state.Entities[i]; rigid.At(puck).Len() > ring {
			respawn(puck)
		}
	}
}

func (r *rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	return e.Fields[fCloak] == 0 || rigid.At(e).Dist(rigid.At(r.puck(seat))) < cloakRange
}

func (r *rules) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	f := &r.puck(seat).Fields
	if request.Kind != buyCloak || f[fCoins] < cloakPrice {
		return "you cannot buy that"
	}
	f[fCoins], f[fCloak] = f[fCoins]-cloakPrice, cloakTicks
	return ""
}
