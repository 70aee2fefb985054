package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

const (
	shove      = 9.0 // newton-seconds
	cloakRange = 4.0 // metres
	maxCoins   = 999
)

type rules struct {
	room  *netcode.Room
	model model
}

func newRules(room *netcode.Room) netcode.Rules {
	return &rules{room: room, model: room.Model().(model)}
}

func (r *rules) Join(seat schema.Seat) {
	bearing := 2.4 * float64(seat) // radians, which spread any number of seats round the ring
	start := physics.Heading(bearing).Scale(Ring / 2)
	Pucks.Spawn(r.room, seat, Puck{Body: typed.BodyAt(start, 0)})
}

func (r *rules) Away(seat schema.Seat)   { r.puck(seat).Away = typed.FlagOf(true) }
func (r *rules) Resume(seat schema.Seat) { r.puck(seat).Away = typed.FlagOf(false) }
func (r *rules) Leave(seat schema.Seat)  { r.room.Remove(Pucks.ID(seat)) }

func (r *rules) puck(seat schema.Seat) *Puck { return Pucks.For(r.room.State(), seat) }

func (r *rules) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		if v.Kind() == netcode.VerdictRay {
			seen := r.room.Rewind(v)
			v.Trace = r.model.Trace(seen, v.Shooter, v.Input)
		}
		r.applyHit(v)
	}
	for e, p := range Pucks.All(r.room.State()) {
		fallen := p.At().Len() > Ring
		if fallen && !p.Away.On() {
			r.Join(e.Owner)
		}
	}
}

// applyHit shoves the puck that was hit, if any, and pays the shooter.
func (r *rules) applyHit(v *netcode.Verdict) {
	target := rigid.Struck(r.room.State(), &v.Trace)
	victim := Pucks.Of(target) // nil for a miss, and for any other kind
	if victim == nil || victim.Away.On() {
		return
	}
	way := physics.Vec(v.Trace.To).Sub(physics.Vec(v.Trace.From))
	r.model.Push(target, way.Unit().Scale(shove))

	shooter := r.puck(v.Shooter) // nil if they have left while their bolt flew
	if shooter != nil && shooter.Coins < maxCoins {
		shooter.Coins++
	}
}

func (r *rules) Sees(seat schema.Seat, e *schema.Entity) bool {
	p := Pucks.Of(e)
	if p == nil || !p.Cloaked.On() {
		return true
	}
	viewer := r.puck(seat)
	return p.At().Dist(viewer.At()) < cloakRange
}

func (r *rules) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	line, ok := Say.Read(request)
	if !ok {
		return "that is no line of chat"
	}
	if err := Said.Tell(r.room, netcode.Event{Seat: seat}, line); err != nil {
		return "that cannot be said"
	}
	return ""
}
