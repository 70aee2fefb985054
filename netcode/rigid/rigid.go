// Package rigid binds package physics to netcode: it keeps rigid bodies in a game's state, steps them, and casts rays
// at pictures of them.
package rigid

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The fields that a body starts with.
const (
	x = iota
	y
	vx
	vy
	angle
	spin

	// FirstField is the index of the first field that a game adds to a body.
	FirstField
)

// Fields declares a body that stays within extent metres of the origin along each axis, and then the game's own fields.
func Fields(extent float64, more ...schema.Field) []schema.Field {
	linear := func(name string, limit, unit float64) schema.Field {
		return schema.Field{Name: name, Min: -int32(limit / unit), Max: int32(limit / unit), Scale: unit, Blend: schema.Linear}
	}
	return append([]schema.Field{
		x:     linear("x", extent, physics.PositionUnit),
		y:     linear("y", extent, physics.PositionUnit),
		vx:    linear("vx", physics.MaxSpeed, physics.VelocityUnit),
		vy:    linear("vy", physics.MaxSpeed, physics.VelocityUnit),
		angle: {Name: "angle", Max: 65535, Scale: physics.AngleUnit, Blend: schema.Angle},
		spin:  linear("spin", physics.MaxSpin, physics.VelocityUnit),
	}, more...)
}

// At returns where a body is.
func At(e *schema.Entity) physics.Vec {
	return physics.Motion{X: e.Fields[x], Y: e.Fields[y]}.Pose().At
}

// Place puts a body that was declared with [Fields] at rest at a point. It starts a new life, so that nothing is drawn or
// judged along the way.
func Place(e *schema.Entity, at physics.Vec) {
	m := physics.Place(physics.Pose{At: at})
	clear(e.Fields[:FirstField])
	e.Fields[x], e.Fields[y] = m.X, m.Y
	e.Life++
}

// World is the physical part of a netcode.Model. Each model needs its own.
type World struct {
	schema  *schema.Schema
	kinds   [schema.MaxKinds]kind
	physics *physics.World
	gates   []gate

	torque float64 // on the body that is being driven

	// Scratch space.
	driven, bodies, obstacles []physics.Body
}

// kind is how the entities of one kind take part.
type kind struct {
	def     *physics.Def // nil if they are no bodies
	asWall  *physics.Def // the same shape, immovable
	turns   bool         // they have an angle and a spin
	carrier int          // that field, or zero
	gates   bool         // some are gates
}

// NewWorld returns a game's world among walls. The defs go by kind of entity: a kind that has one is a body, and must
// be declared with [Fields]. If its def is Upright, it may have just the first four of those.
func NewWorld(g *netcode.Game, walls []*physics.Shape, defs ...*physics.Def) *World {
	w := &World{schema: g.Schema, physics: physics.NewWorld(g.Rate(), walls)}
	for i := range g.Schema.Kinds {
		k, fields := &w.kinds[i], g.Schema.Kinds[i].Fields
		k.turns = len(fields) > spin && fields[angle].Blend == schema.Angle && fields[spin].Scale == physics.VelocityUnit
		k.carrier = g.Schema.Kinds[i].Carrier
		if i < len(defs) && defs[i] != nil {
			k.def = defs[i]
			k.asWall = &physics.Def{Shape: k.def.Shape}
		}
	}
	return w
}

// Walls returns the world of the fixed walls, for rays and lines of sight. It knows nothing of gates.
func (w *World) Walls() *physics.World { return w.physics }

// Def returns that of an entity's kind, or nil if that is no body.
func (w *World) Def(e *schema.Entity) *physics.Def { return w.kinds[e.Kind].def }

func (w *World) motion(e *schema.Entity) physics.Motion {
	f := &e.Fields
	m := physics.Motion{X: f[x], Y: f[y], VX: f[vx], VY: f[vy]}
	if w.kinds[e.Kind].turns {
		m.Angle, m.Spin = f[angle], f[spin]
	}
	return m
}

func (w *World) setMotion(e *schema.Entity, m physics.Motion) {
	f := &e.Fields
	f[x], f[y], f[vx], f[vy] = m.X, m.Y, m.VX, m.VY
	if w.kinds[e.Kind].turns {
		f[angle], f[spin] = m.Angle, m.Spin
	}
}

