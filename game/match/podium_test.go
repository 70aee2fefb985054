package match_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// slay has one player kill another.
func slay(a *arena, victim, killer *player) {
	a.Rules.Place(victim.Seat(), vec(20, 10))
	a.Rules.Kill(victim.Seat(), killer.Seat())
	a.Run(200 * ms)
}

func awaitRound(a *arena, number int) {
	a.Await(fmt.Sprint("round ", number), time.Minute, func() bool { return a.Rules.Round().Number == number })
	a.Run(100 * ms)
}

func podiumOf(p *player) (podium game.Podium) {
	for i := range p.Events {
		podium.Hear(&p.Events[i])
	}
	return podium
}

// limit starts the server again with some limits. Call it before anyone has joined.
func limit(a *arena, limits game.Limits) { a.Revive(func(o *match.Options) { o.Limits = limits }) }

func TestScoreLimitEndsARoundOfKills(t *testing.T) {
	for name, setup := range map[string]arenatest.Setup{"alone": arenatest.Field(), "in teams": arenatest.OnTeams(t)} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				limit(a, game.Limits{Score: 2})
				ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
				slay(a, bo, ada)
				slay(a, ada, bo)
				if ada.Scene.Round.Over {
					t.Fatal("the round is over at one kill each, want it to go on")
				}
				slay(a, bo, ada)
				if s := &bo.Scene; !s.Round.Over || s.Score(ada.Seat()).Wins != 1 {
					t.Errorf("at two kills the round is %+v with %+v, want Ada's win", s.Round, s.Scores)
				}
			})
		})
	}
}

func TestScoreLimitEndsARoundOfGoals(t *testing.T) {
	setup := arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)[:1]}
	arenatest.PlayParallel(t, setup, func(_ *testing.T, a *arena) {
		a.Order("score-limit 1")
		ada := a.Enter("Ada", "lan")
		a.Run(time.Second)
		pitch := a.Truth().World.Level
		inward := pitch.Goals[0].Mouth().Sub(pitch.KickOff()).Unit()
		a.Rules.Roll(pitch.Goals[0].Mouth().Sub(inward), inward.Scale(10))
		a.Await("the result", time.Second, func() bool { return len(ada.EventsOf(game.EventResult)) == 1 })
	})
}

func TestLimitsOutOfRangeAreRefused(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		for order, cause := range map[string]string{"score-limit -1": "1 to 9999", "score-limit many": "many", "rounds 100": "1 to 99"} {
			if _, err := a.Server.Obey(strings.Fields(order)...); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %q", order, err, cause)
			}
		}
	})
	options := match.Defaults()
	options.Limits.Score = -1
	if _, err := match.Game(options); err == nil {
		t.Error("a negative score limit is accepted, want an error")
	}
}

func TestEveningEndsOnAPodiumThatSurvivesACrashAndThenBeginsAgain(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Field())
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		limit(a, game.Limits{Score: 1, Rounds: 2})
		ada, bo, cy := a.Enter("Ada", "lan"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		slay(a, cy, ada)
		awaitRound(a, 2)
		slay(a, cy, bo)
		a.Run(2 * time.Second)
		a.Crash()
		a.Revive()
		a.Await("the podium", 20*time.Second, func() bool { return cy.Scene.Evening.Podium })
		late := a.Enter("Di", "lan")
		a.Run(time.Second)

		for _, p := range []*player{cy, late} {
			podium := podiumOf(p)
			var got []string
			for _, f := range podium.Finishers {
				got = append(got, fmt.Sprint(f.Place, f.Name, f.Points))
			}
			if want := []string{"1Ada3", "1Bo3", "3Cy0"}; !slices.Equal(got, want) {
				t.Errorf("seat %d is told the standings %q, want %q", p.Seat(), got, want)
			}
			clips := match.TakeMoments(p.Client)
			if len(podium.Moments) != 1 || clips[podium.Moments[0].ID].Rerun == nil {
				t.Fatalf("seat %d has the moments %+v and %d clips, want the longest kill with its clip", p.Seat(), podium.Moments, len(clips))
			}
			if victim := game.VictimOf(&clips[podium.Moments[0].ID].Event); victim != cy.Seat() {
				t.Errorf("the clip shows the death of seat %d, want %d", victim, cy.Seat())
			}
		}

		awaitRound(a, 3)
		if s := &cy.Scene; s.RoundName() != "round 1 of 2" || s.Score(ada.Seat()).Points != 0 || len(a.Rules.Moments()) != 0 {
			t.Errorf("after the podium comes %s with %+v, want round 1 of 2 without points or moments", s.RoundName(), s.Scores)
		}
	})
}

