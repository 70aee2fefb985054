package server_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

// Some tests need a real game, and play the arena.
type (
	arena  = arenatest.Arena
	player = arenatest.Player
	setup  = arenatest.Setup
)

const (
	ms       = time.Millisecond
	ordinary = arenatest.Ordinary
)

var play = arenatest.PlayInYard

func at(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
