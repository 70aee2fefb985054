package docs_test

import (
	"testing"
	"testing/synctest"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// crates are what a reader of the guide is likely to add first. They are added here, so that a copy of the example has none.
var crates = typed.Kind[struct{ typed.Body }](shove.Def, "crate", schema.Prop, typed.Solid(physics.Def{
	Shape: physics.Circle(0.5), Mass: 1, Damping: 2,
}))

func TestASecondSolidKindStopsAShotAndEarnsNoCoin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, err := host.Config(shove.Definition(), host.Options{})
		if err != nil {
			t.Fatal(err)
		}
		config.Strict = true
		var state *schema.State
		nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) { state = room.State() })
		world := nettest.New(t, 1, config)
		shooter := world.Join(netcode.ClientConfig{}, link.Config{RTT: 150 * time.Millisecond})
		world.Run(3 * time.Second)

		const crateID = 1 + 5*schema.ID(schema.MaxSeat) // after the pucks and the bolts
		seat := shooter.View.Status.Seat
		shove.Pucks.For(state, seat).SetAt(physics.Vec{X: -4, Y: -4})
		crates.Of(state.Put(schema.Entity{ID: crateID, Kind: crates.Index()})).Body = typed.BodyAt(physics.Vec{Y: -4}, 0)
		world.Run(time.Second)
		shooter.Input = shove.Def.Pack(shove.Input{Fire: true})
		world.Run(300 * time.Millisecond)

		if coins := shove.Pucks.For(state, seat).Coins; coins != 0 {
			t.Errorf("the shot earned %d coins, want none", coins)
		}
		if got := shooter.View.Shots[0].Verdict.Trace.Hit; got != crateID {
			t.Errorf("the shot hit entity %d, want the crate, %d", got, crateID)
		}
	})
}
