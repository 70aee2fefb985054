package match_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// This file tests that orders hold from now on, and through a crash.

// stage returns the title of what the room is playing.
func stage(a *arena) string {
	return a.Rules.Round().Mode.Title() + " on " + a.Truth().World.Level.Name
}

func wantStage(t *testing.T, a *arena, want string) {
	t.Helper()
	if got := stage(a); got != want {
		t.Errorf("the room plays %s, want %s", got, want)
	}
}

// nextStages plays some more rounds, and returns their titles.
func nextStages(a *arena, n int) (titles []string) {
	for range n {
		number := a.Rules.Round().Number
		a.Await("the next round", 2*time.Minute, func() bool { return a.Rules.Round().Number != number })
		titles = append(titles, stage(a))
	}
	return titles
}

func rotationOf(t *testing.T, modes, maps string) []rotation.Stage {
	t.Helper()
	stages, err := rotation.Parse(modes, maps)
	if err != nil {
		t.Fatal(err)
	}
	return stages
}

func TestModeOrderHoldsFromNowOn(t *testing.T) {
	for _, modes := range []string{"ffa", "ffa,teams,football"} {
		t.Run(modes, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Setup{Rotation: rotationOf(t, modes, ""), Round: 5 * time.Second}, func(t *testing.T, a *arena) {
				a.Enter("Ada", "lan")
				a.Order("mode teams")
				a.Run(200 * ms)
				want := []string{"Teams on Sluice", "Teams on Temple", "Teams on Foundry"}
				if got := nextStages(a, 3); !slices.Equal(got, want) {
					t.Errorf("the next rounds are %q, want %q", got, want)
				}
			})
		})
	}
}

func TestMapOrderHoldsFromNowOnInEachModeThatItCanHost(t *testing.T) {
	setup := arenatest.Setup{Rotation: rotationOf(t, "ffa,teams,football", ""), Round: 5 * time.Second}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		a.Order("map temple")
		a.Run(200 * ms)
		want := []string{"Teams on Temple", "Free-for-all on Temple"}
		if got := nextStages(a, 2); !slices.Equal(got, want) {
			t.Errorf("the next rounds are %q, want %q", got, want)
		}
	})
}

// ownMap writes a map that can host only a free-for-all, and returns its path.
func ownMap(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name+".tmj")
	if err := os.WriteFile(path, arenatest.Map(40, 21), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOwnMapComesBackAfterFootball(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Rotation: rotationOf(t, "ffa", ownMap(t, "attic"))})
	loft := ownMap(t, "loft")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		for _, step := range [][2]string{
			{"mode football", "Football on Stadium"}, {"mode ffa", "Free-for-all on attic"},
			{"map " + loft, "Free-for-all on loft"}, {"mode football", "Football on Stadium"}, {"map rink", "Football on Rink"},
			{"mode ffa", "Free-for-all on loft"}, {"map attic", "Free-for-all on attic"},
		} {
			a.Order(step[0])
			a.Revive()
			a.Run(100 * ms)
			wantStage(t, a, step[1])
		}
	})
}

func TestAnsweredOrderSurvivesACrash(t *testing.T) {
	for order, holds := range map[string]func(a *arena, bo *player) bool{
		"map temple": func(a *arena, _ *player) bool { return stage(a) == "Teams on Temple" },
		"restart":    func(a *arena, _ *player) bool { return a.Rules.Round().Number == 2 },
		"bots 8":     func(a *arena, _ *player) bool { return len(a.Room.Players()) == 8 },
		"move Bo":    func(a *arena, bo *player) bool { return a.Truth().Score(bo.Seat()).Team == game.Orange },
		"kick Bo":    func(_ *arena, bo *player) bool { return errors.Is(bo.View.Status.Err, netcode.ErrRemoved) },
	} {
		t.Run(order, func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.OnTeams(t))
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				a.Enter("Ada", "lan")
				bo := a.Enter("Bo", "lan")
				if holds(a, bo) {
					t.Fatal("the order would change nothing")
				}
				a.SetDisk(30*ms, nil)
				answer := a.Order(order)
				a.Revive()
				a.Run(6 * time.Second)
				if !holds(a, bo) {
					t.Errorf("the answer was %q, and after a crash the status is\n%s", answer, a.Order("status"))
				}
			})
		})
	}
}

func TestOrdersSurviveACrashOfAnEmptyServer(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Bots: 4})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Order("mode football")
		a.Order("bots 8")
		for _, down := range []time.Duration{2 * time.Second, time.Minute} {
			a.Crash()
			a.Run(down)
			a.Revive()
		}
		a.Enter("Ada", "lan")
		wantStage(t, a, "Football on Stadium")
		if got := len(a.Room.Players()); got != 8 {
			t.Errorf("got %d players, want 8", got)
		}

		a.Server.Close(time.Now())
		a.Revive()
		a.Enter("Bo", "lan")
		wantStage(t, a, "Free-for-all on Foundry") // a server that was stopped for good leaves no orders
	})
}

