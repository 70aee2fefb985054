package game

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file rules on goals, and says whose they are.

// watchLines rules on a goal, and on a ball that has come close and turned back. It reports whether one was scored.
func (f *football) watchLines(a *arena) bool {
	const turned, again = 0.02, 0.2 // metres
	ball := *a.state.Find(idFootball)
	at := rigid.At(&ball)
	for _, g := range a.world.Level.Goals {
		over, inLine := g.Over(at)
		if !inLine || over < -2*closeCall {
			continue
		}
		if over > 0 {
			goal := f.credit(a, Team(g.Team+1).other())
			tell(a.room, goalEvent, netcode.Event{Seat: goal.Scorer}, goalScored{at, goal.For, goal.Assist, goal.Own})
			f.rule(a, ball, g, goalSentence(a, goal, footballKind.Of(&ball), g))
			a.moments.noteGoal(goal, footballKind.Of(&ball).Velocity().Len())
			f.KicksOff = goal.For.other()
			return true
		}
		if over > f.Deepest {
			f.Deepest, f.BallThen = over, ball
		} else if over < f.Deepest-turned && f.Deepest > f.Ruled {
			short := core.Length(-f.Deepest)
			f.rule(a, f.BallThen, g, "No goal: at its furthest, the ball was "+short+" short of being wholly over the line")
			f.Ruled = f.Deepest + min(again, -f.Deepest/2)
		}
		return false
	}
	f.Deepest, f.Ruled = -closeCall, -closeCall
	return false
}

// goalSentence words the ruling on a ball that has just crossed a line. How far it is over on that tick says only how fast
// it was going, so a goal is called close by how far the ball would have rolled on.
func goalSentence(a *arena, goal Goal, ball *footballState, g level.Goal) string {
	sentence := fmt.Sprintf("Goal for %v: %s", goal.For, goalCredits(a, goal))
	rollsOn := ball.Velocity().Dot(g.Back.Unit()) / footballDef.Damping
	if rollsOn < closeCall {
		return sentence + ", but only just"
	}
	return sentence
}

// goalCredits says who put the ball into the goal.
func goalCredits(a *arena, goal Goal) string {
	if goal.Scorer == 0 {
		return "the whole ball crossed the line"
	}
	scorer := rulingName(a.player(goal.Scorer))
	switch {
	case goal.Own:
		return scorer + " scored an own goal"
	case goal.Assist != 0:
		return scorer + " scored, set up by " + rulingName(a.player(goal.Assist))
	}
	return scorer + " scored"
}

func (f *football) rule(a *arena, ball schema.Entity, g level.Goal, sentence string) {
	if len(a.players) == 0 {
		return
	}
	by := a.players[0].seat
	if n := len(f.Touches); n > 0 {
		by = f.Touches[n-1].Seat
	}
	line := [2]netcode.Point{netcode.Point(g.Posts[0]), netcode.Point(g.Posts[1])}
	_ = a.room.Rule(by, ball, line, sentence) // each of these fits
}

// credit counts a goal. It is the last attacker's, even if a defender deflected it, and else an own goal.
func (f *football) credit(a *arena, team Team) Goal {
	goal := Goal{For: team}
	last := len(f.Touches) - 1
	for i, t := range slices.Backward(f.Touches) {
		if a.player(t.Seat).team != team {
			continue
		}
		recent := a.now()-t.Tick <= playTicks
		switch {
		case goal.Scorer == 0 && (recent || i == last):
			goal.Scorer = t.Seat
		case goal.Scorer != 0 && goal.Assist == 0 && recent && t.Meant && t.Seat != goal.Scorer:
			goal.Assist = t.Seat
		}
	}
	if goal.Scorer == 0 && last >= 0 {
		goal.Scorer = f.Touches[last].Seat
		goal.Own = true
	}
	if a.round().Phase == WarmUp {
		return goal
	}
	*a.round().score(team)++
	if goal.Scorer != 0 && !goal.Own {
		a.score(goal.Scorer).Goals++
	}
	if goal.Assist != 0 {
		a.score(goal.Assist).Assists++
	}
	return goal
}