func TestNewEveningOpensWithTheLobbyIfTheFirstDid(t *testing.T) {
	setup := arenatest.Field()
	setup.WarmUp = true
	setup.Round = 5 * time.Second
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada := a.Enter("Ada", "lan")
		ada.FrameRate = 10
		a.Order("rounds 1")
		a.AwaitAnswer(ada, game.Ready(true))
		a.Await("the podium", 20*time.Second, func() bool { return ada.Scene.Evening.Podium })
		a.Await("the lobby", 31*time.Second, func() bool { return ada.Scene.Round.Phase == game.WarmUp })
		if score := ada.Scene.Score(ada.Seat()); score.Ready || score.Points != 0 {
			t.Errorf("Ada's score is %+v, want her not ready and without points", score)
		}
	})
}

func TestArrivalAfterTheWhistleHasNoPlaceAndTakesNobodys(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		limit(a, game.Limits{Score: 1})
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		slay(a, bo, ada)
		late := a.Enter("Cy", "lan")
		s := &late.Scene
		if own := s.Score(late.Seat()); own.Place != 0 || own.Points != 0 || s.Score(bo.Seat()).Place != 2 || len(s.Standings()) != 2 {
			t.Errorf("the scores are %+v, want Bo second, and Cy without a place or points", s.Scores)
		}
		awaitRound(a, 2)
		if place := s.Score(late.Seat()).Place; place != 1 {
			t.Errorf("as the next round begins Cy's place is %d, want the first, shared by all", place)
		}
	})
}

func TestWatchingChangesNeitherNameNorScoreNorPlaceOnThePodium(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.MaxSpectators = 1
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		limit(a, game.Limits{Score: 2, Rounds: 2})
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		change := func(spectate bool) {
			old := bo
			old.Quit()
			bo = a.Start(netcode.ClientConfig{Name: "Bo", Spectate: spectate}, "lan")
			bo.ShareAddress(old.Port)
			a.Await("Bo's return", time.Second, bo.Live)
			a.Run(4 * time.Second)
			if status := a.Order("status"); !strings.Contains(status, "- Bo (") || strings.Contains(status, "Bo 2") {
				t.Errorf("the status is\n%s\nwant Bo under that name", status)
			}
		}
		slay(a, ada, bo)
		slay(a, ada, bo)
		awaitRound(a, 2)
		slay(a, ada, bo)
		change(true)
		change(false)
		if score := ada.Scene.Score(bo.Seat()); score.Points != 3 || score.Wins != 1 || score.Kills != 1 {
			t.Errorf("Bo is back with %+v, want 3 points, a win and a kill", score)
		}

		change(true)
		cy := a.Enter("Cy", "lan")
		slay(a, cy, ada)
		slay(a, cy, ada)
		a.Await("the podium", 10*time.Second, func() bool { return len(podiumOf(ada).Finishers) == 3 })
		if want := (game.Finisher{Place: 1, Name: "Bo", Points: 3, Wins: 1}); !slices.Contains(podiumOf(ada).Finishers, want) {
			t.Errorf("the podium is %+v, want %+v on it", podiumOf(ada), want)
		}
	})
}

