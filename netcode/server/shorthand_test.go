package server_test

import (
	"flag"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

const tick = time.Second / game.TickRate

// topSpeed is where thrust balances damping and rounding, in metres a second.
const topSpeed = 7.86

var seeds = flag.Uint64("seeds", 1, "play the seeded matches with each seed from 1 to this")

var east = physics.Vec{X: 1}

type object = arenatest.Object

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
