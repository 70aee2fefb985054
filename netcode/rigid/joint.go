package rigid

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The fields of a joint, after those that package schema knows.
const (
	jointKind = schema.JointBY + 1 + iota
	jointAngle
	jointAxis
	jointLength
	jointMin
	jointMax
	motorSpeed
	motorForce
	jointSize
)

// jointFields has the range and the unit of each.
var jointFields = func() [jointSize]schema.Field {
	const fine, coarse = 1.0 / 1024, 1.0 / 64
	const farthest = 2e6 // metres: twice the extent of any body
	signed := func(name string, limit, unit float64) schema.Field {
		return schema.Field{Name: name, Min: -int32(limit / unit), Max: int32(limit / unit), Scale: unit}
	}
	return [...]schema.Field{
		schema.JointA:     {Name: "to", Max: int32(schema.MaxID), Ref: true},
		schema.JointB:     {Name: "body", Max: int32(schema.MaxID), Ref: true},
		schema.JointLives: {Name: "lives", Max: math.MaxUint16},
		schema.JointAX:    signed("to_x", farthest, physics.PositionUnit),
		schema.JointAY:    signed("to_y", farthest, physics.PositionUnit),
		schema.JointBX:    signed("body_x", farthest, physics.PositionUnit),
		schema.JointBY:    signed("body_y", farthest, physics.PositionUnit),
		jointKind:         {Name: "joint", Max: int32(physics.Weld)},
		jointAngle:        signed("rest_angle", 4, physics.AngleUnit),
		jointAxis:         signed("axis", 4, physics.AngleUnit),
		jointLength:       {Name: "length", Max: physics.MaxLength / fine, Scale: fine},
		jointMin:          signed("min", physics.MaxLength, fine),
		jointMax:          signed("max", physics.MaxLength, fine),
		motorSpeed:        signed("motor_speed", physics.MaxSpin, fine),
		motorForce:        {Name: "motor_force", Max: physics.MaxMotorForce / coarse, Scale: coarse},
	}
}()

// JointFields declares a joint, and then the game's own fields. The kind must be Abstract, and have Joint set.
func JointFields(more ...schema.Field) []schema.Field { return slices.Concat(jointFields[:], more) }

// Joint is the fields that an entity starts with if it is a joint.
type Joint [jointSize]int32

// NewJoint returns the fields of a joint between two bodies in their present lives. Either may be nil, for the world. It
// sets the joint's A and B itself.
func NewJoint(j physics.Joint, a, b *schema.Entity) (fields Joint, err error) {
	for end, body := range [...]*schema.Entity{a, b} {
		if body != nil {
			fields[schema.JointA+end] = int32(body.ID)
			fields[schema.JointLives] |= int32(body.Life) << (8 * end)
		}
	}
	err = fields.Set(j)
	return fields, err
}

// Get returns the joint as the physics has it.
func (f *Joint) Get() physics.Joint {
	worth := func(field int) float64 { return float64(f[field]) * jointFields[field].Scale }
	return physics.Joint{
		Kind:    physics.JointKind(f[jointKind]),
		A:       uint16(f[schema.JointA]),
		B:       uint16(f[schema.JointB]),
		AnchorA: physics.Vec{X: worth(schema.JointAX), Y: worth(schema.JointAY)},
		AnchorB: physics.Vec{X: worth(schema.JointBX), Y: worth(schema.JointBY)},
		Length:  worth(jointLength),
		Angle:   worth(jointAngle),
		Axis:    worth(jointAxis),
		Min:     worth(jointMin),
		Max:     worth(jointMax),
		Motor:   physics.Motor{Speed: worth(motorSpeed), Force: worth(motorForce)},
	}
}

// Set changes all but the joint's bodies, rounded to the units of the fields. On an error it changes nothing.
func (f *Joint) Set(j physics.Joint) error {
	j.A, j.B = uint16(f[schema.JointA]), uint16(f[schema.JointB])
	if err := j.Validate(); err != nil {
		return err
	}
	next := *f
	next[jointKind] = int32(j.Kind)
	next.put(schema.JointAX, j.AnchorA.X)
	next.put(schema.JointAY, j.AnchorA.Y)
	next.put(schema.JointBX, j.AnchorB.X)
	next.put(schema.JointBY, j.AnchorB.Y)
	next.put(jointAngle, math.Remainder(j.Angle, 2*math.Pi))
	next.put(jointAxis, math.Remainder(j.Axis, 2*math.Pi))
	next.put(jointLength, j.Length)
	next.put(jointMin, j.Min)
	next.put(jointMax, j.Max)
	next.put(motorSpeed, j.Motor.Speed)
	next.put(motorForce, j.Motor.Force)
	rounded := next.Get()
	if err := rounded.Validate(); err != nil {
		return err
	}
	if j.Motor.Speed != 0 && rounded.Motor.Force == 0 {
		least := jointFields[motorForce].Scale
		return fmt.Errorf("its motor has a Speed, and so needs a Force of at least %g, not %g", least, j.Motor.Force)
	}
	*f = next
	return nil
}

// put stores a worth, held to its field's range. A NaN, which only a part that the joint does not use can be, is zero.
func (f *Joint) put(field int, worth float64) {
	declared := &jointFields[field]
	f[field] = 0
	if !math.IsNaN(worth) {
		f[field] = int32(min(max(math.Round(worth/declared.Scale), float64(declared.Min)), float64(declared.Max)))
	}
}

// gatherJoints lists, in order of id, the joints that hold on this tick: also those that Move has made so far, and not
// those that it has removed.
func (w *World) gatherJoints(step *core.Step) {
	w.ties = w.ties[:0]
	for _, entities := range [...][]schema.Entity{step.State.Entities, step.Spawned()} {
		for i := range entities {
			e := &entities[i]
			if w.holds(step.State, e) && step.Find(e.ID) == e {
				w.ties = append(w.ties, e)
			}
		}
	}
	slices.SortFunc(w.ties, func(a, b *schema.Entity) int { return cmp.Compare(a.ID, b.ID) })
}

// holds reports whether an entity is a joint whose bodies are in a state.
func (w *World) holds(state *schema.State, e *schema.Entity) bool {
	if !w.kinds[e.Kind].joint {
		return false
	}
	_, ok := w.schema.Tied(state, e)
	return ok
}

func jointOf(e *schema.Entity) physics.Joint { return (*Joint)(e.Fields[:jointSize]).Get() }

// loadJoints returns the joints for the physics, and tells the step that each touches its bodies.
func (w *World) loadJoints(step *core.Step) []physics.Joint {
	w.gatherJoints(step)
	w.joints = w.joints[:0]
	for _, e := range w.ties {
		j := jointOf(e)
		w.joints = append(w.joints, j)
		for _, body := range [...]uint16{j.A, j.B} {
			if body != 0 {
				step.Touch(e.ID, schema.ID(body))
			}
		}
	}
	return w.joints
}
