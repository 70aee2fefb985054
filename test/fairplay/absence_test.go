package fairplay

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

func TestOthersSeeASilentPlayerMarkedAwayUntilTheyReturn(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		away := func() bool {
			line, _ := bob.View.Player(ada.Seat())
			return line.Away
		}
		ada.Link.SetUnplugged(true)
		if took := a.Await("the mark", 1200*ms, away); took < time.Second {
			t.Errorf("marked away after only %v", took)
		}
		ada.Replug()
		a.Await("the mark to go", 500*ms, func() bool { return !away() })
	})
}

func TestUnpluggedBodyStopsCanBeKilledAndWaitsForItsOwner(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		seat := ada.Seat()
		ada.Press(game.Input{Move: at(0, 1)})
		a.Run(200 * ms)
		ada.Link.SetUnplugged(true)
		a.Run(3 * time.Second)
		equal(t, "velocity", a.Truth().Player(seat).Velocity, at(0, 0))
		for range 3 {
			bob.Shoot(bob.Scene.Player(seat).At)
			a.Run(1500 * ms)
		}
		equal(t, "the killer's kills", a.Truth().Score(bob.Seat()).Kills, 1)
		a.Run(4 * time.Second) // longer than a respawn takes
		if a.Truth().Player(seat) != nil {
			t.Fatal("a dead player respawned without its owner")
		}
		ada.Replug()
		a.Await("the respawn", 500*ms, func() bool { return ada.Scene.Me() != nil && ada.Scene.Score(seat).Deaths == 1 })
		equal(t, "health", ada.Scene.Me().Health, game.MaxHealth)
	})
}

func TestPlayerWhoCannotHearIsAwayAndMissesNeitherRespawnNorResult(t *testing.T) {
	play(t, setup{Round: 8 * time.Second}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		seat := ada.Seat()
		ada.Only(link.Up)
		a.Await("the mark", 1200*ms, func() bool {
			line, _ := bob.View.Player(seat)
			return line.Away
		})
		a.Rules.Kill(seat, bob.Seat())
		if a.Until(4*time.Second, func() bool { return a.Truth().Player(seat) != nil }) {
			t.Error("a dead player respawned without its owner")
		}
		a.Run(6 * time.Second)
		ada.ChangeAddress()
		ada.Replug()
		a.Run(500 * ms)
		equal(t, "results", len(ada.EventsOf(game.EventResult)), 1)
	})
}

func TestResultThatCameJustBeforeAnOutageIsNotShownAgain(t *testing.T) {
	play(t, setup{Round: 5 * time.Second}, func(t *testing.T, a *arena) {
		ada, _ := a.Pair()
		a.Await("the result", 6*time.Second, func() bool { return len(ada.EventsOf(game.EventResult)) > 0 })
		ada.Outage(2 * time.Second)
		a.Run(time.Second)
		equal(t, "results", len(ada.EventsOf(game.EventResult)), 1)
	})
}

func TestReconnectingDoesNotShortenTheWaitToRespawn(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		seat := ada.Seat()
		a.Rules.Kill(seat, bob.Seat())
		ada.Crash()
		ada.Relaunch()
		if took := a.Await("the respawn", 4*time.Second, func() bool { return a.Truth().Player(seat) != nil }); took < 2950*ms {
			t.Errorf("back after %v", took)
		}
	})
}

func TestQuittingLeavesTheBodyOpenToFireForThreeSeconds(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		seat := ada.Seat()
		ada.Quit()
		a.Run(2 * time.Second)
		bob.Shoot(at(10, 10))
		a.Run(900 * ms)
		if body := a.Truth().Player(seat); body == nil || body.Health == game.MaxHealth {
			t.Fatalf("after 2.9 s the body is %+v, want it there and hurt", body)
		}
		a.Run(300 * ms)
		equal(t, "bodies", len(a.Truth().Players), 1)
		equal(t, "seats", len(a.Room.Players()), 1)
	})
}

func TestPlayerWhoReturnsAfterTheRoundGetsItsResultAndJoinsTheNext(t *testing.T) {
	for name, back := range map[string]time.Duration{"in the pause": 9 * time.Second, "in the next round": 14 * time.Second} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{Round: 5 * time.Second}, func(t *testing.T, a *arena) {
				ada, bob := a.Pair()
				a.Earn(bob.Seat(), ada.Seat(), 2)
				ada.Outage(back - 1200*ms)
				a.Await("the next round", 6*time.Second, func() bool { return ada.Scene.Round.Number == 2 && ada.Scene.Me() != nil })
				a.Run(300 * ms)
				results := ada.EventsOf(game.EventResult)
				if len(results) != 1 {
					t.Fatalf("%d results, want one", len(results))
				}
				equal(t, "result", game.ResultOf(&results[0]), game.Result{
					Round: 1, Winner: "Bob", WinnerKills: 2, Place: 2, Of: 2, Deaths: 2,
				})
			})
		})
	}
}

