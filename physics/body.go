package physics

import (
	"errors"
	"fmt"
	"math"
)

// The size of one unit of a Motion.
const (
	PositionUnit = 1.0 / 512           // metres
	VelocityUnit = 1.0 / 256           // metres, or radians, a second
	AngleUnit    = 2 * math.Pi / 65536 // radians
)

// Speed limits. The Quick solver has no continuous collision, so there MaxSpeed and MinThickness together keep bodies out of walls.
const (
	MaxSpeed     = 20.0 // metres a second
	MaxSpin      = 24.0 // radians a second
	MinThickness = 0.5  // metres: at 60 ticks a second, no body of 0.4 m radius or more passes a wall this thick
)

// Motion is the whole state of a body, in integers. It is what a game stores, sends and compares.
type Motion struct {
	X, Y   int32 // in PositionUnit
	VX, VY int32 // in VelocityUnit
	Angle  int32 // in AngleUnit, 0 to 65535
	Spin   int32 // in VelocityUnit
}

// Place returns the Motion of a body at rest at pose.
func Place(pose Pose) Motion { return quantise(pose, Vec{}, 0) }

// WithVelocity returns m with another velocity. It is not held to MaxSpeed, which only [World.Step] needs.
func (m Motion) WithVelocity(v Vec) Motion {
	const fastest = 4000 // metres a second, which keeps it within a forecast's range
	if !v.finite() {
		v = Vec{}
	}
	m.VX = truncate(min(max(v.X, -fastest), fastest))
	m.VY = truncate(min(max(v.Y, -fastest), fastest))
	return m
}

// WithSpin returns m turning at so many radians a second, as far as MaxSpin allows.
func (m Motion) WithSpin(spin float64) Motion {
	m.Spin = 0
	if !math.IsNaN(spin) {
		m.Spin = truncate(min(max(spin, -MaxSpin), MaxSpin))
	}
	return m
}

// WithPose returns m at another pose, with the same velocity and spin.
func (m Motion) WithPose(pose Pose) Motion {
	placed := Place(pose)
	m.X, m.Y, m.Angle = placed.X, placed.Y, placed.Angle
	return m
}

// Pose returns where the body is.
func (m Motion) Pose() Pose {
	return Pose{Vec{float64(m.X), float64(m.Y)}.Scale(PositionUnit), float64(m.Angle) * AngleUnit}
}

// Velocity returns the body's velocity in metres a second.
func (m Motion) Velocity() Vec { return Vec{float64(m.VX), float64(m.VY)}.Scale(VelocityUnit) }

// SpinRate returns how fast the body turns, in radians a second.
func (m Motion) SpinRate() float64 { return float64(m.Spin) * VelocityUnit }

func quantise(pose Pose, velocity Vec, spin float64) Motion {
	velocity = capped(velocity)
	return Motion{
		X:     int32(math.Round(pose.At.X / PositionUnit)),
		Y:     int32(math.Round(pose.At.Y / PositionUnit)),
		VX:    truncate(velocity.X),
		VY:    truncate(velocity.Y),
		Angle: int32(int64(math.Round(pose.Angle/AngleUnit)) & 0xffff),
		Spin:  truncate(min(max(spin, -MaxSpin), MaxSpin)),
	}
}

// truncate rounds a speed toward zero: rounding to nearest would undo damping, and a body would coast forever.
// The bias keeps a whole number of units from losing one to floating-point error.
func truncate(speed float64) int32 {
	return int32(speed/VelocityUnit + math.Copysign(1e-4, speed))
}

func capped(velocity Vec) Vec {
	if velocity.Dot(velocity) > MaxSpeed*MaxSpeed {
		return velocity.Unit().Scale(MaxSpeed)
	}
	return velocity
}

