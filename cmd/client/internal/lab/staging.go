package lab

import (
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

// stride is how far a lesson runs at a time, so that it stops on the same moment at any frame rate.
const stride = 4 * time.Millisecond

// Places on the lab's map.
var (
	usualPlaces  = [2]physics.Vec{{X: 2, Y: 8.5}, {X: 12, Y: 8.5}}
	circleCentre = physics.Vec{X: 11.2, Y: 5.6}
	circlePlaces = [2]physics.Vec{{X: 7.2, Y: 8.2}, {X: 11.2, Y: 7.5}}
)

// runs returns the rig, and its twin if it has one.
func (r *rig) runs() []*rig {
	if r.twin == nil {
		return []*rig{r}
	}
	return []*rig{r, r.twin}
}

func (r *rig) setGate(open bool) {
	for _, run := range r.runs() {
		run.rules.SetGate(0, open)
	}
}

func (r *rig) setLink(p Player, config link.Config) {
	for _, run := range r.runs() {
		run.sides[p].link.Configure(config)
	}
}

func (r *rig) setUnplugged(p Player, unplugged bool) {
	for _, run := range r.runs() {
		run.sides[p].link.SetUnplugged(unplugged)
	}
}

// stage puts the players in their places, at rest, with the gate open. It waits until both clients know, and then
// drops the record of how they got there.
func (r *rig) stage(places [2]physics.Vec) {
	r.setGate(true)
	for _, run := range r.runs() {
		for p, s := range run.sides {
			s.input = game.Input{}
			run.rules.Place(run.seats[p], places[p])
		}
	}
	r.advance(200*time.Millisecond + 2*r.longestRTT())
	for _, run := range r.runs() {
		run.truth = run.truth[len(run.truth)-1:]
		for _, m := range run.messages {
			m.News = ""
		}
		for p, h := range run.screens {
			run.screens[p] = h[len(h)-1:]
		}
	}
}

// circle sets Bo running round and round, for Ada to watch, and lets him get up to speed.
func (r *rig) circle() {
	r.stage(circlePlaces)
	r.circling = true
	for end := r.now + time.Second; r.now < end; {
		r.takeStride()
	}
}

// takeStride runs a lesson on by one stride.
func (r *rig) takeStride() {
	const radius = 1.9 // metres
	if r.circling {
		// Half of the thrust holds Bo in the turn, and more of it when he has drifted wide.
		out := r.onScreen(Bo, Bo).Sub(circleCentre)
		along := out.Unit().Perp()
		inward := out.Unit().Scale(radius - out.Len() - 1)
		r.sides[Bo].input = game.Input{Move: along.Add(inward).Unit(), Aim: along.Angle()}
	}
	r.advance(stride)
}
