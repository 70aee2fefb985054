// Package tutorial is a newcomer's first minute: a private match on a small map, and a card that leads them through it.
package tutorial

import (
	_ "embed" // the map
	"fmt"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

//go:embed practice.tmj
var practiceMap []byte

// Places on the map.
var (
	start       = physics.Vec{X: 5, Y: 8.5}
	beacon      = physics.Vec{X: 14, Y: 5.5}
	dummysPlace = physics.Vec{X: 23, Y: 6.5}
)

// Match is the Match of a venue that is the lesson.
type Match struct{}

// Configure makes the arena's server the lesson's, which records nothing and takes no orders.
func Configure(arena *host.Game, o *host.Options) error {
	practice, err := rotation.ParseMap(practiceMap)
	if err != nil {
		return fmt.Errorf("the lesson's map: %w", err)
	}
	arena.Setup = practice.Setup()
	arena.Map = practice.Level.Name
	arena.NewRules = newRules
	arena.Orders = nil
	arena.OrderMemory = nil
	o.NoRecording = true
	return nil
}

// rules are the arena's, with a dummy that never fires. It stands still until the player says that they are ready, and from then
// on it rams them. Nobody can predict a shove from another player, so on a bad link that makes for corrections.
type rules struct {
	*game.Rules
	room          *netcode.Room
	player, dummy schema.Seat
	ramming       bool

	items []netcode.Item
	scene game.Scene // the dummy's
}

func newRules(room *netcode.Room) netcode.Rules {
	return &rules{Rules: game.NewRules(room, game.Options{Mode: game.FreeForAll, Round: game.MaxRound}), room: room}
}

// Join implements netcode.Rules.
func (r *rules) Join(seat schema.Seat) {
	r.Rules.Join(seat)
	if r.player == 0 {
		r.player = seat
		r.Place(seat, start)
	}
}

// Handle implements netcode.Rules.
func (r *rules) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	if request.Kind == game.RequestReady {
		r.ramming = true
		return ""
	}
	return r.Rules.Handle(seat, request)
}

// Tick implements netcode.Rules.
func (r *rules) Tick(fired []*netcode.Verdict) {
	r.Rules.Tick(fired)
	if r.player == 0 {
		return
	}
	if r.dummy == 0 {
		r.dummy = r.room.AddBot("Dummy")
		r.Place(r.dummy, dummysPlace)
	}
	r.room.Steer(r.dummy, r.dummysInput().Pack())
}

func (r *rules) dummysInput() game.Input {
	const dashFrom = 4 // metres
	r.items = r.room.AppendView(r.items[:0], r.dummy)
	r.scene.Read(r.room.Model().(*game.World), r.dummy, r.items)
	me, player := r.scene.Me(), r.scene.Player(r.player)
	if me == nil || player == nil {
		return game.Input{}
	}
	way := player.At.Sub(me.At)
	in := game.Input{Aim: way.Angle()}
	switch {
	case !r.ramming:
	case me.DashWait > 0:
		// It goes round to the outside for its next run. A player who is pinned in a corner would have nothing to correct.
		outward := player.At.Sub(r.scene.World.Level.Size.Scale(0.5)).Unit()
		runUp := player.At.Add(outward.Scale(dashFrom))
		in.Move = runUp.Sub(me.At).Unit()
	default:
		in.Move = way.Unit()
		in.Dash = way.Len() < dashFrom
	}
	return in
}
