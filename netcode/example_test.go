package netcode_test

import (
	"context"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// track is the shared half of a race: a runner goes a metre on each tick that their key is down.
type track struct{}

func (track) Move(step *netcode.Step) {
	for i := range step.State.Entities {
		runner := &step.State.Entities[i]
		in, _ := step.Input(runner.Owner)
		runner.Fields[0] += in[0]
	}
}

// steward is the server's half.
type steward struct {
	netcode.BaseRules
	state *schema.State
}

func (s steward) Join(seat schema.Seat) { s.state.Put(schema.Entity{ID: schema.ID(seat), Owner: seat}) }

func (s steward) Leave(seat schema.Seat) { s.state.Remove(schema.ID(seat)) }

func (s steward) Handle(seat schema.Seat, _ netcode.Request) (refusal string) {
	if s.state.Find(schema.ID(seat)).Fields[0] < 10 {
		return "you have not finished"
	}
	return ""
}

var race = &netcode.Game{
	Name: "race/1",
	Schema: &schema.Schema{
		Kinds:    []schema.Kind{{Name: "runner", Role: schema.Avatar, Fields: []schema.Field{{Name: "x", Max: 10, Blend: schema.Linear}, {Name: "y", Max: 1}}}},
		Controls: []schema.Control{{Name: "run", Max: 1, Mode: schema.Held}},
	},
	NewModel: func([]byte) (netcode.Model, error) { return track{}, nil },
}

// joinRace starts a server on this machine, and a client of it.
func joinRace() (*netcode.Listener, *netcode.Client) {
	server, err := netcode.Listen("127.0.0.1:0", netcode.ServerConfig{
		Game: race, NewRules: func(room *netcode.Room) netcode.Rules { return steward{state: room.State()} },
	})
	if err != nil {
		panic(err)
	}
	client, err := netcode.Dial(context.Background(), server.Addr().String(), netcode.ClientConfig{Game: race, Name: "Ada"}, nil)
	if err != nil {
		panic(err)
	}
	return server, client
}

// A frame loop sets the input and draws the view. The client talks to the server by itself.
func Example() {
	server, client := joinRace()
	defer server.Close()
	defer client.Close()

	for client.Status().Phase != netcode.Closed {
		time.Sleep(race.Duration(1))
		client.SetInput(time.Now(), schema.Input{1})
		view := client.Render(time.Now())
		if me := view.Item(schema.ID(view.Status.Seat)); me != nil && me.At().X == 10 {
			fmt.Println("seat", me.Owner, "is at", me.At())
			break
		}
	}
	// Output: seat 1 is at {10 0}
}

// A request is handled once, even across an outage. Its outcome comes in a later view.
func ExampleClient_Request() {
	server, client := joinRace()
	defer server.Close()
	defer client.Close()

	const claimPrize = 0
	for client.Status().Phase != netcode.Closed {
		time.Sleep(race.Duration(1))
		if tickets := client.Render(time.Now()).Tickets; len(tickets) == 0 {
			_, _ = client.Request(netcode.Request{Kind: claimPrize}) // ErrNotLive until the client has joined
		} else if tickets[0].Settled {
			fmt.Println("refused:", tickets[0].Refusal)
			break
		}
	}
	// Output: refused: you have not finished
}

// pipe is one end of a socket in memory. It has one peer, so addresses do not matter.
type pipe struct {
	in, out chan []byte
	closed  chan struct{}
}

func (p pipe) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case packet := <-p.in:
		return copy(b, packet), netip.AddrPort{}, nil
	case <-p.closed:
		return 0, netip.AddrPort{}, io.EOF
	}
}

func (p pipe) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) {
	select {
	case p.out <- slices.Clone(b):
	default: // a full queue loses the packet, and never waits
	}
	return len(b), nil
}

func (p pipe) Close() error {
	close(p.closed)
	return nil
}

// A game can run over anything that carries packets.
func ExampleServe() {
	up, down := make(chan []byte, 64), make(chan []byte, 64)
	server, err := netcode.Serve(pipe{up, down, make(chan struct{})}, netcode.ServerConfig{
		Game: race, NewRules: func(room *netcode.Room) netcode.Rules { return steward{state: room.State()} },
	})
	if err != nil {
		panic(err)
	}
	defer server.Close()
	client, err := netcode.DialSocket(pipe{down, up, make(chan struct{})}, []netip.AddrPort{{}}, netcode.ClientConfig{Game: race})
	if err != nil {
		panic(err)
	}
	defer client.Close()

	for client.Status().Phase < netcode.Live {
		time.Sleep(race.Duration(1))
	}
	fmt.Println(client.Status().Phase)
	// Output: live
}
