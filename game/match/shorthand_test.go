package match_test

import (
	"flag"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

const ms = time.Millisecond

var seeds = flag.Uint64("seeds", 1, "play the seeded matches with each seed from 1 to this")

var east = physics.Vec{X: 1}

type arena = arenatest.Arena

type player = arenatest.Player

type object = arenatest.Object

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
