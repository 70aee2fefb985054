package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// A player weighs one kilogram, so that its forces read as accelerations and its impulses as speeds.
const playerDamping = 2.5

var (
	playerDef   = &physics.Def{Shape: physics.Circle(level.PlayerRadius), Mass: 1, Damping: playerDamping, Friction: 0.1, Bounce: 0.35, Upright: true}
	crateDef    = &physics.Def{Shape: physics.Box(level.CrateSide, level.CrateSide), Mass: 1.2, Damping: 3, SpinDamping: 3.5, Friction: 0.4, Bounce: 0.1}
	ballDef     = &physics.Def{Shape: physics.Circle(level.BallRadius), Mass: 4, Damping: 0.45, SpinDamping: 0.8, Friction: 0.4, Bounce: 0.7}
	footballDef = &physics.Def{Shape: physics.Circle(level.FootballRadius), Mass: 0.9, Damping: 0.68, SpinDamping: 1, Friction: 0.3, Bounce: 0.7}
)

// World is the arena's physical world. The server and every client build theirs with NewWorld, and step it with Move.
type World struct {
	Level *level.Level

	rigid   *rigid.World
	physics *physics.World
	gates   []*physics.Def

	// Of the last Move.
	traits    traits
	bodies    []physics.Body
	kicks     []kick
	touches   []schema.Seat  // who played the football
	items     []netcode.Item // scratch
	obstacles []physics.Body
}

// NewWorld builds the world of a level.
func NewWorld(l *level.Level) *World {
	defs := []*physics.Def{kindPlayer: playerDef, kindCrate: crateDef, kindBall: ballDef, kindFootball: footballDef}
	w := &World{Level: l, rigid: rigid.NewWorld(New(), l.Solids(), defs...)}
	w.physics = w.rigid.Walls()
	for i, g := range l.Gates {
		w.gates = append(w.gates, &physics.Def{Shape: g.Shape, Friction: 0.1})
		w.rigid.AddGate(rigid.Gate{Kind: kindGate, ID: idGate + schema.ID(i), Open: "open", Def: w.gates[i], Pose: g.Pose})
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
	case kindFootball:
		return footballDef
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
	w.bodies, w.kicks, w.touches = w.bodies[:0], w.kicks[:0], w.touches[:0]
	if w.hold(step) {
		return
	}
	var thrusts [schema.MaxSeat + 1]physics.Vec
	for i := range state.Entities {
		if e := &state.Entities[i]; e.Kind == kindPlayer {
			thrusts[e.Owner] = w.drive(step, e)
		} else if e.Kind == kindGrenade {
			w.fly(step, e)
		}
	}
	for i := range state.Entities {
		e := &state.Entities[i]
		body := physics.Body{ID: uint16(e.ID), Def: defOf(e.Kind), Force: thrusts[e.Owner]}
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
		if e := state.Find(schema.ID(min(c.A, c.B))); schema.ID(max(c.A, c.B)) == idFootball && e != nil && e.Kind == kindPlayer {
			w.touches = append(w.touches, e.Owner)
		}
	}
	for i := range w.bodies {
		if b := &w.bodies[i]; b.Def.Mass > 0 {
			setMotion(state.Find(schema.ID(b.ID)), b.Motion)
		}
	}
}

// hold reads the mode, and counts a countdown down. It reports whether the world stands still for that.
func (w *World) hold(step *netcode.Step) bool {
	round := step.State.Find(idRound)
	if round == nil || round.Kind != kindRound {
		round = &schema.Entity{}
	}
	if w.traits = Mode(round.Fields[fMode]).traits(); round.Fields[fHold] == 0 {
		return false
	}
	round.Fields[fHold]--
	for i := range step.State.Entities {
		if e := &step.State.Entities[i]; e.Kind == kindPlayer {
			stand(step, e)
		}
	}
	return true
}

func (w *World) shutGates(state *schema.State) (shut Gates) {
	for i := range w.gates {
		if e := state.Find(idGate + schema.ID(i)); e != nil && e.Fields[fOpen] == 0 {
			shut |= 1 << i
		}
	}
	return shut
}

// Gates says which of a level's gates are shut: bit i for gate i.
type Gates uint8

// Shut reports whether gate i is shut.
func (g Gates) Shut(i int) bool { return g>>i&1 != 0 }

// Reach returns how far along the way from one point to another the first wall or shut gate stands: 1 if none does.
// It is safe to call while the world is being stepped.
func (w *World) Reach(from, to physics.Vec, gates Gates) float64 {
	reach, _ := w.physics.Cast(from, to)
	return min(reach, w.gateReach(from, to, gates))
}

func (w *World) gateReach(from, to physics.Vec, gates Gates) float64 {
	reach, along := 1.0, to.Sub(from)
	for i := 0; gates>>i != 0 && i < len(w.Level.Gates); i++ {
		g := &w.Level.Gates[i]
		// Most lines pass wide of the circle around a gate, or end short of it.
		off, radius2, length2 := g.Pose.At.Sub(from), g.Size.Dot(g.Size)/4, along.Dot(along)
		side := along.Cross(off)
		if !gates.Shut(i) || off.Dot(off) > 2*(length2+radius2) || side*side > radius2*length2 {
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
	return w.inSight(eye, centre, radius, gates, &sightCover{})
}

// sightCover remembers what hid the middle and the edges of a disc, to be tried first the next time.
type sightCover [3]physics.Cover

func (w *World) inSight(eye, centre physics.Vec, radius float64, gates Gates, last *sightCover) bool {
	edge := centre.Sub(eye).Unit().Perp().Scale(radius)
	for i, to := range [...]physics.Vec{centre, centre.Add(edge), centre.Sub(edge)} {
		if !w.physics.Blocked(eye, to, &last[i]) && w.gateReach(eye, to, gates) == 1 {
			return true
		}
	}
	return false
}
