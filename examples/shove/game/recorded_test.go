package game

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/nettest"
)

// After renaming the game or changing Move, record the file afresh: -sim 10s says where it has saved a new one.
func TestTheStepStillMakesTheRecordedRound(t *testing.T) {
	nettest.Verify(t, newGame(), "testdata/round.replay")
}
