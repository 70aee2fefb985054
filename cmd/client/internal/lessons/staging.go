package lessons

import (
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

// Places on the lab's map.
var (
	usualPlaces  = [2]physics.Vec{{X: 2, Y: 8.5}, {X: 12, Y: 8.5}}
	circleCentre = physics.Vec{X: 11.2, Y: 5.6}
	circlePlaces = [2]physics.Vec{{X: 7.2, Y: 8.2}, {X: 11.2, Y: 7.5}}

	// closeUp magnifies Bo's circle.
	closeUp = &overlay.Focus{Centre: circleCentre, Zoom: 1.75}
)

// director is a stage in the arena's terms.
type director struct {
	record
	off   record // of the run with the technique off, in a lesson that has one
	stage *lab.Stage
}

func direct(s *lab.Stage) *director { return &director{record{s.Record}, record{s.Off}, s} }

func (r *director) steer(p lab.Player, in game.Input) { r.stage.SetInput(p, in.Pack()) }

func (r *director) setGate(open bool) {
	r.stage.Visit(func(_ *netcode.Room, rules netcode.Rules) { rules.(*game.Rules).SetGate(0, open) })
}

// place puts the players in their places, at rest, with the gate open.
func (r *director) place(places [2]physics.Vec) {
	r.setGate(true)
	r.stage.Arrange(func(_ *netcode.Room, rules netcode.Rules) {
		for p, seat := range r.Seats {
			rules.(*game.Rules).Place(seat, places[p])
		}
	})
}

// circle sets Bo running round and round, for Ada to watch, and lets him get up to speed.
func (r *director) circle() {
	const radius = 1.9 // metres
	r.place(circlePlaces)
	r.stage.SetPilot(bo, func() schema.Input {
		// Half of the thrust holds Bo in the turn, and more of it when he has drifted wide.
		out := r.OnScreen(bo, bo).Sub(circleCentre)
		along := out.Unit().Perp()
		inward := out.Unit().Scale(radius - out.Len() - 1)
		return game.Input{Move: along.Add(inward).Unit(), Aim: along.Angle()}.Pack()
	})
	r.stage.Skip(time.Second)
}
