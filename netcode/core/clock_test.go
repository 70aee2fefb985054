package core_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

func TestClockLosesExactlyItsPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var clock core.Clock
		start := time.Now()
		for _, step := range []struct {
			paused bool
			want   time.Duration
		}{{false, 1}, {true, 1}, {true, 1}, {false, 2}, {false, 3}, {true, 3}, {false, 4}} {
			clock.SetPaused(step.paused)
			time.Sleep(time.Second)
			if got := clock.Now().Sub(start); got != step.want*time.Second {
				t.Fatalf("after %v it reads %v, want %v", time.Since(start), got, step.want*time.Second)
			}
		}
	})
}