// Def is what never changes about a body. Bodies may share one; do not change it after its first use.
type Def struct {
	Shape       *Shape  // centred on the origin, if the body moves
	Mass        float64 // kilograms; zero makes the body immovable
	Damping     float64 // per second
	SpinDamping float64 // per second
	Friction    float64
	Bounce      float64 // restitution, 0 to 1
	Upright     bool    // the body never turns
	Weightless  bool    // gravity does not act on it

	// Kinematic makes a body without Mass move at its own velocity, whatever is in its way, as a lift does. It carries its
	// riders by friction, so a Friction of zero stands for 0.6.
	Kinematic bool
	// Sensor makes a body that stops nothing, not even a ray, and that nothing stops. [World.AppendTouches] finds what is in it.
	Sensor bool
	// OneWay makes a body that stops only what comes from above. It needs a world with gravity.
	OneWay bool
	// Groups are those that the body is in. It passes through whatever is in a group that it Ignores, and whatever ignores
	// one of its own. So the zero values collide with everything.
	Groups, Ignores Groups
}

// Groups is a set of up to 16 collision groups, one for each bit.
type Groups uint16

// filter says what something collides with.
type filter struct{ groups, ignores Groups }

func (f filter) meets(other filter) bool {
	return f.ignores&other.groups == 0 && other.ignores&f.groups == 0
}

// Validate reports the first thing that is wrong with the def.
func (d *Def) Validate() error {
	const lightest, largest = 1e-6, 1e12
	if d == nil {
		return errors.New("its def is nil")
	}
	if err := d.Shape.validate(); err != nil {
		return err
	}
	numbers := [...]struct {
		name  string
		value float64
	}{{"Mass", d.Mass}, {"Damping", d.Damping}, {"SpinDamping", d.SpinDamping}, {"Friction", d.Friction}, {"Bounce", d.Bounce}}
	for _, n := range numbers {
		if !within(n.value, 0, largest) {
			return fmt.Errorf("its %s must be from 0 to %g, not %g", n.name, largest, n.value)
		}
	}
	switch {
	case d.Mass == 0:
		return nil
	case d.Kinematic:
		return errors.New("it is Kinematic, and so can have no Mass")
	case d.Mass < lightest:
		return fmt.Errorf("its Mass must be zero or at least %g, not %g", lightest, d.Mass)
	case d.Shape.corners != nil && d.Shape.area() < 1e-6*d.Shape.reach*d.Shape.reach:
		return errors.New("its shape is a sliver, or far from the origin; a body that moves must be centred there")
	}
	return d.Shape.validateThickness()
}

// friction returns that of the body's surface.
func (d *Def) friction() float64 {
	if d.Kinematic && d.Friction == 0 {
		return defaultFriction
	}
	return d.Friction
}

// Push returns m after an impulse, in newton-seconds, at a point in the world. It ignores values that are not finite.
func (d *Def) Push(m Motion, impulse, point Vec) Motion {
	if d.Mass == 0 || !impulse.finite() || !point.finite() {
		return m
	}
	pose := m.Pose()
	spin := m.SpinRate()
	if inertia := d.inertia(); inertia > 0 {
		spin += point.Sub(pose.At).Cross(impulse) / inertia
	}
	return quantise(pose, m.Velocity().Add(impulse.Scale(1/d.Mass)), spin)
}

// Body is one body's part in a step.
type Body struct {
	ID uint16 // stable for as long as the body exists; to a Joint and a Touch, zero means the world
	// Groups and Ignores are added to those of the Def, as for a player's team.
	Groups, Ignores Groups

	Def    *Def
	Motion Motion
	Force  Vec     // newtons, through the centre, for this step; ignored unless finite
	Torque float64 // newton-metres, likewise; it does nothing to an upright body
}

// mustBeValid panics if the body's def is not.
func (b *Body) mustBeValid() {
	if err := b.Def.Validate(); err != nil {
		panic(fmt.Sprintf("physics: body %d: %v", b.ID, err))
	}
}

// atRest reports whether the body is still, and nothing drives it.
func (b *Body) atRest() bool {
	m := &b.Motion
	return m.VX == 0 && m.VY == 0 && m.Spin == 0 && b.Force == Vec{} && b.Torque == 0
}

func (b *Body) filter() filter { return filter{b.Groups | b.Def.Groups, b.Ignores | b.Def.Ignores} }

// collidesWith reports whether the body stops another, as far as groups and sensors go.
func (b *Body) collidesWith(other *Body) bool {
	return !b.Def.Sensor && !other.Def.Sensor && b.filter().meets(other.filter())
}

// Contact says that two bodies touched during a step. A has the lower id. Walls and sensors are not reported.
type Contact struct{ A, B uint16 }
