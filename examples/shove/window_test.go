package main

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/physics"
)

func TestAPlayerTaunts(t *testing.T) {
	w := shelltest.Open(t, shove(), nil)
	w.Click("Play")
	w.Match()
	w.Press(ebiten.KeyT)
	w.See("Mind the edge!")
}

func TestAPhoneGetsAControlForEachAction(t *testing.T) {
	w := shelltest.Open(t, shove(), nil)
	w.AsPhone(390, 750)
	w.Touch("Play")
	match := w.Match()
	w.See("Move", "Shoot", "Throw", "Cloak")
	w.Touch("Taunt")
	w.See("Mind the edge!")
	w.Land(w.Find("Shoot")).Slide(0, -40).Lift()
	w.Until("a shot upward", func() bool {
		shots := match.History.Last().Shots
		return len(shots) > 0 && shots[0].Seen.To.Y < shots[0].Seen.From.Y-0.1
	})
}

func TestLeftThumbHoldsTheWaysThatItPointsAndKeepsItsAngle(t *testing.T) {
	var pressed, held []string
	var way physics.Vec
	g := shove()
	g.Input = func(player *controls.Player) schema.Input {
		held = nil
		for _, a := range []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right} {
			if player.Pressed(a) {
				pressed = append(pressed, a.Name)
			}
			if player.Held(a) {
				held = append(held, a.Name)
			}
		}
		way = player.Direction()
		return readInput(player)
	}
	w := shelltest.Open(t, g, nil)
	w.AsPhone(390, 750)
	w.Touch("Play")
	w.Match()
	w.See("Move")
	w.Land(w.Find("Move")).Slide(-32, -24)
	if want := []string{"up", "left"}; !slices.Equal(pressed, want) || !slices.Equal(held, want) {
		t.Errorf("%q have been pressed and %q are held, want %q", pressed, held, want)
	}
	if want := (physics.Vec{X: -0.8, Y: -0.6}); way.Dist(want) > 0.01 {
		t.Errorf("the direction is %v, want %v", way, want)
	}
}
