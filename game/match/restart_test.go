package match_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestRestartBeginsAFreshRoundAtOnceFromPlayOrFromTheResults(t *testing.T) {
	setup := arenatest.Field(object{Class: "spawn", X: 10, Y: 2})
	setup.Round = 10 * time.Second
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		host, friend := a.EnterBehind("", vec(50, 20)), a.EnterBehind("rtt=100ms", vec(60, 20))
		restart := func(number int) {
			t.Helper()
			a.Rules.Restart()
			a.Run(500 * ms)
			if r := a.Rules.Round(); r.Number != number || r.Over || r.Seconds != 10 {
				t.Fatalf("the round is %+v, want the start of number %d", r, number)
			}
			if caches := a.Truth().Caches; len(caches) > 0 {
				t.Fatalf("the last round's caches are still there: %v", caches)
			}
			for _, p := range []*player{host, friend} {
				if score, me := p.Scene.Score(p.Seat()), p.Scene.Me(); score.Kills != 0 || score.Deaths != 0 || me == nil || me.At.X > 11 {
					t.Fatalf("seat %d has %+v, and is at %+v", p.Seat(), score, me)
				}
			}
		}
		a.Rules.Kill(friend.Seat(), host.Seat())
		host.Press(game.Input{Move: east})
		a.Run(200 * ms)
		host.Press(game.Input{})
		restart(2)
		a.Await("the results", 10*time.Second, func() bool { return a.Rules.Round().Over })
		restart(3)
	})
}
