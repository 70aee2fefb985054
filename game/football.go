package game

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	kickOffTicks     = 2 * TickRate
	celebrationTicks = 5 * TickRate // in which clients show the goal again
	goldenGoalTicks  = 60 * TickRate
	// playTicks is for how long a touch counts toward a goal.
	playTicks = 8 * TickRate
	// closeCall is how near the whole ball must come to being over a line for a ruling, in metres.
	closeCall = level.FootballRadius
)

// football is played by pushing and shooting a ball into the other goal. Its fields are exported for checkpoints.
type football struct {
	Touches []touch     // by different players in turn, the latest last
	Resumes schema.Tick // when a celebration ends

	// The furthest that the ball has gone toward a goal in this attack, and the furthest that has been ruled on.
	Deepest, Ruled float64
	BallThen       schema.Entity
}

type touch struct {
	Seat  schema.Seat
	Tick  schema.Tick
	Meant bool // it did not just bounce off someone who stood there
}

func (*football) traits() traits {
	return traits{title: "Football", usual: 2 * time.Minute, teams: true}
}

func (*football) fits(l *level.Level) error {
	err := teamFight{}.fits(l)
	for _, team := range []Team{Orange, Blue} {
		if !slices.ContainsFunc(l.Goals, func(g level.Goal) bool { return g.Team == team.index() }) {
			err = errors.Join(err, fmt.Errorf("it has no goal for %s to defend", strings.ToLower(team.String())))
		}
	}
	for _, g := range l.Goals {
		if over, inLine := g.Over(l.KickOff()); inLine && over > -closeCall {
			err = errors.Join(err, errors.New("its kick-off is in a goal"))
		}
	}
	if l.Clearance(l.KickOff()) < level.FootballRadius {
		err = errors.Join(err, errors.New("it has no ball to mark the kick-off, and its middle is not free"))
	}
	return err
}

// begin is a kick-off. The football takes the place of the map's first ball.
func (f *football) begin(r *Rules) {
	*f = football{Deepest: -closeCall, Ruled: -closeCall}
	if i := slices.IndexFunc(r.world.Level.Props, func(p level.Prop) bool { return p.Ball }); i >= 0 {
		r.state.Remove(idProp + schema.ID(i))
	}
	f.placeBall(r)
	r.clearFloor()
	if r.phase() != WarmUp {
		r.holdFor(kickOffTicks)
	}
}

func (*football) placeBall(r *Rules) {
	ball := placed(idFootball, kindFootball, r.world.Level.KickOff())
	if old := r.state.Find(idFootball); old != nil {
		ball.Life = old.Life + 1
	}
	r.state.Put(ball)
}

// spawn fills a team's places in the map's order.
func (*football) spawn(r *Rules, p *player) physics.Vec {
	places := r.world.Level.TeamSpawns[p.team.index()]
	for _, at := range places {
		if r.nearest(at, 2*level.PlayerRadius, func(*schema.Entity) bool { return true }) == nil {
			return at
		}
	}
	return r.safestSpawn(p.seat, places)
}

func (*football) killed(*Rules, *player) {}

func (f *football) tick(r *Rules, timeIsUp bool) (over bool) {
	if r.phase() == Celebrating {
		if r.ends++; r.now() >= f.Resumes {
			r.setPhase(Playing)
			f.begin(r)
		}
		return false
	}
	if !r.onFloor(r.state.Find(idFootball)) {
		f.placeBall(r)
	}
	f.noteTouches(r)
	scored := f.watchLines(r)
	tied := *r.teamScore(Orange) == *r.teamScore(Blue)
	switch {
	case scored && r.phase() == WarmUp:
		f.placeBall(r)
	case r.phase() == GoldenGoal:
		return scored || timeIsUp
	case scored && (!timeIsUp || tied): // after an equaliser on the last tick, the golden goal starts from a kick-off
		r.setPhase(Celebrating)
		f.Resumes = r.now() + celebrationTicks
		r.room.Commit()
	case timeIsUp && tied:
		r.setPhase(GoldenGoal)
		r.ends = r.now() + min(goldenGoalTicks, r.length)
	default:
		return timeIsUp
	}
	return false
}

