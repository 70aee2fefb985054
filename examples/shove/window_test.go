package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/shell/shelltest"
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
