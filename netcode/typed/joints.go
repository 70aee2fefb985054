package typed

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Joint ties a solid body to another, or to the world. It is an Abstract kind by itself, or the first member of one, and
// counts as 15 fields. [Entities.Join] makes one, and removing its entity breaks it. The server also removes it once either
// body is gone or has been spawned afresh.
type Joint struct{ fields rigid.Joint }

// Bodies returns the ids of the two. Zero is the world.
func (j *Joint) Bodies() (body, to schema.ID) {
	return schema.ID(j.fields[schema.JointB]), schema.ID(j.fields[schema.JointA])
}

// Length returns that of a rope or a rod, in metres.
func (j *Joint) Length() float64 { return j.fields.Get().Length }

// SetLength changes that of a rope or a rod, as far as a length may go. The body is pulled or pushed there at up to 5 m/s.
// It ignores a NaN.
func (j *Joint) SetLength(metres float64) {
	changed := j.fields.Get()
	changed.Length = min(max(metres, physics.MinLength), physics.MaxLength)
	_ = j.fields.Set(changed) // a NaN leaves it as it was
}

// Motor returns that of a hinge or a slider.
func (j *Joint) Motor() physics.Motor { return j.fields.Get().Motor }

// SetMotor changes that of a hinge or a slider. An error names what is wrong with the motor, and changes nothing.
func (j *Joint) SetMotor(motor physics.Motor) error {
	changed := j.fields.Get()
	if changed.Kind != physics.Hinge && changed.Kind != physics.Slider {
		return fmt.Errorf("a %v has no motor", changed.Kind)
	}
	changed.Motor = motor
	return j.fields.Set(changed)
}

// JointDef is a [Hinge], a [Rope], a [Rod], a [Slider] or a [Weld]. Each ties a Body, as it lies now, To another body, or with
// zero to the world. Points and directions are in the world's coordinates.
type JointDef interface {
	bodies() (body, to schema.ID)
	joint(body, to physics.Pose) physics.Joint
	// check reports a fault that the physics could not name, or could not see.
	check(body, to jointEnd) error
}

// checkPoint names a member of a def that is no place.
func checkPoint(member string, point physics.Vec) error {
	if math.IsNaN(point.Len()) || math.IsInf(point.Len(), 0) {
		return fmt.Errorf("its %s, %v, is not finite", member, point)
	}
	return nil
}

// Hinge lets a body turn about a point. The two bodies do not collide with each other.
type Hinge struct {
	Body, To schema.ID
	At       physics.Vec
	Min, Max float64 // how many radians it may turn from where it is now; there are no limits if both are zero
	Motor    physics.Motor
}

func (h Hinge) bodies() (body, to schema.ID) { return h.Body, h.To }

func (h Hinge) joint(body, to physics.Pose) physics.Joint {
	j := pinned(physics.Hinge, body, to, h.At)
	j.Min, j.Max, j.Motor = h.Min, h.Max, h.Motor
	return j
}

func (h Hinge) check(body, to jointEnd) error {
	if h.Motor != (physics.Motor{}) && !body.canTurn && !to.canTurn {
		return errors.New("its motor has nothing to turn: that takes a body which has a Mass and is not Upright")
	}
	return checkPoint("At", h.At)
}

// pinned returns a joint whose anchors are both at one point.
func pinned(kind physics.JointKind, body, to physics.Pose, at physics.Vec) physics.Joint {
	return physics.Joint{Kind: kind, AnchorA: to.ToLocal(at), AnchorB: body.ToLocal(at), Angle: body.Angle - to.Angle}
}

// Rope keeps a body within a length of a hook. It has no mass, and passes through everything.
type Rope struct {
	Body, To schema.ID
	Hook     physics.Vec // where it is tied to To
	Offset   physics.Vec // from the body's place to where it is tied to the body
	Length   float64     // zero stands for the distance between its ends now
}

func (r Rope) bodies() (body, to schema.ID) { return r.Body, r.To }

func (r Rope) joint(body, to physics.Pose) physics.Joint {
	end := body.At.Add(r.Offset)
	j := physics.Joint{Kind: physics.Rope, AnchorA: to.ToLocal(r.Hook), AnchorB: body.ToLocal(end), Length: r.Length}
	if r.Length == 0 {
		j.Length = max(end.Dist(r.Hook), physics.MinLength)
	}
	return j
}

func (r Rope) check(_, _ jointEnd) error {
	return cmp.Or(checkPoint("Hook", r.Hook), checkPoint("Offset", r.Offset))
}

// Rod is a [Rope] that cannot go slack.
type Rod Rope

func (r Rod) bodies() (body, to schema.ID) { return r.Body, r.To }

func (r Rod) joint(body, to physics.Pose) physics.Joint {
	j := Rope(r).joint(body, to)
	j.Kind = physics.Rod
	return j
}

func (r Rod) check(body, to jointEnd) error { return Rope(r).check(body, to) }

// Slider lets a body move along a line without turning. The two bodies do not collide with each other.
type Slider struct {
	Body, To schema.ID
	Axis     physics.Vec // the direction of the line
	Min, Max float64     // how many metres it may move from where it is now; there are no limits if both are zero
	Motor    physics.Motor
}

