package game_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

var (
	orangeBase = physics.Vec{X: 10, Y: 10}
	blueBase   = physics.Vec{X: 50, Y: 10}
	// midfield is on Blue's side of the wall.
	midfield = physics.Vec{X: 40, Y: 20}
)

// flagField is 60 by 40 m, with a wall between the bases that ends at y = 30.
func flagField() arenatest.Setup {
	return arenatest.Setup{Seed: 1, Mode: game.CaptureTheFlag, Fog: true, Map: arenatest.Map(60, 40,
		object{Class: "wall", X: 30, Y: 15, W: 1, H: 30},
		object{Class: "orange flag", X: orangeBase.X, Y: orangeBase.Y}, object{Class: "orange spawn", X: 3, Y: 20},
		object{Class: "blue flag", X: blueBase.X, Y: blueBase.Y}, object{Class: "blue spawn", X: 57, Y: 20},
	)}
}

// playFlags seats Ada for Orange on a slow link, and Bo for Blue on a fast one.
func playFlags(t *testing.T, setup arenatest.Setup, story func(t *testing.T, a *arena, ada, bo *player)) {
	t.Helper()
	arenatest.Play(t, setup, func(t *testing.T, a *arena) {
		ada := a.Enter("Ada", "rtt=200ms")
		story(t, a, ada, a.Enter("Bo", "lan"))
	})
}

// carryTo moves a player within one life, so that a flag goes with them.
func carryTo(a *arena, p *player, to physics.Vec) {
	body := a.Body(p)
	a.Rules.Shove(p.Seat(), to.Sub(body.At), body.Velocity.Scale(-1))
	a.Run(50 * time.Millisecond)
}

func wantFlag(t *testing.T, a *arena, owners game.Team, at physics.Vec, carrier *player) {
	t.Helper()
	got := a.Truth().Flag(owners)
	if got.At.Dist(at) > 0.1 || carrier == nil && got.Carrier != 0 || carrier != nil && got.Carrier != carrier.Seat() {
		t.Errorf("%v's flag is %+v, want it at %v and carried: %t", owners, *got, at, carrier != nil)
	}
}

func wantRulings(t *testing.T, a *arena, p *player, patterns ...string) {
	t.Helper()
	a.Run(500 * time.Millisecond)
	matches := func(got, pattern string) bool { return regexp.MustCompile("^" + pattern + "$").MatchString(got) }
	if got := rulings(p); !slices.EqualFunc(got, patterns, matches) {
		t.Errorf("the rulings are %q, want %q", got, patterns)
	}
}

func TestOwnTakeAndReturnShowBeforeTheServerKnowsOfThem(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		carryTo(a, bo, orangeBase)
		carryTo(a, bo, blueBase.Add(physics.Vec{X: 7}))
		a.Rules.Place(bo.Seat(), physics.Vec{X: 57, Y: 35})
		a.Place(ada, blueBase.Add(physics.Vec{X: -4}))
		ada.Press(game.Input{Move: physics.Vec{X: 1}})
		a.Await("Ada to see her take", 2*time.Second, func() bool { return ada.Scene.Flag(game.Blue).Carrier == ada.Seat() })
		wantFlag(t, a, game.Blue, blueBase, nil)
		ada.Watch = func() {
			if flag := ada.Scene.Flag(game.Orange); flag == nil || flag.At != orangeBase && flag.At.X < blueBase.X {
				t.Fatalf("her own flag is drawn as %+v, want it where it lay or at its base", flag)
			}
		}
		a.Await("Ada to see her return", 2*time.Second, func() bool { return ada.Scene.Flag(game.Orange).AtBase() })
		if a.Truth().Flag(game.Orange).AtBase() {
			t.Error("the server had the return before Ada saw it")
		}
		watchOwnFlag := ada.Watch
		ada.Watch = func() {
			watchOwnFlag()
			if flag := ada.Scene.Flag(game.Blue); flag.Carrier != ada.Seat() || flag.At != ada.Scene.Me().At {
				t.Fatalf("the flag is drawn as %+v, and Ada at %v", *flag, ada.Scene.Me().At)
			}
		}
		a.Run(time.Second)
		takes, returns := len(ada.EventsOf(game.EventFlagTaken)), len(ada.EventsOf(game.EventFlagReturned))
		if counted := a.Truth().Score(ada.Seat()).Assists; takes != 1 || returns != 1 || counted != 1 || len(ada.Corrections) > 0 {
			t.Errorf("got %d takes, %d returns, %d counted and the corrections %+v; want 1, 1, 1 and none", takes, returns, counted, ada.Corrections)
		}
	})
}

