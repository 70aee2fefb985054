package game

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Bodies returns the bodies and forces of the step between two states, moving as they were before it.
func (w *World) Bodies(before, after *schema.State) (bodies []physics.Body) {
	for i := range before.Entities {
		e := &before.Entities[i]
		body := physics.Body{ID: uint16(e.ID), Def: w.bodies.Def(e)}
		if slot, ok := gateKind.Slot(e.ID); ok && !gateKind.Of(e).Open.On() {
			gate := w.Level.Gates[slot]
			body.Def = &physics.Def{Shape: gate.Shape, Friction: 0.1}
			body.Motion = physics.Place(gate.Pose)
		}
		if player := PlayerKind.Of(e); player != nil {
			body.Motion = physics.Place(physics.Pose{At: player.At()}).WithVelocity(player.Velocity())
			body.Force = force(nil, after.Find(e.ID))
		}
		if prop := cmp.Or(crateKind.Of(e), ballKind.Of(e)); prop != nil {
			body.Motion = physics.Place(physics.Pose{At: prop.At(), Angle: prop.Angle()})
			body.Motion = body.Motion.WithVelocity(prop.Velocity()).WithSpin(prop.Spin())
		}
		if body.Def != nil {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// A weapon needs no method but use: plainWeapon has the rest.
var _ weaponRules = bareWeapon{}

type bareWeapon struct{ plainWeapon }

func (bareWeapon) use(*World, *netcode.Step, *schema.Entity, command) (refusal string) { return "" }
