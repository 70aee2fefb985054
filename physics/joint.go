package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/ByteArena/box2d"
)

// JointKind says how a joint ties two bodies.
type JointKind uint8

// The kinds of joint. The bodies of a rope or a rod still collide with each other, and those of the rest do not.
const (
	Hinge  JointKind = iota + 1 // the anchors stay together, and the bodies turn about them
	Rope                        // the anchors are at most a length apart
	Rod                         // the anchors are exactly a length apart
	Slider                      // B's anchor stays on a line through A's, and the bodies turn as one
	Weld                        // the anchors stay together, and the bodies turn as one
)

// String returns the kind's name, in lower case.
func (k JointKind) String() string {
	if k < Hinge || k > Weld {
		return "joint"
	}
	return [...]string{Hinge: "hinge", Rope: "rope", Rod: "rod", Slider: "slider", Weld: "weld"}[k]
}

// The limits of a joint.
const (
	MinLength     = 1.0 / 32 // metres, of a rope or a rod
	MaxLength     = 1000     // metres, also of a slider's travel each way
	MaxMotorForce = 1e7      // newtons, or newton-metres
)

// Joint is one joint's part in a step. It remembers nothing, so it may be made or dropped on any tick.
type Joint struct {
	Kind JointKind
	A, B uint16 // the ids of the bodies; zero is the world
	// The anchors are points of A and of B, each in its body's own coordinates.
	AnchorA, AnchorB Vec

	Length float64 // of a rope or a rod
	Angle  float64 // B's angle less A's: what a slider or a weld holds, and what a hinge's limits count from
	Axis   float64 // the direction of a slider's line in A's coordinates, in radians

	// Min and Max limit how far B turns on a hinge, in radians, or moves along a slider, in metres. There are no limits if
	// both are zero.
	Min, Max float64
	Motor    Motor // of a hinge or a slider
}

// Motor drives a hinge or a slider. One with a Force and no Speed is a brake, and the zero value does nothing.
// A positive Speed turns B from the X axis toward the Y axis, or moves it along the slider's axis.
type Motor struct {
	Speed float64 // radians, or metres, a second
	Force float64 // the most that it may use: newton-metres, or newtons
}

func (j *Joint) limited() bool { return j.Min != 0 || j.Max != 0 }

// Rigid reports whether the joint keeps its bodies from colliding with each other.
func (j *Joint) Rigid() bool { return j.Kind != Rope && j.Kind != Rod }

// Validate reports the first thing that is wrong with the joint.
func (j *Joint) Validate() error {
	switch {
	case j.Kind < Hinge || j.Kind > Weld:
		return fmt.Errorf("there is no kind of joint %d", j.Kind)
	case j.A == 0 && j.B == 0:
		return errors.New("it has no body")
	case j.A == j.B:
		return fmt.Errorf("it joins body %d to itself", j.A)
	case !j.AnchorA.inRange() || !j.AnchorB.inRange():
		return fmt.Errorf("its anchors, %v and %v, must be places within %g m", j.AnchorA, j.AnchorB, farthest)
	case !isFinite(j.Angle) || !isFinite(j.Axis):
		return fmt.Errorf("its angle and its axis, %g and %g, must be finite", j.Angle, j.Axis)
	case !j.Rigid() && !within(j.Length, MinLength, MaxLength):
		return fmt.Errorf("its Length must be from %g to %d m, not %g", MinLength, MaxLength, j.Length)
	case j.Kind == Hinge:
		// Box2D locks a joint whose limits are closer. An angle is known only within a turn, so it must not come round.
		return j.validateDrive(2.1*box2d.B2_angularSlop, 6, 2*math.Pi, MaxSpin)
	case j.Kind == Slider:
		// Box2D takes limits that are closer for equal, and then pulls the body to zero, wherever they are.
		return j.validateDrive(2.1*box2d.B2_linearSlop, 2*MaxLength, MaxLength, MaxSpeed)
	}
	return nil
}

// validateDrive checks the limits and the motor.
func (j *Joint) validateDrive(narrowest, widest, furthest, fastest float64) error {
	switch {
	case !within(j.Min, -furthest, furthest) || !within(j.Max, -furthest, furthest):
		return fmt.Errorf("its limits, %g and %g, must be within %.4g of zero", j.Min, j.Max, furthest)
	case j.limited() && j.Min == j.Max:
		return fmt.Errorf("its limits are equal, at %g; a weld holds a body still", j.Min)
	case j.limited() && !within(j.Max-j.Min, narrowest, widest):
		return fmt.Errorf("its Max, %g, must be from %.3g to %g above its Min, %g", j.Max, narrowest, widest, j.Min)
	case !within(j.Motor.Speed, -fastest, fastest):
		return fmt.Errorf("its motor's Speed must be within %g of zero, not %g", fastest, j.Motor.Speed)
	case !within(j.Motor.Force, 0, MaxMotorForce):
		return fmt.Errorf("its motor's Force must be from 0 to %g, not %g", MaxMotorForce, j.Motor.Force)
	}
	return nil
}
