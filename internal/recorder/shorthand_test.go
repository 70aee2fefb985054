package recorder_test

import (
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

const ms = time.Millisecond

type arena = arenatest.Arena

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
