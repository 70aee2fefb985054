package game

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/nettest"
)

// To record the file afresh, run the game with -sim 10s -data DIR, and take it from DIR/replays.
func TestTheStepStillMakesTheRecordedRound(t *testing.T) {
	nettest.Verify(t, newGame(), "testdata/round.replay")
}