func (s Slider) bodies() (body, to schema.ID) { return s.Body, s.To }

func (s Slider) joint(body, to physics.Pose) physics.Joint {
	j := pinned(physics.Slider, body, to, body.At)
	j.Axis = s.Axis.Angle() - to.Angle
	j.Min, j.Max, j.Motor = s.Min, s.Max, s.Motor
	return j
}

func (s Slider) check(_, _ jointEnd) error {
	if s.Axis.Unit() == (physics.Vec{}) {
		return fmt.Errorf("its Axis, %v, has no direction", s.Axis)
	}
	return nil
}

// Weld makes two bodies move as one. They do not collide with each other.
type Weld struct{ Body, To schema.ID }

func (w Weld) bodies() (body, to schema.ID) { return w.Body, w.To }

func (w Weld) joint(body, to physics.Pose) physics.Joint {
	return pinned(physics.Weld, body, to, body.At)
}

func (Weld) check(_, _ jointEnd) error { return nil }

// Join makes a joint for an owner, in a step or a room, as [Entities.Spawn] would. Any other fields of the kind start at
// zero. In Move it holds from the next call of rigid.World.Step on, and its bodies may have just been spawned.
//
// An error names what is wrong with the joint, or says that every id is in use. Then nothing is made.
func (k *Entities[T]) Join(w core.World, owner schema.Seat, def JointDef) (schema.ID, error) {
	if k.kind.perSeat > 0 && (owner == 0 || owner > schema.MaxSeat) {
		return 0, fmt.Errorf("%s: it is PerSeat, so its owner must be from 1 to %d, not %d", k.kind.Name, schema.MaxSeat, owner)
	}
	fields, err := k.kind.newJoint(w, def)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", k.kind.Name, err)
	}
	var e schema.Entity
	copy(e.Fields[:], fields[:])
	id, ok := k.Spawn(w, owner, *fieldsOf[T](&e))
	if !ok {
		return 0, fmt.Errorf("%s: every id is in use", k.kind.Name)
	}
	return id, nil
}

func (k *kind) newJoint(w core.World, def JointDef) (rigid.Joint, error) {
	if !k.Joint {
		return rigid.Joint{}, errors.New("the kind does not start with a typed.Joint")
	}
	if !reflect.Indirect(reflect.ValueOf(def)).IsValid() {
		return rigid.Joint{}, errors.New("its def is nil")
	}
	bodyID, toID := def.bodies()
	body, err := k.findEnd(w, bodyID)
	if err != nil {
		return rigid.Joint{}, err
	}
	to, err := k.findEnd(w, toID)
	if err != nil {
		return rigid.Joint{}, err
	}
	err = def.check(body, to)
	if err != nil {
		return rigid.Joint{}, err
	}
	fields, err := rigid.NewJoint(def.joint(body.pose, to.pose), to.entity, body.entity)
	if err == nil && body.mass+to.mass == 0 {
		err = errors.New("neither of its bodies has a Mass")
	}
	return fields, err
}

// jointEnd is what a joint is tied to. The zero value is the world.
type jointEnd struct {
	entity  *schema.Entity
	pose    physics.Pose
	mass    float64
	canTurn bool // a motor can turn it
}

func (k *kind) findEnd(w core.World, id schema.ID) (jointEnd, error) {
	if id == 0 {
		return jointEnd{}, nil
	}
	e := w.Find(id)
	if e == nil {
		return jointEnd{}, fmt.Errorf("there is no entity %d to join", id)
	}
	of := (*k.siblings)[e.Kind]
	if of.solid == nil {
		return jointEnd{}, fmt.Errorf("%s %d is not Solid", of.Name, id)
	}
	end := jointEnd{entity: e, pose: physics.Pose{At: rigid.At(e)}, mass: of.solid.Mass}
	end.canTurn = of.solid.Mass > 0 && !of.solid.Upright
	if of.turns {
		end.pose.Angle = fieldsOf[Body](e).Angle()
	}
	return end, nil
}

// addJoint gives a kind the fields of a joint.
func (k *kind) addJoint(t *tag) {
	if len(k.Fields) > 0 || k.Role != schema.Abstract {
		t.fail("a Joint must be the first field, of a kind that is Abstract")
	}
	k.Joint = true
	k.Fields = rigid.JointFields()
}

// addSizes gives each solid kind its size, so that what touches is drawn together. It does so only for a game in which
// bodies ride or hang on each other: in any other, a body's timeline goes by its own distance from the player.
func addSizes(kinds []*kind) {
	if !slices.ContainsFunc(kinds, func(k *kind) bool { return k.Joint || k.solid != nil && k.solid.Kinematic }) {
		return
	}
	for _, k := range kinds {
		if k.solid == nil || k.solid.Sensor || k.Role < schema.Prop {
			continue
		}
		shape := k.solid.Shape
		if shape.Corners() == nil {
			k.Width, k.Height = 2*shape.Radius(), 2*shape.Radius()
		}
		for _, corner := range shape.Corners() {
			k.Width = max(k.Width, 2*math.Abs(corner.X))
			k.Height = max(k.Height, 2*math.Abs(corner.Y))
		}
	}
}
