package main

import (
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// newBot returns a player who wanders, fires or throws at anyone in view, and is cloaked for a third of the time.
func newBot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	dice, goal := rand.New(rand.NewPCG(seed, 0)), physics.Vec{}
	return func(_ *netcode.Client, view *netcode.View) schema.Input {
		me, alive := pucks.Read(view.Item(pucks.ID(view.Status.Seat)))
		if dice.IntN(60) == 0 {
			goal = physics.Vec{X: dice.Float64() - 0.5, Y: dice.Float64() - 0.5}.Scale(ring)
		}
		in := input{GoX: int32(goal.X - me.At().X), GoY: int32(goal.Y - me.At().Y), Cloak: goal.X > ring/6}
		for it, foe := range pucks.Drawn(view.Items) {
			if n := dice.IntN(400); alive && it.Owner != view.Status.Seat && n < 3 {
				in.Aim, in.Fire, in.Throw = foe.At().Sub(me.At()).Angle(), n > 0, n == 0
			}
		}
		return def.Pack(in)
	}
}