func TestOrderHoldsOverANewFlagEvenIfItChangedNothing(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Bots: 4})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Order("bots 4")
		a.Revive(func(o *match.Options) { o.Bots = 10 })
		a.Enter("Ada", "lan")
		if got := len(a.Room.Players()); got != 4 {
			t.Errorf("got %d players, want the 4 of the order", got)
		}
	})
}

func TestDamagedOrdersAreSetAside(t *testing.T) {
	setup, log := arenatest.WithCheckpoints(t, arenatest.Setup{})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Order("mode football")
		a.Crash()
		if err := os.Truncate(arenatest.Checkpoints(setup, "orders")[0], 100); err != nil {
			t.Fatal(err)
		}
		a.Revive()
		a.Enter("Ada", "lan")
		wantStage(t, a, "Free-for-all on Foundry")
		if aside := arenatest.Checkpoints(setup, "*orders.set-aside"); len(aside) != 1 || !strings.Contains(log.String(), "checksum is wrong") {
			t.Errorf("got the files %q set aside, want one with its cause in the log:\n%s", aside, log)
		}
	})
}

// The fixture is what a server kept of "map rink", "mode football", "bots 6" and "round 90s". It is never written again.
func TestOrdersOfVersion1AreRestored(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Order("bots 2")
		a.Crash()
		fixture, err := os.ReadFile("testdata/football-v1.orders")
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(arenatest.Checkpoints(setup, "orders")[0], fixture, 0o600); err != nil {
			t.Fatal(err)
		}
		a.Revive()
		a.Enter("Ada", "lan")
		wantStage(t, a, "Football on Rink")
		if players, seconds := len(a.Room.Players()), a.Rules.Round().Seconds; players != 6 || seconds < 85 || seconds > 90 {
			t.Errorf("got %d players with %d s left, want 6 with nearly 90", players, seconds)
		}
	})
}

func TestVoteMeansWhatItSaysAfterARestart(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 4, Round: 5 * time.Second, Rotation: arenatest.Stages(t, game.Modes()...)})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.Await("a ballot", time.Minute, func() bool { return len(p.EventsOf(game.EventBallot)) > 0 })
		ballot := game.BallotOf(&p.EventsOf(game.EventBallot)[0])
		a.AwaitAnswer(p, game.Vote(2))
		a.Revive(func(o *match.Options) { o.Rotation = rotationOf(t, "teams", "temple") })
		want := []string{ballot[1], "Teams on Temple"}
		if got := nextStages(a, 2); !slices.Equal(got, want) || !strings.HasPrefix(ballot[1], "Football") {
			t.Errorf("the next rounds are %q, want the football that was voted for and then the new flags: %q", got, want)
		}
	})
}

func TestFogFlagWaitsForTheNextRound(t *testing.T) {
	for name, fog := range map[string]bool{"turned off": true, "turned on": false} {
		t.Run(name, func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 8, Fog: fog})
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				p := a.Enter("Ada", "lan")
				check := func(when string, want bool) {
					hides := a.Until(10*time.Second, func() bool { return len(a.Truth().Players) > len(p.Scene.Players)+2 })
					if told := p.Scene.Round.Fog; hides != want || told != want {
						t.Errorf("%s: players are hidden: %v, and the client is told so: %v, want %v", when, hides, told, want)
					}
				}
				a.Revive(func(o *match.Options) { o.Fog = !fog })
				a.Run(5 * time.Second)
				check("in the same round", fog)
				a.Order("restart")
				a.Run(time.Second)
				check("in the next", !fog)
			})
		})
	}
}

func TestBotsFlagWaitsForTheNextRound(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 8})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		a.Revive(func(o *match.Options) { o.Bots = 2 })
		a.Order("skill hard")
		a.Run(time.Second)
		before := len(a.Room.Players())
		a.Order("restart")
		a.Run(time.Second)
		if after := len(a.Room.Players()); before != 8 || after != 2 {
			t.Errorf("got %d players and then %d, want 8 in the same round and 2 in the next", before, after)
		}
	})
}

func TestNoOrderReplacesTheLastRoundOfADrain(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Setup{Round: 5 * time.Second}, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.Server.Drain()
		for _, order := range []string{"mode teams", "map temple", "rotate ffa,teams", "restart"} {
			a.ExpectRefusal(order, "the server is stopping")
		}
		a.Order("say Goodbye")
		a.Await("the result", 5*time.Second, func() bool { return len(p.EventsOf(game.EventResult)) > 0 })
		wantStage(t, a, "Free-for-all on Foundry")
	})
}