// Step moves every body by one tick, and tells the step which ones touched. It first calls drive for each, which returns
// the force on it in newtons, and may change any entity, make one or remove one. What is being carried is left out, and
// ends where its carrier does. The contacts that it returns are valid until the next step.
func (w *World) Step(step *netcode.Step, drive func(*netcode.Step, *schema.Entity) physics.Vec) []physics.Contact {
	state := step.State
	w.drive(step, drive)
	w.gatherBodies(state)
	contacts := w.physics.Step(w.bodies)
	for _, c := range contacts {
		step.Touch(schema.ID(c.A), schema.ID(c.B))
	}
	moved := w.bodies
	for i := 0; len(moved) > 0; i++ {
		if e := &state.Entities[i]; uint16(e.ID) == moved[0].ID {
			if w.moves(e) {
				w.setMotion(e, moved[0].Motion)
			}
			moved = moved[1:]
		}
	}
	for i := range state.Entities {
		if e := &state.Entities[i]; w.carrier(e) != 0 {
			w.carry(e, state.Find(w.carrier(e)))
		}
	}
	return contacts
}

// drive finds the force and the torque on each body.
func (w *World) drive(step *netcode.Step, drive func(*netcode.Step, *schema.Entity) physics.Vec) {
	state := step.State
	w.driven = w.driven[:0]
	for i := range state.Entities {
		if e := &state.Entities[i]; w.moves(e) {
			w.driven = append(w.driven, physics.Body{ID: uint16(e.ID)})
		}
	}
	// Each is looked up afresh, since drive may have used State.Put or State.Remove.
	for i := range w.driven {
		b := &w.driven[i]
		if e := state.Find(schema.ID(b.ID)); e != nil {
			w.torque = 0
			b.Force = drive(step, e)
			b.Torque = w.torque
		}
	}
}

// gatherBodies lists the shut gates, and the bodies that were driven and are still there, in order of id.
func (w *World) gatherBodies(state *schema.State) {
	w.bodies = w.bodies[:0]
	driven := w.driven
	for i := range state.Entities {
		e := &state.Entities[i]
		for len(driven) > 0 && driven[0].ID < uint16(e.ID) {
			driven = driven[1:]
		}
		if len(driven) > 0 && driven[0].ID == uint16(e.ID) && w.moves(e) {
			b := &driven[0]
			b.Def, b.Motion = w.Def(e), w.motion(e)
			w.bodies = append(w.bodies, *b)
		} else if g := w.shutGate(e); g != nil {
			w.bodies = append(w.bodies, g.body)
		}
	}
}

func (w *World) moves(e *schema.Entity) bool { return w.Def(e) != nil && w.carrier(e) == 0 }

func (w *World) carrier(e *schema.Entity) schema.ID {
	if field := w.kinds[e.Kind].carrier; field != 0 {
		return schema.ID(e.Fields[field])
	}
	return 0
}

// carry leaves a load where it is if its carrier is hidden or gone.
func (w *World) carry(load, carrier *schema.Entity) {
	if carrier != nil && w.schema.Kinds[carrier.Kind].Role != schema.Abstract {
		load.Fields[x], load.Fields[y] = carrier.Fields[x], carrier.Fields[y]
	}
}

// Turn puts a torque, in newton-metres, on the body that is being driven. Call it from the drive function of [World.Step].
func (w *World) Turn(torque float64) { w.torque += torque }

// Ray reports whether a wall stands between two points, and where, with its normal.
func (w *World) Ray(from, to physics.Vec) (physics.Hit, bool) { return w.physics.Ray(from, to) }

// PushAt gives a body an impulse at a point in the world, which may set it turning.
func (w *World) PushAt(e *schema.Entity, impulse, point physics.Vec) {
	w.setMotion(e, w.Def(e).Push(w.motion(e), impulse, point))
}

// Push gives a body an impulse through its centre, in newton-seconds.
func (w *World) Push(e *schema.Entity, impulse physics.Vec) { w.PushAt(e, impulse, At(e)) }