func TestWinAtAnEarlyScoreLimitCountsForATeamMateWhoDidNotScore(t *testing.T) {
	setup := arenatest.OnTeams(t)
	setup.Round = 20 * time.Minute
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		limit(a, game.Limits{Score: 1})
		ada, foe, mate := a.Enter("Ada", "lan"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		a.Enter("Di", "lan")
		a.Run(20 * time.Second)
		late := a.Enter("Eve", "lan")
		slay(a, foe, ada)
		s := &ada.Scene
		if own := s.Score(mate.Seat()); own.Team != s.Round.Leader() || own.Points != 3 {
			t.Errorf("the team-mate has %+v, want 3 points for the winning side", own)
		}
		if own := s.Score(late.Seat()); own.Team != s.Round.Leader() || own.Points != 0 {
			t.Errorf("the latecomer has %+v, want no points on the winning side", own)
		}
	})
}

func TestOrderInTheLastBreakWaitsForThePodium(t *testing.T) {
	for order, want := range map[string]game.Mode{"mode teams": game.Teams, "restart": game.FreeForAll} {
		t.Run(order, func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.Field())
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				limit(a, game.Limits{Score: 1, Rounds: 1})
				ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
				slay(a, bo, ada)
				if answer := a.Order(order); !strings.Contains(answer, "podium") {
					t.Errorf("the answer is %q, want word of the podium", answer)
				}
				a.Run(time.Second)
				if want == game.Teams {
					a.Order(order) // nor does another such order cut the podium short
				}
				a.Run(2 * time.Second)
				a.Crash()
				a.Revive()
				a.Run(10 * time.Second)
				if all := podiumOf(bo).Finishers; !a.Rules.Evening().Podium || len(all) != 2 || all[0].Points != 3 {
					t.Fatalf("the evening is %+v with %+v, want Ada's 3 points on the podium", a.Rules.Evening(), all)
				}
				awaitRound(a, 2)
				if got := a.Rules.Round().Mode; got != want {
					t.Errorf("after the podium comes %v, want %v", got, want)
				}
			})
		})
	}
}

func TestMomentsClipIsAboutItsOwnKillAndNotTheNext(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		limit(a, game.Limits{Score: 2, Rounds: 1})
		ada, bo, cy := a.Enter("Ada", "lan"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		a.Place(ada, vec(2, 2))
		a.Place(cy, vec(21, 10))
		slay(a, bo, ada)
		slay(a, ada, cy)
		a.Run(5 * time.Second)
		a.Place(cy, vec(21, 10))
		slay(a, bo, cy)
		a.Await("the podium", 10*time.Second, func() bool { return bo.Scene.Evening.Podium })
		a.Run(time.Second)
		moments, clips := podiumOf(bo).Moments, match.TakeMoments(bo.Client)
		if len(moments) == 0 || moments[0].Name != "Ada" || clips[moments[0].ID].Rerun == nil {
			t.Fatalf("there are the moments %+v and %d clips, want Ada's long kill with its clip", moments, len(clips))
		}
		if by := clips[moments[0].ID].Event.Seat; by != ada.Seat() {
			t.Errorf("the clip is about a kill by seat %d, want %d", by, ada.Seat())
		}
	})
}

func TestSomeoneWhoComesBackIsOnTheirSideAgain(t *testing.T) {
	setup := arenatest.OnTeams(t)
	setup.Bots = 4
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		side := a.Truth().Score(ada.Seat()).Team
		a.Rules.Move(bo.Seat(), side)
		a.Run(time.Second)
		bo.Quit()
		a.Run(2 * time.Second)
		back := a.Start(netcode.ClientConfig{Name: "Bo"}, "lan")
		back.ShareAddress(bo.Port)
		a.Await("Bo's return", time.Second, back.Live)
		if got := a.Truth().Score(back.Seat()).Team; got != side {
			t.Errorf("Bo is back on %v, want %v, with Ada", got, side)
		}
	})
}
