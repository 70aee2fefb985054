package server_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestShotNumbersTellNothingOfPullsThatFiredNothing(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada, bo := a.EnterBehind("lan", vec(10, 10)), a.EnterBehind("lan", vec(10, 30))
		first := a.Fire(ada, vec(20, 10)).Verdict.ID
		a.Fire(bo, vec(20, 30))
		if v := a.Fire(bo, vec(20, 30)).Verdict; v.Refusal == "" || v.ID != 0 {
			t.Errorf("a pull during the cooldown has the refusal %q and the number %d, want a refusal and no number", v.Refusal, v.ID)
		}
		a.Run(time.Second)
		if got := a.Fire(ada, vec(20, 10)).Verdict.ID; got != first+2 {
			t.Errorf("after shot %d and one of another player's comes shot %d, want %d", first, got, first+2)
		}
	})
}
