package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// This file tests that a round's result is right, final, and given once.

func results(p *player) (all []game.Result) {
	for _, e := range p.EventsOf(game.EventResult) {
		all = append(all, game.ResultOf(&e))
	}
	return all
}

func awaitSecondRound(a *arena, p *player) {
	a.Await("the second round", time.Minute, func() bool { return p.Scene.Round.Number == 2 })
}

func awaitLastSecond(a *arena) {
	a.Await("the last second", time.Minute, func() bool { return a.Rules.Round().Seconds == 1 })
}

// rollIn puts the ball just short of a goal's line, on its way in.
func rollIn(a *arena, goal int) {
	pitch := a.Truth().World.Level
	g := pitch.Goals[goal]
	inward := g.Mouth().Sub(pitch.KickOff()).Unit()
	at := g.Mouth()
	for over, _ := g.Over(at); over < -0.03; over, _ = g.Over(at) {
		at = at.Add(inward.Scale(0.01))
	}
	a.Rules.Roll(at, inward.Scale(6))
}

func footballOf(t *testing.T, length time.Duration) arenatest.Setup {
	return arenatest.Setup{Seed: 1, Round: length, Rotation: arenatest.Stages(t, game.Football)[:1]}
}

func TestLastTickEqualiserCountsOnce(t *testing.T) {
	t.Parallel()
	onLastTick := 0
	for lead := 900 * ms; lead < 1010*ms; lead += tick {
		arenatest.Play(t, footballOf(t, 8*time.Second), func(t *testing.T, a *arena) {
			p := a.Enter("Ada", "lan")
			a.Run(time.Second)
			rollIn(a, 0)
			awaitLastSecond(a)
			a.Run(lead)
			if a.Rules.Round().Over {
				return
			}
			rollIn(a, 1)
			a.Run(2 * tick)
			if a.Rules.Round().Seconds == 0 {
				onLastTick++
			}
			a.Await("the golden goal", 10*time.Second, func() bool { return a.Rules.Round().Phase == game.GoldenGoal })
			a.Run(time.Second)
			if goals, round := len(p.EventsOf(game.EventGoal)), a.Rules.Round(); goals != 2 || round.Over {
				t.Errorf("%v into the last second: got %d goals and the round %+v, want 2 and play going on", lead, goals, round)
			}
		})
	}
	if onLastTick == 0 {
		t.Error("no equaliser came on the last tick, want one")
	}
}

// loseToAda has Bo's side fall nine kills behind.
func loseToAda(a *arena, ada, bo *player) {
	for range 9 {
		a.Rules.Place(bo.Seat(), vec(2, 2))
		a.Rules.Kill(bo.Seat(), ada.Seat())
		a.Run(100 * ms)
	}
}

func shortTeams(t *testing.T) arenatest.Setup {
	setup := arenatest.OnTeams(t)
	setup.Bots, setup.Round = 4, 20*time.Second
	return setup
}

// winsAtTheEnd waits for the result, which must be that a player's side has won, and returns the wins of each of some others.
func winsAtTheEnd(t *testing.T, a *arena, winner *player, others ...*player) (wins []int) {
	t.Helper()
	a.Await("the end", time.Minute, func() bool { return a.Rules.Round().Over })
	scene := a.Truth()
	if score := scene.Score(winner.Seat()); score.Wins != 1 {
		t.Errorf("the winner's score is %+v, want one win", score)
	}
	for _, p := range others {
		score := scene.Score(p.Seat())
		if score.Team != scene.Round.Leader() {
			t.Errorf("seat %d ends on %v, want the winning side", p.Seat(), score.Team)
		}
		wins = append(wins, score.Wins)
	}
	return wins
}

func TestLastSecondTurncoatGetsNoWin(t *testing.T) {
	arenatest.PlayParallel(t, shortTeams(t), func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		loseToAda(a, ada, bo)
		awaitLastSecond(a)
		a.AwaitAnswer(bo, game.ChooseSide(game.NoTeam))
		if wins := winsAtTheEnd(t, a, ada, bo); wins[0] != 0 {
			t.Errorf("Bo lost for 19 s of 20, and has %d wins, want none", wins[0])
		}
	})
}

