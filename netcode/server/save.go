package server

import (
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/schema"
)

// startCheckpoint copies all that is durable, between ticks.
func (r *Room) startCheckpoint() {
	state := &r.sim.state
	saved := &checkpoint.Room{
		Layout:    r.shared.checkpoints.Layout,
		Instance:  r.shared.instance,
		Time:      r.shared.epoch.wallTimeOf(state.Tick, r.now),
		Name:      r.name,
		Tick:      state.Tick,
		Setup:     r.sim.setup.data,
		LastSeat:  r.seats.last,
		LastEvent: r.events.last,
		LastShot:  r.shots.last,
		Lost:      r.writer.lost,
	}
	r.sim.game.Schema.Clamp(state)
	saved.SetEntities(state.Entities)
	person := func(seat schema.Seat, name, account string, token tokenHash, at *presence) checkpoint.Person {
		credential := r.directory.credential(token)
		return checkpoint.Person{
			Seat: seat, Name: name, Account: []byte(account), TokenHash: token[:], Credential: credential[:],
			Addr: at.addr, Away: at.away, Quit: !at.quitted.IsZero(), Kicked: at.kicked,
		}
	}
	for _, p := range r.seats.players {
		one := checkpoint.Person{Seat: p.id, Name: p.name, Bot: true}
		if !p.bot {
			one = person(p.id, p.name, p.account, p.token, &p.presence)
		}
		if p.isPartner() {
			one.PartnerOf = p.first.id
		}
		for _, o := range p.requests.outcomes {
			one.Refusals = append(one.Refusals, o.Refusal)
		}
		for _, e := range p.announcements {
			one.Announcements = append(one.Announcements, checkpoint.Announcement{
				Key: e.Key, Tick: e.Tick, Kind: e.Kind, Seat: e.Seat, OffRecord: e.OffRecord, Data: []byte(e.Data),
			})
		}
		one.NextRequest = p.requests.next
		saved.People = append(saved.People, one)
	}
	for _, s := range r.spectatorBuffer.list() {
		saved.People = append(saved.People, person(0, s.name, s.account, s.token, &s.presence))
	}
	var fault error
	saved.Rules, fault = r.rules.(Checkpointer).Checkpoint()
	r.writer.start(r.now, saved, fault, r.seats.players, r.spectatorBuffer != nil)
}
