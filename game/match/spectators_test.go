package match_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// watched gives a setup checkpoints, and the spectators that a server has by default.
func watched(t *testing.T, setup arenatest.Setup) arenatest.Setup {
	setup.Server.Checkpoints = t.TempDir()
	setup.Server.MaxSpectators = match.UsualSpectators
	setup.Server.SpectatorDelay = host.UsualDelay
	return setup
}

func spectate(a *arena, over string) *player {
	return a.Start(netcode.ClientConfig{Spectate: true}, over)
}

// spyOn fails the test if a spectator is ever shown a fogged round as it stands on the server. The round needs bots,
// since people who stand idle are always where they were.
func spyOn(t *testing.T, a *arena, spy *player) {
	spy.Watch = func() {
		truth := a.Truth()
		if !truth.Round.Fog || len(truth.Players) == 0 || len(spy.View.Items) == 0 {
			return
		}
		elsewhere := func(p game.Player) bool {
			seen := spy.Scene.Player(p.Seat)
			return seen == nil || seen.At.Dist(p.At) > 0.5
		}
		if !slices.ContainsFunc(truth.Players, elsewhere) {
			t.Fatalf("in %+v the spectator sees every player where they are", truth.Round)
		}
	}
}

// awaitPlay waits until a spectator sees a fogged round being played.
func awaitPlay(a *arena, spectator *player) {
	a.Await("the spectator to see play", 30*time.Second, func() bool {
		round := spectator.Scene.Round
		return spectator.Live() && len(spectator.View.Items) > 0 && round.Fog && round.Hold == 0 && len(spectator.Scene.Players) > 0
	})
}

// After a restore the world stands still for up to 10 s, which is longer than the spectators' delay.
func TestSpectatorsDoNotSeeLivePositionsAfterARestore(t *testing.T) {
	for restores := 1; restores <= testlength.Choose(1, 2); restores++ {
		t.Run(fmt.Sprint(restores), func(t *testing.T) {
			arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: true}), func(t *testing.T, a *arena) {
				a.Enter("Ada", "lan")
				bo := a.Enter("Bo", "lan")
				spy := spectate(a, "lan")
				spyOn(t, a, spy)
				a.Run(15 * time.Second)
				bo.Crash() // so the room waits for as long as it can
				for range restores {
					a.Crash()
					a.Run(2 * time.Second)
					a.Revive()
					a.Run(2500 * ms)
				}
				a.Await("play to go on", 10*time.Second, func() bool { return !a.Truth().Round.Paused })
				took := a.Await("a picture of the players", 10*time.Second, func() bool { return len(spy.Scene.Players) > 0 })
				arenatest.Within(t, "seconds of play before the players are in the picture", took.Seconds(), 7.9, 8.3)
				awaitPlay(a, spy)
			})
		})
	}
}

func TestASpectatorWhoComesInAPauseWithFogSeesTheScoresAndNoPlayer(t *testing.T) {
	arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: true}), func(t *testing.T, a *arena) {
		ada := a.Enter("Ada", "lan")
		a.Run(2 * time.Second)
		a.Order("pause")
		a.Run(2 * time.Second)
		spy := spectate(a, "lan")
		spyOn(t, a, spy)
		a.Run(12 * time.Second)
		seen, truth := &spy.Scene, a.Truth()
		if !seen.Evening.Paused || len(seen.Scores) != len(truth.Scores) || len(spy.View.Players) != len(ada.View.Players) {
			t.Errorf("the spectator has %+v, %d scores and %d names; want a pause, and %d of each",
				seen.Evening, len(seen.Scores), len(spy.View.Players), len(truth.Scores))
		}
		if len(seen.Players) != 0 {
			t.Errorf("the spectator sees %d players in the pause, want none", len(seen.Players))
		}

		a.Order("resume")
		a.Await("play to go on", 10*time.Second, func() bool { return a.Truth().Round.Hold == 0 })
		took := a.Await("a picture of the players", 10*time.Second, func() bool { return len(spy.Scene.Players) > 0 })
		arenatest.Within(t, "seconds of play before the players are in the picture", took.Seconds(), 7.9, 8.3)
	})
}

