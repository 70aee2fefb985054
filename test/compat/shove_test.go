package compat_test

import (
	"testing"

	shove "github.com/hindsight/hindsight/examples/shove/game"
)

// The first release's checkpoints do not say how their entities are laid out, so the same declarations must give the same.
func TestTheExampleHasTheFingerprintOfTheFirstRelease(t *testing.T) {
	const want uint64 = 0x1440bdf97cea6a3
	if got := shove.Definition().Game.Fingerprint(); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}
