package match_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
)

func TestRestartBeginsAFreshRoundAtOnceFromPlayOrFromTheResults(t *testing.T) {
	setup := field(object{Class: "spawn", X: 10, Y: 2})
	setup.Round = 10 * time.Second
	play(t, setup, func(t *testing.T, a *arena) {
		host, friend := enter(a, "", vec(50, 20)), enter(a, "rtt=100ms", vec(60, 20))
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

func TestRestartReachesTheRoomOfARunningServer(t *testing.T) {
	server, err := listen(t, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	restart := func() {
		if _, err := server.Obey("restart"); err != nil {
			t.Fatal(err)
		}
	}
	restart() // with no room open
	join(t, server.Addr().String())
	restart()
	// The room outlasts its player by a few seconds, so this ends.
	for number := 1; number != 2; time.Sleep(5 * ms) {
		number = 0
		server.Visit(func(rules netcode.Rules) { number = match.RulesOf(rules).Round().Number })
		if number == 0 {
			t.Fatal("the room closed without a second round")
		}
	}
}
