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

func motion(e *schema.Entity) physics.Motion {
	f := &e.Fields
	return physics.Motion{X: f[x], Y: f[y], VX: f[vx], VY: f[vy], Angle: f[angle], Spin: f[spin]}
}

func setMotion(e *schema.Entity, m physics.Motion) {
	f := &e.Fields
	f[x], f[y], f[vx], f[vy], f[angle], f[spin] = m.X, m.Y, m.VX, m.VY, m.Angle, m.Spin
}

// At returns where a body is.
func At(e *schema.Entity) physics.Vec { return motion(e).Pose().At }

// Place puts a body at rest at a point. It starts a new life, so that nothing is drawn or judged along the way.
func Place(e *schema.Entity, at physics.Vec) {
	setMotion(e, physics.Place(physics.Pose{At: at}))
	e.Life++
}

// World is the physical part of a netcode.Model. Each model needs its own.
type World struct {
	schema  *schema.Schema
	defs    [schema.MaxKinds]*physics.Def
	physics *physics.World
	bodies  []physics.Body
}

// NewWorld returns a game's world among walls. The defs go by kind of entity: a kind that has one is a body, and must
// be declared with [Fields].
func NewWorld(g *netcode.Game, walls []*physics.Shape, defs ...*physics.Def) *World {
	w := &World{schema: g.Schema, physics: physics.NewWorld(g.Rate(), walls)}
	copy(w.defs[:], defs)
	return w
}

// Step moves every body by one tick, and tells the step which ones touched. It first calls drive for each, which
// returns the force on it in newtons. That may change the body, but must not add or remove entities.
func (w *World) Step(step *netcode.Step, drive func(*netcode.Step, *schema.Entity) physics.Vec) {
	w.bodies = w.bodies[:0]
	for i := range step.State.Entities {
		if e := &step.State.Entities[i]; w.defs[e.Kind] != nil {
			force := drive(step, e)
			w.bodies = append(w.bodies, physics.Body{ID: uint16(e.ID), Def: w.defs[e.Kind], Motion: motion(e), Force: force})
		}
	}
	for _, c := range w.physics.Step(w.bodies) {
		step.Touch(schema.ID(c.A), schema.ID(c.B))
	}
	for _, b := range w.bodies {
		setMotion(step.State.Find(schema.ID(b.ID)), b.Motion)
	}
}

// Push gives a body an impulse through its centre, in newton-seconds.
func (w *World) Push(e *schema.Entity, impulse physics.Vec) {
	setMotion(e, w.defs[e.Kind].Push(motion(e), impulse, At(e)))
}
