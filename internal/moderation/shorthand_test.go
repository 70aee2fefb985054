package moderation_test

import (
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
)

const ms = time.Millisecond

type arena = arenatest.Arena

type player = arenatest.Player
