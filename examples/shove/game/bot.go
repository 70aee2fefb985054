package game

import (
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// newBot returns a player who wanders, fires or throws at anyone in view, and is cloaked for a third of the time.
func newBot(seed uint64) host.Bot {
	dice := rand.New(rand.NewPCG(seed, 0))
	var goal physics.Vec
	return func(view *netcode.View, _ func(netcode.Request)) schema.Input {
		if dice.IntN(60) == 0 {
			goal = physics.Vec{X: dice.Float64() - 0.5, Y: dice.Float64() - 0.5}.Scale(Ring)
		}
		seat := view.Status.Seat
		me, alive := Pucks.Read(view.Item(Pucks.ID(seat)))
		way := goal.Sub(me.At())
		in := Input{GoX: int32(way.X), GoY: int32(way.Y), Cloak: goal.X > Ring/6}
		for it, foe := range Pucks.Drawn(view.Items) {
			roll := dice.IntN(400)
			if alive && it.Owner != seat && roll < 3 {
				in.Aim = foe.At().Sub(me.At()).Angle()
				in.Throw = roll == 0
				in.Fire = !in.Throw
			}
		}
		return Def.Pack(in)
	}
}
