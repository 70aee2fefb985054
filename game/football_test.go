package game_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

func rulings(p *arenatest.Player) (sentences []string) {
	for _, s := range p.View.Shots {
		if s.Verdict != nil && s.Verdict.Ruling != "" {
			sentences = append(sentences, s.Verdict.Ruling)
		}
	}
	return sentences
}

func TestGoalHasItsScorerAssistRulingRerunAndKickOff(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo, cy := a.Enter("Ada", "rtt=150ms"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		a.Rules.Place(bo.Seat(), physics.Vec{X: 20, Y: 3})
		a.Rules.Place(cy.Seat(), physics.Vec{X: 17, Y: 10.5})
		a.Rules.Place(ada.Seat(), physics.Vec{X: 30, Y: 16})
		a.Run(time.Second)
		cy.Press(game.Input{Fire: true, Target: physics.Vec{X: 20, Y: 10.5}})
		a.Run(time.Second)
		a.Rules.Place(ada.Seat(), physics.Vec{X: 30, Y: 10.5})
		a.Rules.Roll(physics.Vec{X: 33, Y: 10.5}, physics.Vec{})
		a.Run(500 * time.Millisecond)
		ada.Press(game.Input{Fire: true, Target: physics.Vec{X: 33, Y: 10.5}})
		a.Await("a goal", 2*time.Second, func() bool { return len(bo.EventsOf(game.EventGoal)) > 0 })
		if got := game.GoalOf(&bo.EventsOf(game.EventGoal)[0]); got != (game.Goal{For: game.Orange, Scorer: ada.Seat(), Assist: cy.Seat()}) {
			t.Errorf("the goal is %+v", got)
		}
		clock := a.Truth().Round.Seconds
		var rerun *match.Rerun
		a.Await("the rerun", time.Second, func() bool { rerun = match.TakeRerun(bo.Client); return rerun != nil })
		if rerun.Event.Kind != game.EventGoal || rerun.At < 2*time.Second {
			t.Errorf("the rerun is %+v, want a goal at least 2 s into it", rerun)
		}
		const ruling = "Goal for Orange: Ada scored, set up by Cy"
		if got := rerun.Shot.Explain(game.New()); got != ruling {
			t.Errorf("the rerun says %q, want %q", got, ruling)
		}
		if len(rulings(bo)) != 1 {
			t.Errorf("the rulings are %q, want one", rulings(bo))
		}
		a.Await("the kick-off", 6*time.Second, func() bool { return ada.Scene.Round.Hold > 0 })
		ada.Press(game.Input{Move: physics.Vec{X: 1}})
		a.Run(time.Second)
		s := &ada.Scene
		if s.Me().At != (physics.Vec{X: 14, Y: 10.5}) || s.Football.Pose.At.X != 20 || s.Round.Score(game.Orange) != 1 || s.Round.Seconds < clock-1 ||
			s.Score(ada.Seat()).Goals != 1 || s.Score(cy.Seat()).Assists != 1 {
			t.Errorf("at the kick-off: %+v, %+v, %+v", s.Round, s.Me(), s.Scores)
		}
		corrections := len(ada.Corrections)
		a.Run(1300 * time.Millisecond)
		if s.Me().At.X < 14.3 || len(ada.View.Corrections) > corrections {
			t.Errorf("after it the player is at %v, with corrections %+v", s.Me().At, ada.View.Corrections)
		}
	})
}

func TestBallThatIsNotWhollyOverIsRuledNoGoal(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", "lan")
		a.Run(time.Second)
		a.Rules.Roll(physics.Vec{X: 38.0, Y: 10.5}, physics.Vec{})
		a.Run(100 * time.Millisecond)
		a.Rules.Roll(physics.Vec{X: 38.0, Y: 10.5}, physics.Vec{X: -5})
		a.Run(time.Second)
		if got := rulings(p); len(got) != 1 || !strings.Contains(got[0], "No goal") || !strings.Contains(got[0], "25 cm short") || p.Scene.Round.Leader() != game.NoTeam {
			t.Errorf("the rulings are %q", got)
		}
	})
}

func TestOnlyAGoalThatBarelyRollsInIsCalledClose(t *testing.T) {
	for want, speed := range map[string]float64{
		"Goal for Orange: the whole ball crossed the line":                8,
		"Goal for Orange: the whole ball crossed the line, but only just": 0.5,
	} {
		t.Run(want, func(t *testing.T) {
			arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arenatest.Arena) {
				p := a.Enter("Ada", "lan")
				a.Run(time.Second)
				a.Rules.Roll(physics.Vec{X: 38.0, Y: 10.5}, physics.Vec{X: speed})
				a.Run(2 * time.Second)
				if got := rulings(p); len(got) != 1 || got[0] != want {
					t.Errorf("the rulings are %q, want %q", got, want)
				}
			})
		})
	}
}

func TestLevelScoreGoesToAGoldenGoal(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{Round: 10 * time.Second}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", "lan")
		a.Await("the golden goal", 12*time.Second, func() bool { return p.Scene.Round.Phase == game.GoldenGoal })
		a.Rules.Roll(physics.Vec{X: 3, Y: 10.5}, physics.Vec{X: -8})
		a.Await("the result", time.Second, func() bool { return len(p.EventsOf(game.EventResult)) > 0 })
		if r := game.ResultOf(&p.EventsOf(game.EventResult)[0]); r.Winner != "Blue" || r.WinnerKills != 1 || r.Mode != game.Football {
			t.Errorf("the result is %+v", r)
		}
		a.Await("the goal again", time.Second, func() bool { return match.TakeRerun(p.Client) != nil })
	})
}
