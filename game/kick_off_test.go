package game_test

import (
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// afterAdasGoal has Orange score, and waits until Blue may kick off. It returns how near Ada has since come to the spot, by
// the server.
func afterAdasGoal(a *arena, over string) (ada, bo *arenatest.Player, nearest *float64) {
	ada, bo = openPlay(a, over)
	a.Rules.Roll(vec(37, 10.5), vec(8, 0))
	a.Await("the countdown", 7*time.Second, func() bool { return a.Truth().Round.Hold > 0 })
	a.Await("the kick-off", 3*time.Second, func() bool { return a.Truth().Round.Hold == 0 })
	nearest = new(math.Inf(1))
	ada.Watch = func() { *nearest = min(*nearest, a.Body(ada).At.Dist(spot)) }
	return ada, bo, nearest
}

func TestSideThatScoredIsKeptOutUntilTheBallIsPlayed(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		ada, bo, nearest := afterAdasGoal(a, "rtt=150ms")
		if ball := ada.Scene.Football; ball.KickOff != game.Blue || ball.Protected < 0.9 {
			t.Errorf("the ball is %+v, want it to be Blue's", ball)
		}
		ada.Press(game.Input{Move: vec(1, 0), Dash: true})
		bo.Press(game.Input{Move: vec(-1, 0)})
		a.Run(500 * time.Millisecond)
		bo.Press(game.Input{})
		for _, weapon := range game.Weapons() {
			ada.Press(game.Input{Move: vec(1, 0), Use: weapon, Target: spot})
			if shot := a.AwaitVerdict(ada); shot.Verdict.Refusal != game.RefusedKickOff || shot.Expected {
				t.Errorf("the %v is refused with %q, and was expected to fire: %t", weapon, shot.Verdict.Refusal, shot.Expected)
			}
		}
		a.Run(time.Second)
		const edge = game.CentreCircle + level.PlayerRadius
		arenatest.Within(t, "metres from Ada to the spot", *nearest, edge-0.02, edge+0.05)
		arenatest.Within(t, "metres from Bo to the spot", a.Body(bo).At.Dist(spot), 1.3, game.CentreCircle)

		bo.Shoot(spot.Add(vec(0, 0.6)))
		a.Run(1200 * time.Millisecond)
		arenatest.Within(t, "metres from Ada to the spot, once the ball is played", *nearest, 0, 2)
		for _, p := range []*arenatest.Player{ada, bo} {
			if len(p.Corrections)+len(p.PropCorrections) > 0 {
				t.Errorf("from the goal to the kick, seat %d had the corrections %+v and %+v", p.Seat(), p.Corrections, p.PropCorrections)
			}
		}
	})
}

func TestSideCannotSitOnItsKickOff(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
		ada, _, nearest := afterAdasGoal(a, "rtt=150ms")
		ada.Press(game.Input{Move: vec(1, 0)})
		took := a.Await("Ada to get in", 10*time.Second, func() bool { return *nearest < game.CentreCircle })
		arenatest.Within(t, "seconds until she did", took.Seconds(), 5, 5.7)
		if len(ada.Corrections) > 0 {
			t.Errorf("she had the corrections %+v", ada.Corrections)
		}
	})
}

func TestNobodyWaitsForASideThatHasNoPlayers(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(_ *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		a.Rules.Roll(vec(37, 10.5), vec(8, 0))
		a.Await("Blue's kick-off", 8*time.Second, func() bool { return a.Truth().Football.KickOff == game.Blue })
		a.Await("it to be waived", 2500*time.Millisecond, func() bool { return a.Truth().Football.KickOff == game.NoTeam })
	})
}

func TestBotsKickOffPromptlyAndWaitTheirTurn(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{Seed: 1}, func(t *testing.T, a *arena) {
		players := a.Pilots(6, netcode.ClientConfig{}, "rtt=80ms")
		a.Await("the kick-off", 5*time.Second, func() bool { return a.Room != nil && a.Truth().Round.Hold == 0 })
		took := a.Await("the ball to be played", 6*time.Second, func() bool {
			s := a.Truth()
			for _, p := range s.Players {
				if p.Team != s.Football.KickOff && p.At.Dist(spot) < game.CentreCircle+level.PlayerRadius+0.05 {
					t.Fatalf("seat %d is pressing against the circle, at %v", p.Seat, p.At)
				}
			}
			return s.Football.Protected == 0
		})
		arenatest.Within(t, "seconds until it was", took.Seconds(), 0.2, 3)
		a.Run(500 * time.Millisecond)
		if refused := a.Report().Shots.Refused[game.RefusedKickOff]; refused > 0 {
			t.Errorf("%d of %d bots tried to kick out of turn", refused, len(players))
		}
	})
}