func TestRaceForAFlagHasARulingAndCorrectsNobody(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		carryTo(a, ada, blueBase)
		carryTo(a, ada, midfield)
		a.Place(ada, midfield.Add(physics.Vec{X: -4}))
		ada.Press(game.Input{Move: physics.Vec{X: 1}})
		a.Await("Ada to see her take", 2*time.Second, func() bool { return ada.Scene.Flag(game.Blue).Carrier == ada.Seat() })
		carryTo(a, bo, midfield.Add(physics.Vec{X: 0.2, Y: 1.15}))
		wantRulings(t, a, ada, `Returned: Bo reached Blue's flag \d+ ms before Ada`)
		if flag := ada.Scene.Flag(game.Blue); !flag.AtBase() || len(ada.Corrections) > 0 {
			t.Errorf("Ada is left with the flag %+v and the corrections %+v, want it at its base and none", *flag, ada.Corrections)
		}
	})
}

func TestEscortWhoFollowsATakeIsNotGivenAway(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		cy := a.Enter("Cy", "lan")
		if truth := a.Truth(); truth.Score(cy.Seat()).Team != truth.Score(ada.Seat()).Team {
			t.Fatal("Cy is not on Ada's side")
		}
		carryTo(a, ada, blueBase.Add(physics.Vec{X: 0.6}))
		carryTo(a, cy, blueBase.Add(physics.Vec{X: -0.6}))
		wantRulings(t, a, bo)
	})
}

func TestCaptureIsAmongTheEveningsBestMoments(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, _ *player) {
		a.Order("rounds 2")
		a.Order("restart")
		a.Run(5 * time.Second)
		carryTo(a, ada, blueBase)
		carryTo(a, ada, orangeBase)
		if got := a.Rules.Moments(); len(got) != 1 || got[0].Title != "Boldest capture" || got[0].Name != "Ada" {
			t.Errorf("the moments are %+v, want Ada's capture", got)
		}
	})
}

func TestCaptureNeedsTheOwnFlagAtItsBase(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		carryTo(a, ada, blueBase)
		carryTo(a, bo, orangeBase)
		carryTo(a, bo, midfield)
		carryTo(a, ada, orangeBase)
		wantRulings(t, a, bo, `No capture: Orange's own flag had been taken from the base \d+ ms before Ada got there`)
		a.Rules.Kill(bo.Seat(), ada.Seat())
		a.Run((game.FlagReturnSeconds - 1) * time.Second)
		wantFlag(t, a, game.Orange, midfield, nil)
		if score := a.Truth().Round.Score(game.Orange); score != 0 {
			t.Errorf("Orange has %d, want nothing for a kill or at an empty base", score)
		}
		a.Run(2 * time.Second)
		wantFlag(t, a, game.Orange, orangeBase, nil)
		wantFlag(t, a, game.Blue, blueBase, nil)
		if s := &bo.Scene; s.Round.Score(game.Orange) != 1 || s.Score(ada.Seat()).Goals != 1 || len(bo.EventsOf(game.EventFlagCaptured)) != 1 {
			t.Errorf("got the round %+v and the scores %+v, want one capture by Ada", s.Round, s.Scores)
		}
		if got := rulings(bo); !slices.Contains(got, "Capture for Orange: Ada brought Blue's flag to the base, and Orange's own was there") {
			t.Errorf("the rulings are %q, want one on the capture", got)
		}
	})
}

func TestCloseCallsAtABaseHaveRulings(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		carryTo(a, ada, blueBase)
		carryTo(a, ada, orangeBase.Add(physics.Vec{X: 1}))
		carryTo(a, bo, orangeBase.Add(physics.Vec{X: -1}))
		wantRulings(t, a, ada, "Capture for Orange: .*", `Capture stands: Ada reached the base \d+ ms before Bo took Orange's flag from it`)
	})
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		a.Place(bo, orangeBase.Add(physics.Vec{X: 2, Y: -6}))
		short := orangeBase.Add(physics.Vec{X: 2})
		for range 3 {
			carryTo(a, ada, blueBase)
			carryTo(a, ada, short)
			a.Run(time.Second)
			a.Fire(bo, short)
		}
		wantRulings(t, a, ada, "No capture: Ada was killed 80 cm short of Orange's flag")
	})
}