func TestSpectatorsDoNotCatchUpInAStall(t *testing.T) {
	setup := watched(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: true})
	setup.Server.Hitches = []link.Outage{{Start: 15 * time.Second, Length: 9 * time.Second}}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		spy := spectate(a, "lan")
		spyOn(t, a, spy)
		a.Run(15 * time.Second)
		clockAtStall := a.Truth().Round.Seconds
		a.Run(9*time.Second + 3*time.Second)
		arenatest.Within(t, "seconds still to be shown before the stall, 3 s after it", float64(spy.Scene.Round.Seconds-clockAtStall), 4, 6)
	})
}

func TestSpectatorsWatchLiveOnlyUntilARoomHasFog(t *testing.T) {
	for name, bringFog := range map[string]func(*testing.T, *arena, *player){
		"an order": func(_ *testing.T, a *arena, _ *player) { a.Order("mode " + game.Teams.String()) },
		"a vote": func(t *testing.T, a *arena, ada *player) {
			a.Await("a ballot", time.Minute, func() bool { return len(ada.EventsOf(game.EventBallot)) > 0 })
			if _, err := ada.Client.Request(game.Vote(1)); err != nil {
				t.Fatal(err)
			}
			a.Await("the next round", time.Minute, func() bool { return a.Truth().Round.Number == 2 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			rotation := slices.Concat(arenatest.Stages(t, game.Football)[:1], arenatest.Stages(t, game.Teams)[:1])
			arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 6, Fog: true, Round: 12 * time.Second, Rotation: rotation}), func(t *testing.T, a *arena) {
				a.Revive(func(o *match.Options) { o.DelayByFog = true })
				ada, spy := a.Enter("Ada", "lan"), spectate(a, "lan")
				spyOn(t, a, spy)
				a.Await("a live picture of football", time.Second, func() bool { return spy.Scene.Football != nil })
				bringFog(t, a, ada)
				awaitPlay(a, spy)
				if got := spy.View.Status.Delay; got != host.UsualDelay {
					t.Errorf("the delay is %v, want %v", got, host.UsualDelay)
				}
			})
		})
	}
}

func TestRestoredRoundKeepsItsDelayUnderAServerWithoutFog(t *testing.T) {
	arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: true}), func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		spy := spectate(a, "lan")
		spyOn(t, a, spy)
		a.Run(10 * time.Second)
		a.Server.Suspend(time.Now())
		a.Revive(func(o *match.Options) { o.Fog, o.DelayByFog = false, true })
		a.Run(5 * time.Second)
		awaitPlay(a, spy)
	})
}

func TestHostCanChooseALivePictureOrADelayWhateverTheFog(t *testing.T) {
	for fog, delay := range map[bool]time.Duration{true: 0, false: host.UsualDelay} {
		t.Run(delay.String(), func(t *testing.T) {
			arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 4, Fog: fog}), func(t *testing.T, a *arena) {
				a.Revive(func(o *match.Options) { o.DelayByFog = true })
				spectator := spectate(a, "lan")
				a.Run(time.Second)
				a.Order("delay " + delay.String())
				a.Run(10 * time.Second)
				behind := spectator.Scene.Round.Seconds - a.Truth().Round.Seconds
				arenatest.Within(t, "seconds behind", float64(behind), delay.Seconds(), delay.Seconds()+1)
			})
		})
	}
}

func TestPlayerWhoGivesUpTheirSeatToWatchWaitsOutTheDelay(t *testing.T) {
	arenatest.PlayParallel(t, watched(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: true}), func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		a.Enter("Bo", "lan").Quit()
		spy := a.Start(netcode.ClientConfig{Name: "Bo", Spectate: true}, "lan")
		spyOn(t, a, spy)
		began := time.Now()
		awaitPlay(a, spy)
		arenatest.Within(t, "seconds until there is a picture", time.Since(began).Seconds(), 8, 8.3)
	})
}

