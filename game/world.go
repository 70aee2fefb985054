package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// A player weighs one kilogram, so that its forces read as accelerations and its impulses as speeds.
const playerDamping = 2.5

var (
	playerDef = &physics.Def{Shape: physics.Circle(level.PlayerRadius), Mass: 1, Damping: playerDamping, Friction: 0.1, Bounce: 0.35, Upright: true}
	crateDef  = &physics.Def{Shape: physics.Box(level.CrateSide, level.CrateSide), Mass: 1.2, Damping: 3, SpinDamping: 3.5, Friction: 0.4, Bounce: 0.1}
	ballDef   = &physics.Def{Shape: physics.Circle(level.BallRadius), Mass: 4, Damping: 0.45, SpinDamping: 0.8, Friction: 0.4, Bounce: 0.7}
)

// World is the arena's physical world. The server and every client build theirs with NewWorld, and step it with Move.
type World struct {
	Level *level.Level

	physics *physics.World
	gates   []*physics.Def
	bodies  []physics.Body
}

// NewWorld builds the world of a level.
func NewWorld(l *level.Level) *World {
	w := &World{Level: l, physics: physics.NewWorld(TickRate, l.Solids())}
	for _, g := range l.Gates {
		w.gates = append(w.gates, &physics.Def{Shape: g.Shape, Friction: 0.1})
	}
	return w
}

func defOf(kind uint8) *physics.Def {
	switch kind {
	case kindPlayer:
		return playerDef
	case kindCrate:
		return crateDef
	case kindBall:
		return ballDef
	}
	return nil
}

// index returns which of n map objects an id stands for. A client cannot trust its server to send only those.
func index(id, first schema.ID, n int) (int, bool) {
	return int(id) - int(first), id >= first && int(id-first) < n
}

// Move implements netcode.Model.
func (w *World) Move(step *netcode.Step) {
	state := step.State
	w.bodies = w.bodies[:0]
	for i := range state.Entities {
		e := &state.Entities[i]
		body := physics.Body{ID: uint16(e.ID), Def: defOf(e.Kind)}
		if e.Kind == kindPlayer {
			body.Force = drive(step, e)
		}
		if body.Def != nil {
			body.Motion = motion(e)
		} else if g, ok := index(e.ID, idGate, len(w.gates)); ok && e.Kind == kindGate && e.Fields[fOpen] == 0 {
			body.Def, body.Motion = w.gates[g], physics.Place(w.Level.Gates[g].Pose)
		} else {
			continue
		}
		w.bodies = append(w.bodies, body)
	}
	for _, c := range w.physics.Step(w.bodies) {
		step.Touch(schema.ID(c.A), schema.ID(c.B))
	}
	for i := range w.bodies {
		if b := &w.bodies[i]; b.Def.Mass > 0 {
			setMotion(state.Find(schema.ID(b.ID)), b.Motion)
		}
	}
}

// Gates says which of a level's gates are shut: bit i for gate i.
type Gates uint8

// Shut reports whether gate i is shut.
func (g Gates) Shut(i int) bool { return g>>i&1 != 0 }

// Reach returns how far along the way from one point to another the first wall or shut gate stands: 1 if none does.
// It is safe to call while the world is being stepped.
func (w *World) Reach(from, to physics.Vec, gates Gates) float64 {
	reach, _ := w.physics.Cast(from, to)
	for i := range w.Level.Gates {
		g := &w.Level.Gates[i]
		if !gates.Shut(i) || g.Pose.At.DistToSegment(from, to) > (g.Size.X+g.Size.Y)/2 {
			continue
		}
		if f, hit := g.Shape.Cast(g.Pose, from, to); hit {
			reach = min(reach, f)
		}
	}
	return reach
}

// InSight reports whether any part of a disc, its middle or an edge, can be seen from a point.
func (w *World) InSight(eye, centre physics.Vec, radius float64, gates Gates) bool {
	edge := centre.Sub(eye).Unit().Perp().Scale(radius)
	return w.Reach(eye, centre, gates) == 1 || w.Reach(eye, centre.Add(edge), gates) == 1 || w.Reach(eye, centre.Sub(edge), gates) == 1
}
