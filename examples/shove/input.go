package main

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
)

var (
	shoot = &controls.Action{
		Name: "shoot", Title: "Shoot",
		Keys: []controls.Button{controls.Mouse(ebiten.MouseButtonLeft)}, Pad: []controls.PadButton{controls.PadRT},
	}
	throw = &controls.Action{
		Name: "throw", Title: "Throw a bolt", Touch: controls.OnAimedButton,
		Keys: controls.Keyboard(ebiten.KeyE), Pad: []controls.PadButton{controls.PadLT},
	}
	cloak = &controls.Action{
		Name: "cloak", Title: "Cloak, while held",
		Keys: controls.Keyboard(ebiten.KeyC), Pad: []controls.PadButton{controls.PadA},
	}
	taunt = &controls.Action{Name: "taunt", Title: "Taunt", Keys: controls.Keyboard(ebiten.KeyT)}

	actions = []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right, shoot, throw, cloak, taunt}
)

func readInput(player *controls.Player) schema.Input {
	if player.Pressed(taunt) {
		_, _ = game.Say.Send(player.Client, game.Words{Text: "Mind the edge!"}) // it fails only while the connection is down
	}
	way := player.Direction()
	in := game.Input{
		GoX:   int32(math.Round(way.X)),
		GoY:   int32(math.Round(way.Y)),
		Fire:  player.Pressed(shoot),
		Throw: player.Pressed(throw),
		Cloak: player.Held(cloak),
	}
	if in.Fire || in.Throw {
		seen := player.Frame
		me, _ := game.Pucks.Read(seen.Item(game.Pucks.ID(seen.Status.Seat)))
		in.Aim = player.Aim(me.At())
	}
	return game.Def.Pack(in)
}
