package match_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestStatusGivesEachPlayersConnectionAndStanding(t *testing.T) {
	arenatest.Play(t, arenatest.Setup{Rotation: rotationOf(t, "teams", "")}, func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		a.Run(time.Second)
		want := regexp.MustCompile(`^Room \S+: .+, round 1, \d+ s left\n- Ada \(\S+:\d+, \d+ ms\): \w+, kills 0$`)
		if got := a.Order("status"); !want.MatchString(got) {
			t.Errorf("the status is %q, want it to match %s", got, want)
		}
	})
}
