package game

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/game/level"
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

// MayMeet is the fog's test of whether one seat could see or touch another's living player, with every ray cast afresh.
func (r *Rules) MayMeet(one, other schema.Seat) bool {
	viewer, target := r.fog.lookoutOf(r.player(one)), r.fog.lookoutOf(r.player(other))
	eye, at, gates := viewer.eye, target.eye, r.gates()
	seesOnTheWay := func(goal physics.Vec) bool {
		from := eye.Lerp(goal, sweeps[int(r.state.Tick)%len(sweeps)]*r.world.Reach(eye, goal, gates))
		edge := at.Sub(from).Unit().Perp().Scale(sightRadius)
		return slices.ContainsFunc([]physics.Vec{at, at.Add(edge), at.Sub(edge)}, func(to physics.Vec) bool {
			return r.world.Reach(from, to, gates) == 1
		})
	}
	if viewer.blind || !viewer.alive {
		return !viewer.blind && seesOnTheWay(eye)
	}
	goals := []physics.Vec{eye, viewer.course}
	toward := at.Sub(eye).Unit().Scale(viewer.leeway)
	for _, turn := range strays {
		goals = append(goals, viewer.course.Add(toward.Scale(turn.X)).Add(toward.Perp().Scale(turn.Y)))
	}
	closest := physics.Vec{}.DistToSegment(at.Sub(eye), target.course.Sub(viewer.course))
	return closest <= 2*level.PlayerRadius+viewer.leeway+target.leeway || slices.ContainsFunc(goals, seesOnTheWay)
}

// For how many ticks the fog goes on showing a player, at least and at most.
const LeastLinger, MostLinger = recheckTicks + 1, lingerTicks
