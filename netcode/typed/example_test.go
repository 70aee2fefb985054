package typed_test

import (
	"context"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

type (
	farmer struct {
		typed.Point
		Seeds int32 `net:"max=9,owner"`
	}
	plant struct{ typed.Point }
	hands struct {
		Sow bool `net:"pulse"`
	}
	greeting struct {
		Text string `net:"max=20"`
	}
)

var (
	farm    = typed.New[hands]("farm/1")
	farmers = typed.Kind[farmer](farm, "farmer", schema.Avatar)
	plants  = typed.Kind[plant](farm, "plant", schema.Scenery, typed.PerSeat(3))
	greet   = typed.Request[greeting](farm, "greet")
	greeted = typed.Event[greeting](farm)
)

// soil is the half that both sides run.
type soil struct{}

func (soil) Move(step *netcode.Step) {
	for e, f := range farmers.All(step.State) {
		if in, _ := farm.Input(step, e.Owner); in.Sow && f.Seeds > 0 {
			f.Seeds--
			plants.Spawn(step, e.Owner, plant{f.Point})
		}
	}
}

// owner is the server's half.
type owner struct {
	netcode.BaseRules
	room *netcode.Room
}

func (o owner) Join(seat schema.Seat) {
	farmers.Spawn(o.room, seat, farmer{typed.PointAt(physics.Vec{X: 3, Y: 4}), 2})
}

func (o owner) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	if line, ok := greet.Read(request); !ok || greeted.Tell(o.room, netcode.Event{Seat: seat}, line) != nil {
		return "that is no greeting"
	}
	return ""
}

// visitFarm starts a server and a client, and calls frame with each view in which the client has a farmer, until that
// reports that it is done.
func visitFarm(frame func(*netcode.Client, *netcode.View) (done bool)) {
	game := farm.Game(netcode.Game{NewModel: func([]byte) (netcode.Model, error) { return soil{}, nil }})
	server, err := netcode.Listen("127.0.0.1:0", netcode.ServerConfig{Game: game, NewRules: func(room *netcode.Room) netcode.Rules { return owner{room: room} }})
	if err != nil {
		panic(err)
	}
	defer server.Close()
	client, err := netcode.Dial(context.Background(), server.Addr().String(), netcode.ClientConfig{Game: game}, nil)
	if err != nil {
		panic(err)
	}
	defer client.Close()
	for client.Status().Phase != netcode.Closed {
		time.Sleep(game.Duration(1))
		if view := client.Render(time.Now()); view.Item(farmers.ID(view.Status.Seat)) != nil && frame(client, view) {
			return
		}
	}
}

// What Move spawns for a seat is drawn for that seat at once.
func Example() {
	visitFarm(func(client *netcode.Client, view *netcode.View) bool {
		client.SetInput(time.Now(), farm.Pack(hands{Sow: true}))
		for _, p := range plants.Drawn(view.Items) {
			fmt.Println("a plant at", p.At())
			return true
		}
		return false
	})
	// Output: a plant at {3 4}
}

// A request carries a struct to the rules, and an event carries one back.
func ExampleRequest() {
	sent := false
	visitFarm(func(client *netcode.Client, view *netcode.View) bool {
		if !sent {
			_, err := greet.Send(client, greeting{"good morning"})
			sent = err == nil
		}
		for e, line := range greeted.All(view.Events) {
			fmt.Printf("seat %d says %q\n", e.Seat, line.Text)
			return true
		}
		return false
	})
	// Output: seat 1 says "good morning"
}
