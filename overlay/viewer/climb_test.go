package viewer_test

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/physics"
)

// Climb is a side view with Y upward. Climbers walk on a floor and shoot along it, and a bell rings each second.

type climber struct {
	typed.Body
	Purse int32 `net:"max=999,owner"`
}

type tally struct {
	Seed  uint64
	Ticks int32 `net:"max=100000"`
}

type climbInput struct {
	Walk int32 `net:"min=-1,max=1"`
	Fire bool  `net:"trigger"`
}

type bellRang struct {
	Times int32 `net:"max=999"`
}

const (
	tallySeed = math.MaxUint64 - 58 // which no float64 holds
	plantTick = 150                 // on which a changed step first differs
)

var (
	climberBody = physics.Def{Shape: physics.Box(0.8, 1.6), Mass: 1, Damping: 2, Upright: true}
	logBody     = physics.Def{Shape: physics.Circle(0.6), Mass: 1, Friction: 0.8}

	climb    = typed.New[climbInput]("climb/1")
	climbers = typed.Kind[climber](climb, "climber", schema.Avatar, typed.Solid(climberBody))
	logs     = typed.Kind[struct{ typed.Body }](climb, "log", schema.Prop, typed.Solid(logBody), typed.Count(2))
	bells    = typed.Kind[struct{ typed.Point }](climb, "bell", schema.Scenery, typed.Count(1))
	tallies  = typed.Kind[tally](climb, "tally", schema.Abstract, typed.Count(1))
	rang     = typed.Event[bellRang](climb)
)

type climbModel struct {
	*rigid.World
	change func(*core.Step) // nil in the game as it was recorded
}

// climbGame returns the game, with a change to its step unless that is nil.
func climbGame(change func(*core.Step)) shell.Game {
	newModel := func([]byte) (core.Model, error) {
		world, err := climb.World(physics.Config{Gravity: physics.Vec{Y: -20}, Walls: []physics.Wall{
			{Shape: physics.Box(20, 1), Pose: physics.Pose{At: physics.Vec{Y: -0.5}}},
			{Shape: physics.Box(5, 0.4), Pose: physics.Pose{At: physics.Vec{X: 6, Y: 3}, Angle: 0.3}},
			{Shape: physics.Box(4, 0.2), Pose: physics.Pose{At: physics.Vec{X: -5, Y: 3}}, OneWay: true},
		}})
		return climbModel{world, change}, err
	}
	return shell.Game{
		Server: host.Game{
			Game:     climb.Game(core.Game{Reach: 2, Speed: 5, YUp: true, NewModel: newModel}),
			Map:      "the cliff",
			NewRules: func(room *server.Room) server.Rules { return newClimbRules(room) },
		},
		Input: func(*controls.Player) schema.Input { return schema.Input{} },
	}
}

func (m climbModel) Move(step *core.Step) {
	m.Step(step, func(step *core.Step, e *schema.Entity) physics.Vec {
		in, _ := climb.Input(step, e.Owner)
		return physics.Vec{X: 4 * float64(in.Walk)}
	})
	for _, t := range tallies.All(step.State) {
		t.Ticks++
	}
	if m.change != nil && step.State.Tick >= plantTick {
		m.change(step)
	}
}

func (m climbModel) Trace(items []core.Item, shooter schema.Seat, _ schema.Input) core.Trace {
	return m.Cast(items, shooter, physics.Vec{X: 15})
}

type climbRules struct {
	server.BaseRules
	room *server.Room
}

func newClimbRules(room *server.Room) *climbRules {
	logs.Spawn(room, 0, struct{ typed.Body }{typed.BodyAt(physics.Vec{X: 7, Y: 5}, 0)})
	bells.Spawn(room, 0, struct{ typed.Point }{typed.PointAt(physics.Vec{Y: 6})})
	tallies.Spawn(room, 0, tally{Seed: tallySeed})
	return &climbRules{room: room}
}

func (r *climbRules) Join(seat schema.Seat) {
	at := physics.Vec{X: 4*float64(seat) - 10, Y: 0.8}
	climbers.Spawn(r.room, seat, climber{Body: typed.BodyAt(at, 0), Purse: 700 + int32(seat)})
}

func (r *climbRules) Tick(fired []*core.Verdict) {
	for _, v := range fired {
		v.Trace = r.room.Model().(climbModel).Trace(r.room.Rewind(v), v.Shooter, v.Input)
		if struck := rigid.Struck(r.room.State(), &v.Trace); struck != nil {
			r.room.Model().(climbModel).Push(struck, physics.Vec{Y: 8})
		}
	}
	if tick := r.room.State().Tick; tick%60 == 0 {
		_ = rang.Tell(r.room, core.Event{}, bellRang{Times: int32(tick / 60)}) // it is far within the limits
	}
}

// nudge is a change to the step: it moves the first climber up and to the right.
func nudge(step *core.Step) {
	if c := climbers.For(step.State, 1); c != nil {
		c.Body = typed.BodyAt(c.At().Add(physics.Vec{X: 1.5, Y: 1}), 0)
	}
}