func (f *football) noteTouches(r *Rules) {
	const remembered = 8
	for _, seat := range r.world.touches {
		body := r.body(seat)
		meant := body == nil || body.Fields[fMove]+body.Fields[fDashing]+body.Fields[fReload]+body.Fields[fThrowWait] > 0
		if n := len(f.Touches); n > 0 && f.Touches[n-1].Seat == seat {
			f.Touches, meant = f.Touches[:n-1], meant || f.Touches[n-1].Meant
		} else if r.score(seat) != nil && meant {
			r.player(seat).feats.Touches++
		}
		f.Touches = append(f.Touches[max(len(f.Touches)-remembered, 0):], touch{seat, r.now(), meant})
	}
	f.Touches = slices.DeleteFunc(f.Touches, func(t touch) bool { return r.score(t.Seat) == nil })
}

// watchLines rules on a goal, and on a ball that has come close and turned back. It reports whether one was scored.
func (f *football) watchLines(r *Rules) bool {
	const turned, again = 0.02, 0.2 // metres
	ball := *r.state.Find(idFootball)
	for _, g := range r.world.Level.Goals {
		over, inLine := g.Over(position(&ball))
		if !inLine || over < -2*closeCall {
			continue
		}
		if over > 0 {
			goal := f.credit(r, Team(g.Team+1).other())
			_ = r.room.Tell(goal.event(position(&ball)))
			f.rule(r, ball, g, fmt.Sprintf("Goal for %v: the whole ball was over the line, by %s", goal.For, centimetres(over)))
			return true
		}
		if over > f.Deepest {
			f.Deepest, f.BallThen = over, ball
		} else if over < f.Deepest-turned && f.Deepest > f.Ruled {
			f.rule(r, f.BallThen, g, fmt.Sprintf("No goal: at its furthest, the ball was %s short of being wholly over the line", centimetres(-f.Deepest)))
			f.Ruled = f.Deepest + min(again, -f.Deepest/2)
		}
		return false
	}
	f.Deepest, f.Ruled = -closeCall, -closeCall
	return false
}

func centimetres(metres float64) string { return fmt.Sprintf("%.0f cm", max(math.Ceil(100*metres), 1)) }

func (f *football) rule(r *Rules, ball schema.Entity, g level.Goal, sentence string) {
	if len(r.players) == 0 {
		return
	}
	by := r.players[0].seat
	if n := len(f.Touches); n > 0 {
		by = f.Touches[n-1].Seat
	}
	_ = r.room.Rule(by, ball, [2]netcode.Point{netcode.Point(g.Posts[0]), netcode.Point(g.Posts[1])}, sentence) // each of these fits
}

// credit counts a goal. It is the last attacker's, even if a defender deflected it, and else an own goal.
func (f *football) credit(r *Rules, team Team) Goal {
	goal := Goal{For: team}
	for i, t := range slices.Backward(f.Touches) {
		switch attacker, recent := r.player(t.Seat).team == team, r.now()-t.Tick <= playTicks; {
		case goal.Scorer == 0 && attacker && (recent || i == len(f.Touches)-1):
			goal.Scorer = t.Seat
		case goal.Scorer != 0 && goal.Assist == 0 && attacker && recent && t.Meant && t.Seat != goal.Scorer:
			goal.Assist = t.Seat
		}
	}
	if n := len(f.Touches); goal.Scorer == 0 && n > 0 {
		goal.Scorer, goal.Own = f.Touches[n-1].Seat, true
	}
	if r.phase() == WarmUp {
		return goal
	}
	if *r.teamScore(team)++; goal.Scorer != 0 && !goal.Own {
		r.score(goal.Scorer).Fields[fGoals]++
	}
	if goal.Assist != 0 {
		r.score(goal.Assist).Fields[fAssists]++
	}
	return goal
}