func TestPlayerIsToldWhenTheGracePeriodHasRunOutAndCanJoinAnew(t *testing.T) {
	for name, mishap := range map[string]func(*player){
		"still offline": func(p *player) { p.Link.SetUnplugged(true) },
		"asleep": func(p *player) {
			p.Freeze(4 * time.Second)
			p.Tap = func(link.Direction, []byte) bool { return false }
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{Server: netcode.ServerConfig{Grace: 3 * time.Second}}, func(t *testing.T, a *arena) {
				ada, bob := a.Pair()
				seat := ada.Seat()
				a.Earn(seat, bob.Seat(), 1)
				mishap(ada)
				a.Run(2900 * ms)
				equal(t, "seats inside the grace period", len(a.Room.Players()), 2)
				a.Run(time.Second)
				equal(t, "seats after it", len(a.Room.Players()), 1)
				equal(t, "bodies after it", len(a.Truth().Players), 1)
				ada.Tap = nil
				ada.AwaitClosed(2*time.Second, netcode.ErrSeatExpired)

				ada.Relaunch()
				ada.Replug()
				if ada.Seat() == seat || a.Coins(ada.Seat()) != 0 {
					t.Errorf("joined anew in seat %d with %d coins", ada.Seat(), a.Coins(ada.Seat()))
				}
			})
		})
	}
}

func TestPlayerIsToldOfARestartAndCanJoinAnew(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, a *arena) {
		ada := a.EnterAt("Ada", at(10, 10))
		a.Restart(a.Config())
		ada.AwaitClosed(2*time.Second, netcode.ErrRestarted)
		ada.Relaunch()
		a.Await("joining anew", time.Second, ada.Live)
	})
}

func TestPlayerIsToldOfAShutdownAtOnce(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, a *arena) {
		ada := a.EnterAt("Ada", at(10, 10))
		a.Server.Close(time.Now())
		ada.AwaitClosed(60*ms, netcode.ErrShutdown)
	})
}

func TestJoinIsRefusedWithItsReason(t *testing.T) {
	play(t, setup{Server: netcode.ServerConfig{Password: "sesame"}}, func(t *testing.T, a *arena) {
		other := game.New()
		other.Name += " with other rules"
		a.Start(netcode.ClientConfig{Password: "sesame", Game: other}, ordinary).AwaitClosed(time.Second, netcode.ErrWrongVersion)
		a.Start(netcode.ClientConfig{Password: "barley"}, ordinary).AwaitClosed(time.Second, netcode.ErrWrongPassword)
		a.Start(netcode.ClientConfig{}, ordinary).AwaitClosed(time.Second, netcode.ErrWrongPassword)
		a.Start(netcode.ClientConfig{}, "loss=100%").AwaitClosed(5100*ms, netcode.ErrUnreachable)
		if a.Room != nil {
			t.Error("a refused client opened a room")
		}
		a.Await("joining with the password", time.Second, a.Start(netcode.ClientConfig{Password: "sesame"}, ordinary).Live)
	})
}

func TestPlayerWhoStepsAwayStopsIsMarkedAndKeepsTheSeat(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		away := func() bool {
			line, _ := bob.View.Player(ada.Seat())
			return line.Away
		}
		ada.Press(game.Input{Move: at(0, 1)})
		a.Run(200 * ms)
		ada.Client.SetAway(true)
		if took := a.Await("the mark", 1300*ms, away); took < time.Second {
			t.Errorf("marked away after only %v", took)
		}
		a.Run(40 * time.Second) // beyond the grace period
		equal(t, "velocity", a.Truth().Player(ada.Seat()).Velocity, at(0, 0))
		if y := a.Truth().Player(ada.Seat()).At.Y; y > 20 {
			t.Errorf("the body went from y = 10 to %.1f, want it to stop long before the wall at 40 stops it", y)
		}
		equal(t, "the mark", away(), true)
		ada.Client.SetAway(false)
		a.Await("the mark to go", 500*ms, func() bool { return !away() })
		equal(t, "resumes", ada.View.Stats.Resumes, 0)
	})
}
