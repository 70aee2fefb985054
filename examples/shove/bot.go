package main

import (
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// newBot returns a player who wanders, fires or throws at anyone in view, and is cloaked for a third of the time.
func newBot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	dice := rand.New(rand.NewPCG(seed, 0))
	var goal physics.Vec
	return func(_ *netcode.Client, view *netcode.View) schema.Input {
		if dice.IntN(60) == 0 {
			goal = physics.Vec{X: dice.Float64() - 0.5, Y: dice.Float64() - 0.5}.Scale(ring)
		}
		seat := view.Status.Seat
		me, alive := pucks.Read(view.Item(pucks.ID(seat)))
		way := goal.Sub(me.At())
		in := input{GoX: int32(way.X), GoY: int32(way.Y), Cloak: goal.X > ring/6}
		for it, foe := range pucks.Drawn(view.Items) {
			roll := dice.IntN(400)
			if alive && it.Owner != seat && roll < 3 {
				in.Aim = foe.At().Sub(me.At()).Angle()
				in.Throw = roll == 0
				in.Fire = !in.Throw
			}
		}
		return def.Pack(in)
	}
}