func TestWinGoesToThoseWhoPlayedForItAndNotToALastSecondArrival(t *testing.T) {
	arenatest.PlayParallel(t, shortTeams(t), func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		loseToAda(a, ada, bo)
		side := a.Truth().Score(ada.Seat()).Team
		join := func(name string) *player {
			p := a.Start(netcode.ClientConfig{Name: name}, "lan")
			a.Await(name, time.Second, p.Live)
			a.Rules.Move(p.Seat(), side)
			return p
		}
		a.Run(5 * time.Second)
		halfway := join("Cy")
		awaitLastSecond(a)
		late := join("Di")
		if got, want := winsAtTheEnd(t, a, ada, halfway, late), []int{1, 0}; !slices.Equal(got, want) {
			t.Errorf("who came halfway, and in the last second, have %v wins, want %v", got, want)
		}
	})
}

func TestResultSurvivesACrashAtTheWhistle(t *testing.T) {
	for _, cut := range []time.Duration{300 * ms, 1500 * ms} {
		for _, down := range []time.Duration{time.Second, 6 * time.Second} {
			t.Run(fmt.Sprint("link down ", cut, ", server down ", down), func(t *testing.T) {
				setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 4, Round: 10 * time.Second})
				arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
					p := a.Enter("Ada", "lan")
					awaitLastSecond(a)
					a.Run(950 * ms)
					p.Tap = func(link.Direction, []byte) bool { return false }
					a.Run(cut)
					a.Crash()
					a.Run(down)
					p.Tap = nil
					a.Revive()
					awaitSecondRound(a, p)
					if got := results(p); len(got) != 1 {
						t.Errorf("got the results %+v, want one", got)
					}
				})
			})
		}
	}
}

// The disk is slow, so that crashes fall before, within and after the write that holds the result.
func TestResultIsNotGivenTwice(t *testing.T) {
	for after := -2 * tick; after < 8*tick; after += tick {
		t.Run(fmt.Sprint(after), func(t *testing.T) {
			setup, log := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: uint64(time.Second + after), Bots: 12, Round: 6500 * ms})
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				a.SetDisk(60*ms, nil)
				p := a.Enter("Ada", "lan")
				awaitLastSecond(a)
				a.Run(time.Second + after)
				var shown []game.Score
				p.Watch = func() {
					if p.Scene.Round.Over && shown == nil {
						shown = slices.Clone(p.Scene.Scores)
					}
				}
				a.Crash()
				a.Run(2 * time.Second)
				a.Revive()
				a.Await("the result", time.Minute, func() bool { return a.Rules.Round().Over && shown != nil })
				for _, score := range shown {
					if final := a.Truth().Score(score.Seat); final.Kills != score.Kills || final.Points != score.Points {
						t.Errorf("the player was shown %+v, and it has become %+v", score, final)
					}
				}
				awaitSecondRound(a, p)
				if got, logged := results(p), strings.Count(log.String(), "round over"); len(got) != 1 || logged > 1 {
					t.Errorf("got the results %+v and %d lines in the log, want one of each", got, logged)
				}
			})
		})
	}
}

func TestGoldenGoalStaysWon(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, footballOf(t, 10*time.Second))
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.Await("the golden goal", time.Minute, func() bool { return a.Rules.Round().Phase == game.GoldenGoal })
		a.Run(1300 * ms)
		rollIn(a, 0)
		a.Await("the result", time.Second, func() bool { return len(results(p)) == 1 })
		a.Crash()
		a.Run(2 * time.Second)
		a.Revive()
		awaitSecondRound(a, p)
		if got := results(p); len(got) != 1 || got[0].WinnerKills != 1 {
			t.Errorf("got the results %+v, want one win by a goal", got)
		}
	})
}

func TestResultIsNotGivenAgainToARelaunchedClient(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 4, Round: 5 * time.Second})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.Await("the result", time.Minute, func() bool { return len(results(p)) == 1 })
		a.Run(500 * ms)
		a.Revive()
		p.Relaunch()
		awaitSecondRound(a, p)
		if got := results(p); len(got) != 1 {
			t.Errorf("got the results %+v, want one", got)
		}
	})
}

func TestWarmUpSurvivesAShortHiccupOfSomeoneUnready(t *testing.T) {
	setup := arenatest.OnTeams(t)
	setup.WarmUp, setup.Bots = true, 4
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		a.AwaitAnswer(ada, game.Ready(true))
		bo.Link.SetUnplugged(true)
		a.Run(1500 * ms)
		bo.Link.SetUnplugged(false)
		a.Run(2 * time.Second)
		if phase := a.Rules.Round().Phase; phase != game.WarmUp {
			t.Fatalf("Bo was never ready, and after a gap of 1.5 s the phase is %v, want the warm-up", phase)
		}
		bo.Client.SetAway(true) // as a hidden tab does, which keeps its seat for ever
		a.Await("the match to start without Bo", 35*time.Second, func() bool { return a.Rules.Round().Phase == game.Playing })
	})
}
