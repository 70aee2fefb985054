package match_test

import (
	"testing"
	"time"
)

func TestShotNumbersTellNothingOfPullsThatFiredNothing(t *testing.T) {
	play(t, field(), func(t *testing.T, a *arena) {
		ada, bo := enter(a, "lan", vec(10, 10)), enter(a, "lan", vec(10, 30))
		first := shoot(a, ada, vec(20, 10)).Verdict.ID
		shoot(a, bo, vec(20, 30))
		if v := shoot(a, bo, vec(20, 30)).Verdict; v.Refusal == "" || v.ID != 0 {
			t.Errorf("a pull during the cooldown has the refusal %q and the number %d, want a refusal and no number", v.Refusal, v.ID)
		}
		a.Run(time.Second)
		if got := shoot(a, ada, vec(20, 10)).Verdict.ID; got != first+2 {
			t.Errorf("after shot %d and one of another player's comes shot %d, want %d", first, got, first+2)
		}
	})
}
