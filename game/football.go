package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Football is played by pushing and kicking a ball into the other goal.
const Football Mode = 2

var footballMode = &modeTraits{
	mode:  Football,
	name:  "football",
	title: "Football",
	usual: 2 * time.Minute,
	teams: true,
	awards: []award{
		{number: 1, title: "Top scorer", detail: "%d goals", least: 2, of: goalsScored},
		{number: 2, title: "Playmaker", detail: "%d assisted", least: 1, of: goalsAssisted},
		{number: 6, title: "Everywhere", detail: "%d touches of the ball", least: 3, of: ballTouches.count},
	},
	start: func() modeRules { return &football{} },
}

func goalsScored(_ feats, score *scoreState) int32 { return score.Goals }

func goalsAssisted(_ feats, score *scoreState) int32 { return score.Assists }

const (
	kickOffTicks     = 2 * TickRate
	celebrationTicks = 5 * TickRate // in which clients show the goal again
	goldenGoalTicks  = 60 * TickRate
	// playTicks is for how long a touch counts toward a goal.
	playTicks = 8 * TickRate
	// closeCall is how near the whole ball must come to being over a line for a ruling, in metres.
	closeCall = level.FootballRadius

	ballTouches feat = "Touches"

	idFootball = idTable
)

var (
	footballKind *typed.Entities[footballState]
	footballDef  = physics.Def{
		Shape: physics.Circle(level.FootballRadius),
		Mass:  0.9, Damping: 0.68, SpinDamping: 1, Friction: 0.3, Bounce: 0.7,
	}
)

type footballState struct {
	rolling
	KickOff   Team  // whose it is, while it is protected
	Protected int32 `net:"timer"` // ticks
}

// EventGoal is the kind of event which says that Seat scored: see GoalOf and PlaceOf. It has its number once the program
// has started.
var EventGoal uint8

var goalEvent eventKind[goalScored]

type goalScored struct {
	At     physics.Vec `net:"step=0.001953125"`
	For    Team
	Assist schema.Seat
	Own    bool
}

// Goal is one that has been scored.
type Goal struct {
	For            Team
	Scorer, Assist schema.Seat // either may be zero
	Own            bool        // the scorer is of the other team
}

// GoalOf reads an EventGoal.
func GoalOf(e *netcode.Event) Goal {
	g, _ := goalEvent.Read(e)
	if g.For != Blue {
		g.For = Orange
	}
	return Goal{For: g.For, Scorer: e.Seat, Assist: g.Assist, Own: g.Own}
}

// Ball is the football in a scene.
type Ball struct {
	Pose     physics.Pose
	Velocity physics.Vec

	// KickOff is the side that alone may enter the centre circle, or NoTeam. Protected is the share that is left of its time
	// to play the ball, and is zero in the moment after that in which the circle opens.
	KickOff   Team
	Protected float64
}

func footballOf(ball *footballState, at physics.Vec) Ball {
	return Ball{
		Pose: physics.Pose{At: at, Angle: ball.Angle()}, Velocity: ball.Velocity(),
		KickOff: ball.KickOff, Protected: float64(max(ball.Protected-openingTicks, 0)) / protectedTicks,
	}
}

// football is a round of it. Its fields are exported for checkpoints.
type football struct {
	plainMode

	Touches  []touch     // by different players in turn, the latest last
	Resumes  schema.Tick // when a celebration ends
	KicksOff Team        // after it

	// The furthest that the ball has gone toward a goal in this attack, and the furthest that has been ruled on.
	Deepest, Ruled float64
	BallThen       schema.Entity
}

type touch struct {
	Seat  schema.Seat
	Tick  schema.Tick
	Meant bool // it did not just bounce off someone who stood there
}

func (*football) declare(def *definition) {
	options := solid(footballDef, typed.FirstID(idFootball), typed.Count(1), typed.Contested(),
		typed.Max("kick_off", int32(Blue)), typed.Max("protected", protectedTicks+openingTicks))
	footballKind = typed.Kind[footballState](def, "football", schema.Prop, options...)
	goalEvent = declareEvent[goalScored](def, "goal")
	goalEvent.locate(func(g goalScored) physics.Vec { return g.At })
	EventGoal = goalEvent.number
}

