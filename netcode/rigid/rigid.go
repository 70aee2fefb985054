// Package rigid binds package physics to netcode: it keeps rigid bodies and joints in a game's state, steps them, and casts rays
// at pictures of them.
package rigid

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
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

// World is the physical part of a core.Model. Each model needs its own.
type World struct {
	schema  *schema.Schema
	kinds   [schema.MaxKinds]kind
	physics *physics.World
	config  physics.Config
	gates   []gate
	carries bool // some kind can be carried
	jointed bool // some kind is a joint

	groupsOf func(*schema.Entity) (groups, ignores physics.Groups) // or nil

	torque float64 // on the body that is being driven

	// Scratch space.
	obstacles []physics.Body
	ties      []*schema.Entity // the joints that hold
	joints    []physics.Joint
	around    []physics.Body
	touches   []physics.Touch
}

// kind is how the entities of one kind take part.
type kind struct {
	def     *physics.Def // nil if they are no bodies
	asWall  *physics.Def // the same shape, immovable
	turns   bool         // they have an angle and a spin
	carrier int          // that field, or zero
	gates   bool         // some are gates
	joint   bool
}

// New returns a game's world. The defs go by kind of entity: a kind that has one is a body, and must be declared with
// [Fields]. If its def is Upright, it may have just the first four of those. An error names the wall or the kind that is wrong.
func New(g *core.Game, config physics.Config, defs ...*physics.Def) (*World, error) {
	world, err := physics.New(g.Rate(), config)
	if err != nil {
		return nil, err
	}
	config.Walls = slices.Clone(config.Walls)
	w := &World{schema: g.Schema, physics: world, config: config}
	for i := range g.Schema.Kinds {
		var def *physics.Def
		if i < len(defs) {
			def = defs[i]
		}
		err = w.addKind(&w.kinds[i], &g.Schema.Kinds[i], def)
		if err != nil {
			return nil, fmt.Errorf("kind %s: %w", g.Schema.Kinds[i].Name, err)
		}
	}
	return w, nil
}

func (w *World) addKind(k *kind, declared *schema.Kind, def *physics.Def) error {
	fields := declared.Fields
	k.turns = len(fields) > spin && fields[angle].Blend == schema.Angle && fields[spin].Scale == physics.VelocityUnit
	k.carrier = declared.Carrier
	k.joint = declared.Joint
	w.carries = w.carries || k.carrier != 0
	w.jointed = w.jointed || k.joint
	switch {
	case k.joint && w.config.Solver != physics.Fine:
		return errors.New("a joint needs the Fine solver")
	case k.joint && (len(fields) < jointSize || !slices.Equal(fields[:jointSize], jointFields[:])):
		return errors.New("a joint must start with JointFields")
	case def == nil:
		return nil
	}
	k.def = def
	k.asWall = &physics.Def{Shape: def.Shape, Sensor: def.Sensor, OneWay: def.OneWay}
	return w.physics.Check(def)
}

// NewWorld is [New] for a game that is seen from above: see [physics.TopDown]. It panics where New gives an error.
func NewWorld(g *core.Game, walls []*physics.Shape, defs ...*physics.Def) *World {
	w, err := New(g, physics.TopDown(walls), defs...)
	if err != nil {
		panic("rigid: " + err.Error())
	}
	return w
}

// Clone returns an independent world with the same walls, gates and groups. The two share their walls, so it takes almost no
// time or memory to give each room on a map a clone of one world. It is safe to call while the world is being stepped.
func (w *World) Clone() *World {
	return &World{
		schema: w.schema, kinds: w.kinds, physics: w.physics.Clone(), config: w.config, gates: slices.Clip(w.gates),
		carries: w.carries, jointed: w.jointed, groupsOf: w.groupsOf,
	}
}

// GroupBy puts each body in more collision groups than its kind's def does, and has it ignore more: by its team, for
// instance. Call it from Game.NewModel. The function must go by nothing but the entity's public fields and its owner.
func (w *World) GroupBy(groupsOf func(*schema.Entity) (groups, ignores physics.Groups)) {
	w.groupsOf = groupsOf
}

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

// body returns an entity that is one as the physics has it, with no force on it.
func (w *World) body(e *schema.Entity) physics.Body {
	b := physics.Body{ID: uint16(e.ID), Def: w.Def(e), Motion: w.motion(e)}
	if w.groupsOf != nil {
		b.Groups, b.Ignores = w.groupsOf(e)
	}
	return b
}

func (w *World) setMotion(e *schema.Entity, m physics.Motion) {
	f := &e.Fields
	f[x], f[y], f[vx], f[vy] = m.X, m.Y, m.VX, m.VY
	if w.kinds[e.Kind].turns {
		f[angle], f[spin] = m.Angle, m.Spin
	}
}

func (w *World) moves(e *schema.Entity) bool { return w.Def(e) != nil && w.carrier(e) == 0 }

func (w *World) carrier(e *schema.Entity) schema.ID {
	if field := w.kinds[e.Kind].carrier; field != 0 {
		return schema.ID(e.Fields[field])
	}
	return 0
}

// MoveTo gives a body the velocity and spin that take it to a pose in the next step. Call it on every tick, and a kinematic
// body follows a path. What rides on it keeps up only as well as friction and gravity allow, so make the path smooth.
func (w *World) MoveTo(e *schema.Entity, pose physics.Pose) {
	w.setMotion(e, w.physics.Toward(w.motion(e), pose))
}

// Ray reports whether a wall stands between two points, and where, with its normal.
func (w *World) Ray(from, to physics.Vec) (physics.Hit, bool) { return w.physics.Ray(from, to) }

// PushAt gives a body an impulse at a point in the world, which may set it turning. It does nothing to an entity that has no
// body or no mass, such as a gate or a lift.
func (w *World) PushAt(e *schema.Entity, impulse, point physics.Vec) {
	if w.Def(e) == nil {
		return
	}
	w.setMotion(e, w.Def(e).Push(w.motion(e), impulse, point))
}

// Push gives a body an impulse through its centre, in newton-seconds. See [World.PushAt].
func (w *World) Push(e *schema.Entity, impulse physics.Vec) { w.PushAt(e, impulse, At(e)) }
