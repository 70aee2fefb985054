package client_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

// Some tests need a real game, and play the arena.
type (
	arena  = arenatest.Arena
	object = arenatest.Object
	setup  = arenatest.Setup
)

const (
	ms       = time.Millisecond
	ordinary = arenatest.Ordinary
)

const tick = time.Second / game.TickRate

// topSpeed is where thrust balances damping and rounding, in metres a second.
const topSpeed = 7.86

var (
	east  = physics.Vec{X: 1}
	west  = physics.Vec{X: -1}
	south = physics.Vec{Y: 1}
)

var play = arenatest.PlayInYard

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