func (*football) fits(l *level.Level) error {
	err := hasTeamSpawns(l)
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
func (f *football) begin(a *arena) {
	side := f.KicksOff
	*f = football{Deepest: -closeCall, Ruled: -closeCall}
	if i := slices.IndexFunc(a.world.Level.Props, func(p level.Prop) bool { return p.Ball }); i >= 0 {
		a.state.Remove(ballKind.IDAt(i))
	}
	f.placeBall(a)
	a.clearFloor()
	if a.round().Phase != WarmUp {
		a.holdFor(kickOffTicks)
		protectKickOff(a, side)
	}
}

func (*football) placeBall(a *arena) {
	cancelKicks(a.state)
	ball := footballState{rolling: rollingAt(physics.Pose{At: a.world.Level.KickOff()})}
	a.state.Put(footballKind.Make(idFootball, 0, nextLife(a.state, idFootball), ball))
}

// spawn fills a team's places in the map's order.
func (*football) spawn(a *arena, p *player) physics.Vec {
	places := a.world.Level.TeamSpawns[p.team.index()]
	for _, at := range places {
		if appendOccupants(nil, a.state).nearest(at, 2*level.PlayerRadius, nil) == nil {
			return at
		}
	}
	return safestSpawn(a, p.seat, places)
}

func (f *football) tick(a *arena, timeIsUp bool) (over bool) {
	phase := a.round().Phase
	if phase == Celebrating {
		f.celebrate(a)
		return false
	}
	if !a.onFloor(footballKind.Get(a.state, idFootball).At()) {
		f.placeBall(a)
	}
	waiveKickOff(a)
	f.noteTouches(a)
	scored := f.watchLines(a)
	tied := a.round().Orange == a.round().Blue
	switch {
	case scored && phase == WarmUp:
		f.placeBall(a)
	case phase == GoldenGoal:
		return scored || timeIsUp
	case scored && (!timeIsUp || tied): // after an equaliser on the last tick, the golden goal starts from a kick-off
		a.round().Phase = Celebrating
		f.Resumes = a.now() + celebrationTicks
		a.room.Commit()
	case timeIsUp && tied:
		a.round().Phase = GoldenGoal
		a.ends = a.now() + min(goldenGoalTicks, a.length)
	default:
		return timeIsUp
	}
	return false
}

// celebrate keeps the clock still after a goal, until the next kick-off.
func (f *football) celebrate(a *arena) {
	a.ends++
	if a.now() >= f.Resumes {
		a.round().Phase = Playing
		f.begin(a)
	}
}

func (f *football) noteTouches(a *arena) {
	const remembered = 8
	for _, seat := range a.world.touches {
		meant := !isIdle(a.state.Find(PlayerKind.ID(seat)))
		last := len(f.Touches) - 1
		if last >= 0 && f.Touches[last].Seat == seat {
			meant = meant || f.Touches[last].Meant
			f.Touches = f.Touches[:last]
		} else if a.player(seat) != nil && meant {
			a.player(seat).feats[ballTouches]++
		}
		if len(f.Touches) > remembered {
			f.Touches = f.Touches[len(f.Touches)-remembered:]
		}
		f.Touches = append(f.Touches, touch{seat, a.now(), meant})
	}
	f.Touches = slices.DeleteFunc(f.Touches, func(t touch) bool { return a.player(t.Seat) == nil })
}

// isIdle reports whether a player is alive, is not moving, and has not used a weapon lately.
func isIdle(player *schema.Entity) bool {
	body := PlayerKind.Of(player)
	if body == nil || body.Move != 0 || body.Dashing > 0 {
		return false
	}
	return !slices.ContainsFunc(weapons, func(w *Weapon) bool { return *w.wait.Of(player) > 0 })
}
