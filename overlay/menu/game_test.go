package menu_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/physics"
)

// The game of these tests has frogs that sit in a pond, and adds nothing to the menus.
type (
	frog struct{ typed.Point }
	legs struct {
		Hop bool `net:"pulse"`
	}
)

var (
	pond     = typed.New[legs]("pond/1")
	frogs    = typed.Kind[frog](pond, "frog", schema.Avatar)
	pondGame = pond.Game(core.Game{NewModel: func([]byte) (core.Model, error) { return water{}, nil }})

	hop = &controls.Action{Name: "hop", Title: "Hop", Keys: controls.Keyboard(ebiten.KeySpace), Pad: []controls.PadButton{controls.PadA}}
)

type water struct{}

func (water) Move(*core.Step) {}

type pondRules struct {
	server.BaseRules
	room *server.Room
}

func (r pondRules) Join(seat schema.Seat) {
	frogs.Spawn(r.room, seat, frog{typed.PointAt(physics.Vec{X: float64(seat), Y: 4})})
}

func newGame() shell.Game {
	return shell.Game{
		Server: host.Game{
			Title:      "Pond",
			Game:       pondGame,
			Map:        "the shallows",
			NewRules:   func(room *server.Room) server.Rules { return pondRules{room: room} },
			Bots:       3,
			MaxPlayers: 5,
		},
		Actions: []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right, hop},
		Input:   func(p *controls.Player) schema.Input { return pond.Pack(legs{Hop: p.Pressed(hop)}) },
		Look:    overlay.Look{World: paint.Rect{W: 16, H: 9}},
		Help:    "Sit on a lily.",
	}
}

func open(t *testing.T, change func(*shell.Options)) *shelltest.Window {
	return shelltest.Open(t, newGame(), change)
}

func named(o *shell.Options) { o.Settings.Name = "Ada" }

// serve starts a server without bots on loopback, until the test ends.
func serve(t *testing.T, config server.Config) *host.Server {
	s, err := host.Start(newGame().Server, host.Options{Listen: "127.0.0.1:0", Server: config})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// seeRoom waits until the player is in a match with nobody but so many bots.
func seeRoom(w *shelltest.Window, bots int) {
	match := w.Match()
	w.Until("the room to fill", func() bool {
		count := map[bool]int{}
		for _, p := range match.History.Last().Players {
			count[p.Bot]++
		}
		return count[false] == 1 && count[true] == bots
	})
}
