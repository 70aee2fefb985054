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
