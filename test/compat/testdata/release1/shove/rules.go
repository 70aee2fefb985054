package main

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

const shove, cloakRange = 9.0, 4.0 // newton-seconds and metres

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

func (r *rules) puck(seat schema.Seat) *puck { return pucks.For(r.room.State(), seat) }

func (r *rules) Join(seat schema.Seat) {
	pucks.Spawn(r.room, seat, puck{Body: typed.BodyAt(physics.Heading(2.4*float64(seat)).Scale(ring/2), 0)})
}
func (r *rules) Away(seat schema.Seat)   { r.puck(seat).Away = typed.FlagOf(true) }
func (r *rules) Resume(seat schema.Seat) { r.puck(seat).Away = typed.FlagOf(false) }
func (r *rules) Leave(seat schema.Seat)  { r.room.Remove(pucks.ID(seat)) }

func (r *rules) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		if !v.Impact {
			v.Trace = r.model.Trace(r.room.Rewind(v), v.Shooter, v.Input)
		}
		if target := rigid.Struck(r.room.State(), &v.Trace); target != nil && !pucks.Of(target).Away.On() {
			r.model.Push(target, physics.Vec(v.Trace.To).Sub(physics.Vec(v.Trace.From)).Unit().Scale(shove))
			if shooter := r.puck(v.Shooter); shooter != nil {
				shooter.Coins = min(shooter.Coins+1, 999)
			}
		}
	}
	for e, p := range pucks.All(r.room.State()) {
		if p.At().Len() > ring && !p.Away.On() {
			r.Join(e.Owner)
		}
	}
}

func (r *rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	p := pucks.Of(e)
	return p == nil || !p.Cloaked.On() || p.At().Dist(r.puck(seat).At()) < cloakRange
}

func (r *rules) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	if line, ok := say.Read(request); !ok || said.Tell(r.room, netcode.Event{Seat: seat}, line) != nil {
		return "that cannot be said"
	}
	return ""
}
