package game_test

import (
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

const ms = time.Millisecond

const tick = time.Second / game.TickRate

var east = physics.Vec{X: 1}

type arena = arenatest.Arena

type player = arenatest.Player

type object = arenatest.Object

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