func TestFlagIsDroppedWhereItsCarrierWas(t *testing.T) {
	for name, lose := range map[string]func(a *arena, ada, bo *player){
		"killed":        func(a *arena, ada, bo *player) { a.Rules.Kill(ada.Seat(), bo.Seat()) },
		"leaves":        func(_ *arena, ada, _ *player) { ada.Client.Close() },
		"kicked":        func(a *arena, _, _ *player) { a.Order("kick Ada") },
		"cut off":       func(_ *arena, ada, _ *player) { ada.Link.SetUnplugged(true) },
		"changes sides": func(a *arena, _, _ *player) { a.Order("move Ada") },
	} {
		t.Run(name, func(t *testing.T) {
			playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
				carryTo(a, ada, blueBase)
				carryTo(a, ada, midfield)
				wantFlag(t, a, game.Blue, midfield, ada)
				lose(a, ada, bo)
				a.Run(4 * time.Second)
				wantFlag(t, a, game.Blue, midfield, nil)
				if takes, drops := len(bo.EventsOf(game.EventFlagTaken)), len(bo.EventsOf(game.EventFlagDropped)); takes != 1 || drops != 1 {
					t.Errorf("Bo was told of %d takes and %d drops, want one of each", takes, drops)
				}
			})
		})
	}
}

func TestFogHidesAPlayerOnlyWhileTheyHaveNoFlag(t *testing.T) {
	playFlags(t, flagField(), func(t *testing.T, a *arena, ada, bo *player) {
		behindTheWall := physics.Vec{X: 20, Y: 5}
		wantSeen := func(want bool) {
			t.Helper()
			a.Run(1500 * time.Millisecond)
			sent := bo.Scene.Player(ada.Seat())
			if (sent != nil) != want || want && sent.Shadowed {
				t.Errorf("Bo has Ada as %+v, want her seen: %t", sent, want)
			}
		}
		carryTo(a, ada, behindTheWall)
		wantSeen(false)
		carryTo(a, ada, blueBase)
		carryTo(a, ada, behindTheWall)
		wantSeen(true)
		carryTo(a, ada, orangeBase)
		wantSeen(false)
	})
}

func TestLevelScoreGoesToAGoldenCaptureThatEarnsTheModesOwnAward(t *testing.T) {
	setup := flagField()
	setup.Round = 8 * time.Second
	playFlags(t, setup, func(t *testing.T, a *arena, ada, bo *player) {
		for range 2 { // two goals would make a top scorer
			for _, run := range []struct {
				by       *player
				from, to physics.Vec
			}{{ada, blueBase, orangeBase}, {bo, orangeBase, blueBase}} {
				carryTo(a, run.by, run.from)
				carryTo(a, run.by, run.to)
				carryTo(a, run.by, run.to.Add(physics.Vec{Y: 8}))
			}
		}
		a.Await("the golden capture", 10*time.Second, func() bool { return bo.Scene.Round.Phase == game.GoldenGoal })
		carryTo(a, ada, blueBase)
		carryTo(a, ada, orangeBase)
		a.Run(time.Second)
		result, award := game.ResultOf(&bo.EventsOf(game.EventResult)[0]), bo.Scene.Score(ada.Seat()).Award
		if result.Winner != "Orange" || result.WinnerKills != 3 || award.Title() != "Flag runner" {
			t.Errorf("got %+v and the award %q, want Orange with 3 and Flag runner", result, award.Title())
		}
	})
}

func TestCheckpointKeepsACarriedFlagAndADroppedOne(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, flagField())
	playFlags(t, setup, func(t *testing.T, a *arena, ada, bo *player) {
		aside := physics.Vec{X: 20, Y: 20}
		carryTo(a, ada, blueBase)
		carryTo(a, ada, midfield)
		carryTo(a, bo, orangeBase)
		carryTo(a, bo, aside)
		a.Rules.Kill(bo.Seat(), ada.Seat())
		a.Run(6 * time.Second)
		a.Crash()
		a.Run(time.Second)
		a.Revive()
		a.Await("play to go on", 20*time.Second, func() bool { return a.Rules.Round().Hold == 0 && ada.Live() })
		a.Run(time.Second)
		wantFlag(t, a, game.Blue, midfield, ada)
		wantFlag(t, a, game.Orange, aside, nil)
		arenatest.Within(t, "seconds until the dropped flag returns", a.Truth().Flag(game.Orange).ReturnsIn, 12, 19)
	})
}

func TestMapWithoutFlagsIsToldWhatItLacks(t *testing.T) {
	l, err := level.Parse(arenatest.Map(30, 20, object{Class: "orange flag", X: 5, Y: 5}))
	if err != nil {
		t.Fatal(err)
	}
	err = game.CaptureTheFlag.Fits(l)
	if err == nil || !strings.Contains(err.Error(), "no flag for blue") || strings.Contains(err.Error(), "no flag for orange") {
		t.Errorf("got %v, want it to miss only Blue's flag", err)
	}
}
