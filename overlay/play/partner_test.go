package play_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/physics"
)

var greet = &controls.Action{Name: "greet", Title: "Greet", Keys: controls.Keyboard(ebiten.KeyG, ebiten.KeyL)}

// forTwo is the example for two players at a screen. It is written as it would be for one.
func forTwo() shell.Game {
	game := drifting()
	game.Server.Game.AllowPartner = true
	game.Actions = []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right, greet}
	game.Input = func(p *controls.Player) schema.Input {
		if p.Pressed(greet) {
			me, _ := p.Frame.Player(p.Frame.Status.Seat)
			_, _ = shove.Say.Send(p.Client, shove.Words{Text: me.Name})
		}
		way := p.Direction()
		return shove.Def.Pack(shove.Input{GoX: int32(way.X), GoY: int32(way.Y)})
	}
	return game
}

func openForTwo(t *testing.T, game shell.Game, venue screen.Venue) (*shelltest.Window, *play.Screen) {
	w := shelltest.Open(t, game, func(o *shell.Options) { o.Settings.Name = "Ann" })
	w.Show(w.Env().Go.Join(venue))
	return w, w.Match()
}

// awaitSteering waits until the newest snapshot has each player thrusting some way along X.
func awaitSteering(w *shelltest.Window, match *play.Screen, first, second int32) {
	w.Until("each to steer their own puck", func() bool {
		f := match.History.Last()
		one, other := shove.Pucks.For(f.Truth, f.Status.Seat), shove.Pucks.For(f.Truth, f.Status.Partner)
		return other != nil && one.GoX == first && other.GoX == second
	})
}

func TestASecondPlayerJoinsFromTheMenuAndHasTheSecondKeys(t *testing.T) {
	w, match := openForTwo(t, forTwo(), screen.Venue{})
	w.See("second player")
	w.Press(ebiten.KeyF1)
	w.See("Add or remove a second player", "Move the second player")
	w.Press(ebiten.KeyEscape, ebiten.KeyEscape)
	w.Click("Match and players", "Add a second player")
	w.See("Ann 2 has joined")

	said := func(name string) bool {
		for e := range match.History.Events(1 << 40) {
			words, _ := shove.Said.Read(e)
			speaker, _ := match.History.Last().Player(e.Seat)
			if words.Text == name && speaker.Name == name {
				return true
			}
		}
		return false
	}
	w.Press(ebiten.KeyL)
	w.Until("the second player's greeting", func() bool { return said("Ann 2") })
	if said("Ann") {
		t.Error("the second player's key has worked for the first too")
	}
	w.Press(ebiten.KeyG)
	w.Until("the first player's greeting", func() bool { return said("Ann") })

	w.Pad.Left = physics.Vec{X: 1} // the first player was at the keyboard, so the one gamepad is the second's
	awaitSteering(w, match, 0, 1)
	w.Press(ebiten.KeyF2)
	w.See("The second player has left.")
	if status := match.History.Last().Status; status.Partner != 0 || status.Stale {
		t.Errorf("after the key the status is %+v, want live and alone", status)
	}
}

func TestStartOnASecondGamepadAddsItsPlayer(t *testing.T) {
	w, match := openForTwo(t, forTwo(), screen.Venue{})
	w.SecondPad = &controls.PadState{}
	w.Tap(controls.PadStart)
	w.See("Paused")
	w.Tap(controls.PadStart)

	w.SecondPad.Down[controls.PadStart] = true
	w.See("plays with a gamepad")
	w.SecondPad.Down[controls.PadStart] = false
	w.Pad.Left = physics.Vec{X: -1}
	w.SecondPad.Left = physics.Vec{X: 1}
	awaitSteering(w, match, -1, 1)
}

func TestAPlayerKeepsTheGamepadThatTheyWereUsing(t *testing.T) {
	w, match := openForTwo(t, forTwo(), screen.Venue{})
	w.Lean(1, 0, 1)
	w.Press(ebiten.KeyF2)
	w.See("Ann 2 has joined, and plays with ↑")
	w.Pad.Left = physics.Vec{X: -1}
	awaitSteering(w, match, -1, 0)
}

func TestThePlayersAreToldWhyThereIsNoSecondSeat(t *testing.T) {
	full, err := host.Start(forTwo().Server, host.Options{Venue: host.Solo, Server: server.Config{MaxPlayers: 1}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = full.Close() })
	w, _ := openForTwo(t, forTwo(), screen.Venue{Address: full.Addr().String(), Partner: true})
	w.See("second player has no seat: the server is full")
}

func TestAGameForOneOffersNoSecondPlayer(t *testing.T) {
	w, _ := openForTwo(t, drifting(), screen.Venue{Partner: true})
	w.Press(ebiten.KeyF2, ebiten.KeyEscape)
	w.See("Paused")
	if strings.Contains(w.Text(), "second player") {
		t.Errorf("the screen speaks of a second player: %s", w.Text())
	}
}

func TestTheCameraKeepsBothPlayersInView(t *testing.T) {
	game := forTwo()
	game.Look.World = paint.Around(paint.Point{}, 400, 400)
	var camera paint.Camera
	game.Input = func(p *controls.Player) schema.Input {
		camera = p.Camera
		return schema.Input{}
	}
	var room *server.Room
	newRules := game.Server.NewRules
	game.Server.NewRules = func(r *server.Room) server.Rules {
		room = r
		return boundless{newRules(r)}
	}
	w, match := openForTwo(t, game, screen.Venue{Partner: true})
	w.See("Ann 2 has joined")
	status := match.History.Last().Status
	match.Session.Server.Visit(func(server.Rules) {
		shove.Pucks.For(room.State(), status.Partner).Body = typed.BodyAt(physics.Vec{X: 70, Y: 30}, 0)
	})
	at := func(seat schema.Seat) core.Point { return match.History.Last().Item(shove.Pucks.ID(seat)).At() }
	w.Until("the two to be far apart", func() bool { return at(status.Partner).X > 69 })
	w.Wait(100 * time.Millisecond)
	for _, seat := range []schema.Seat{status.Seat, status.Partner} {
		if drawn := camera.ToCanvas(at(seat).X, at(seat).Y); !camera.Area.Holds(drawn) {
			t.Errorf("seat %d is drawn at %v, outside %v", seat, drawn, camera.Area)
		}
	}
}

// boundless lets pucks leave the ring.
type boundless struct{ server.Rules }

func (boundless) Tick([]*core.Verdict) {}
