package main

import (
	"math/rand/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// newBot returns a player who wanders, keeps off the edge, fires at anyone in view, and now and then asks for a cloak.
func newBot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	dice, goal := rand.New(rand.NewPCG(seed, 0)), netcode.Point{}
	return func(client *netcode.Client, view *netcode.View) (in schema.Input) {
		me := view.Item(schema.ID(view.Status.Seat))
		if me == nil {
			return in
		}
		if dice.IntN(60) == 0 {
			goal = netcode.Point{X: ring * (dice.Float64() - 0.5), Y: ring * (dice.Float64() - 0.5)}
			_, _ = client.Request(buyCloak, 0) // it can do without
		}
		in[cGoX], in[cGoY] = int32(min(max(goal.X-me.At().X, -1), 1)), int32(min(max(goal.Y-me.At().Y, -1), 1))
		if foe := &view.Items[dice.IntN(len(view.Items))]; foe != me && dice.IntN(50) == 0 {
			fire(&in, me.At(), foe.At())
		}
		return in
	}
}
