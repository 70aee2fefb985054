package tanks_test

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

type rules struct {
	netcode.BaseRules
	netcode.Observer
	room  *netcode.Room
	teams [schema.MaxSeat + 1]team
	wins  map[string]int // by account
}

func newRules(room *netcode.Room, recorder netcode.Observer) *rules {
	r := &rules{Observer: recorder, room: room, wins: map[string]int{}}
	scores.Spawn(room, 0, score{})
	flags.Spawn(room, 0, flag{Point: typed.PointAt(physics.Vec{Y: 8})})
	return r
}

func (r *rules) Join(seat schema.Seat) {
	r.teams[seat] = team(len(r.room.Players())+1) % 2
	r.respawn(seat)
}

func (r *rules) respawn(seat schema.Seat) {
	r.place(seat, physics.Vec{X: 12*float64(r.teams[seat]) - 6, Y: -float64(seat % 8)})
}

func (r *rules) place(seat schema.Seat, at physics.Vec) {
	tanks.Spawn(r.room, seat, tank{Body: typed.BodyAt(at, 0), Team: r.teams[seat], Armour: 3})
}

func (r *rules) Leave(seat schema.Seat) {
	r.dropFlag(seat)
	for _, e := range r.room.State().Entities {
		if e.Owner == seat {
			r.room.Remove(e.ID)
		}
	}
}

func (r *rules) dropFlag(seat schema.Seat) {
	for _, f := range flags.All(r.room.State()) {
		if f.Carrier.ID() == tanks.ID(seat) {
			f.Carrier = 0
		}
	}
}

func (r *rules) Tick(fired []*netcode.Verdict) {
	state := r.room.State()
	for _, v := range fired {
		if hit := rigid.Struck(state, &v.Trace); hit != nil {
			r.damage(hit, v.Shooter)
		}
	}
	for laid, m := range mines.All(state) {
		for e, t := range tanks.All(state) {
			if t.Team != m.Team && t.At().Dist(m.At()) < 1 {
				r.room.Remove(laid.ID)
				r.damage(e, laid.Owner)
			}
		}
	}
}

func (r *rules) damage(e *schema.Entity, by schema.Seat) {
	t := tanks.Of(e)
	t.Armour = max(t.Armour-1, 0)
	if t.Armour > 0 {
		return
	}
	r.dropFlag(e.Owner)
	r.respawn(e.Owner)
	if who, seated := r.room.Member(by); seated {
		r.wins[who.Account]++
	}
	for _, s := range scores.All(r.room.State()) {
		s.Red, s.Blue = min(s.Red+int32(t.Team), 99), min(s.Blue+1-int32(t.Team), 99)
	}
}

func (r *rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	m := mines.Of(e)
	return m == nil || m.Team == r.teams[seat]
}

func (r *rules) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	if _, ok := repair.Read(request); ok {
		tanks.For(r.room.State(), seat).Armour = 3
		return ""
	}
	line, ok := say.Read(request)
	if !ok {
		return "unknown request"
	}
	about := netcode.Event{Seat: seat}
	for _, p := range r.room.Players() {
		if line.ToTeam && r.teams[p.Seat] == r.teams[seat] {
			about.Among = about.Among.With(p.Seat)
		}
	}
	if err := said.Tell(r.room, about, line); err != nil {
		return "that cannot be said"
	}
	return ""
}

func (r *rules) changeMap(to field) error {
	if err := r.room.ChangeSetup(to.setup()); err != nil {
		return err
	}
	for _, e := range r.room.State().Entities {
		if e.Owner != 0 {
			r.room.Remove(e.ID)
		}
	}
	for _, p := range r.room.Players() {
		r.dropFlag(p.Seat)
		r.respawn(p.Seat)
	}
	return nil
}
