package killcam_test

import (
	"flag"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
)

const ms = time.Millisecond

var seeds = flag.Uint64("seeds", 1, "play the seeded matches with each seed from 1 to this")

type arena = arenatest.Arena
