package main

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
)

// Each action has two keys. A lone player may use either, and two players at one keyboard get one each.
var (
	jump = &controls.Action{
		Name: "jump", Title: "Jump, and again in the air",
		Keys: controls.Keyboard(ebiten.KeyW, ebiten.KeyArrowUp), Pad: []controls.PadButton{controls.PadA},
	}
	drop = &controls.Action{
		Name: "drop", Title: "Drop through a platform",
		Keys: controls.Keyboard(ebiten.KeyS, ebiten.KeyArrowDown),
	}
	sword = &controls.Action{
		Name: "sword", Title: "Swing the sword",
		Keys: controls.Keyboard(ebiten.KeyF, ebiten.KeyK), Pad: []controls.PadButton{controls.PadX},
	}
	grab = &controls.Action{
		Name: "grab", Title: "Hold on to a rope",
		Keys: controls.Keyboard(ebiten.KeyG, ebiten.KeyL), Pad: []controls.PadButton{controls.PadRT},
	}

	actions = []*controls.Action{controls.Left, controls.Right, jump, drop, sword, grab}
)

func readInput(player *controls.Player) schema.Input {
	stickIsDown := player.Stick().Y > 0.7
	return game.Def.Pack(game.Input{
		GoX:      int32(math.Round(player.Direction().X)),
		Jump:     player.Pressed(jump),
		HoldJump: player.Held(jump),
		Drop:     player.Held(drop) || stickIsDown,
		Swing:    player.Pressed(sword),
		Grab:     player.Held(grab),
		LetGo:    !player.Held(grab),
	})
}