// The countdown of a fogged round is as long as a short delay, and nobody moves in it.
func TestCountdownHidesItsPlacesButDoesNotStopTheLastRoundsEnd(t *testing.T) {
	both := []time.Duration{host.UsualDelay, 2 * time.Second}
	for _, delay := range testlength.Choose(both[:1], both) {
		t.Run(delay.String(), func(t *testing.T) {
			setup := watched(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: true, WarmUp: true, Round: 10 * time.Second})
			setup.Server.SpectatorDelay = delay
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				a.Enter("Ada", "lan")
				spy := spectate(a, "lan")
				a.Run(time.Second)
				spyOn(t, a, spy)
				a.Order("restart")
				a.Await("the end of a round", time.Minute, func() bool { return a.Truth().Round.Over && a.Truth().Round.Seconds > 1 })
				took := a.Await("the spectator to see that", time.Minute, func() bool { return spy.Scene.Round.Over && spy.Scene.Round.Seconds > 1 })
				arenatest.Within(t, "seconds until then", took.Seconds(), delay.Seconds(), delay.Seconds()+0.2)
				awaitPlay(a, spy)
			})
		})
	}
}

func TestSpectatorIsToldNothingThatIsAPlayersOwn(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.MaxSpectators = 1
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, spy := a.EnterBehind("lan", vec(10, 10)), spectate(a, "lan")
		a.Await("the spectator to join", time.Second, spy.Live)
		for _, seat := range []schema.Seat{0, ada.Seat()} {
			if err := spy.Client.Watch(seat); err != nil {
				t.Fatal(err)
			}
			a.Run(time.Second)
			a.Fire(ada, vec(20, 10))
			if refusal := a.Fire(ada, vec(20, 10)).Verdict.Refusal; refusal != game.RefusedCooldown {
				t.Fatalf("the second pull was refused as %q, want a cooldown", refusal)
			}
			a.Run(200 * ms)
			if seen := spy.Scene.Player(ada.Seat()); seen.Ammo != 0 || seen.Reload != 0 || ada.Scene.Me().Ammo == 0 {
				t.Errorf("with the view of seat %d the spectator sees %+v, want no ammunition or reload", seat, seen)
			}
		}
		var refusals []string
		for _, shot := range spy.View.Shots {
			refusals = append(refusals, shot.Verdict.Refusal)
		}
		if !slices.Equal(refusals, []string{"", ""}) {
			t.Errorf("the spectator's verdicts have the refusals %q, want only the two shots that were fired", refusals)
		}
	})
}

func TestDrainLetsSpectatorsSeeTheEnd(t *testing.T) {
	every := []time.Duration{host.UsualDelay, 0, 25 * time.Second}
	for _, delay := range testlength.Choose(every[:1], every) {
		t.Run(delay.String(), func(t *testing.T) {
			setup := watched(t, arenatest.Setup{Seed: 1, Bots: 4, Fog: true, Round: 30 * time.Second})
			setup.Server.SpectatorDelay = delay
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				ada, spectator := a.Enter("Ada", "lan"), spectate(a, "mobile")
				a.Run(12 * time.Second)
				a.Server.Drain()
				a.Await("the player to be sent away", time.Minute, func() bool { return ada.View.Status.Phase == netcode.Closed })
				result := a.Truth().Scores
				for i := range result {
					result[i].Coins, result[i].Respawn = 0, 0
				}

				took := a.Await("the close", time.Minute, func() bool { return spectator.View.Status.Phase == netcode.Closed })
				arenatest.Within(t, "seconds that the spectator stays on", took.Seconds(), delay.Seconds(), delay.Seconds()+2.5)
				if seen := &spectator.Scene; !seen.Round.Over || !slices.Equal(seen.Scores, result) {
					t.Errorf("the spectator was left with %+v and %+v, want the result %+v", seen.Round, seen.Scores, result)
				}
				if err, rooms := spectator.View.Status.Err, a.Server.Status(time.Now()).Rooms; !errors.Is(err, netcode.ErrShutdown) || len(rooms) != 0 {
					t.Errorf("the spectator is told %v, and the rooms are %+v; want a shutdown and none", err, rooms)
				}
			})
		})
	}
}
