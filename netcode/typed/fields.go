package typed

import (
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The types in this file, and int32, are what a kind's struct is made of. Each has the layout of an entity's fields, which
// is why a tick needs no copying.

// Body is the place, angle, velocity and spin of something that moves. It must be the first field.
type Body struct{ motion physics.Motion }

// BodyAt returns a body at rest.
func BodyAt(at physics.Vec, angle float64) Body {
	return Body{physics.Place(physics.Pose{At: at, Angle: angle})}
}

// Launch returns a body that leaves a point with a velocity, and faces that way.
func Launch(from, velocity physics.Vec) Body {
	return Body{BodyAt(from, velocity.Angle()).motion.WithVelocity(velocity)}
}

// At returns the place, in metres.
func (b *Body) At() physics.Vec { return b.motion.Pose().At }

// Angle returns the way that it faces, in radians from the X axis toward the Y axis. It is from 0 up to 2π.
func (b *Body) Angle() float64 { return b.motion.Pose().Angle }

// Velocity returns metres a second.
func (b *Body) Velocity() physics.Vec { return b.motion.Velocity() }

// Spin returns radians a second.
func (b *Body) Spin() float64 { return b.motion.SpinRate() }

// SetAt moves the body, and it is drawn on its way there. To make it jump, spawn it afresh.
func (b *Body) SetAt(at physics.Vec) {
	b.motion = b.motion.WithPose(physics.Pose{At: at, Angle: b.Angle()})
}

// SetAngle turns the body.
func (b *Body) SetAngle(angle float64) {
	b.motion = b.motion.WithPose(physics.Pose{At: b.At(), Angle: angle})
}

// SetVelocity changes the velocity.
func (b *Body) SetVelocity(v physics.Vec) { b.motion = b.motion.WithVelocity(v) }

// SetSpin changes the spin.
func (b *Body) SetSpin(spin float64) { b.motion = b.motion.WithSpin(spin) }

// Particle is the place and velocity of something that moves and never turns, which saves two fields of a [Body]. It must
// be the first field.
type Particle struct{ x, y, vx, vy int32 }

// ParticleAt returns a particle at rest.
func ParticleAt(at physics.Vec) (p Particle) {
	p.SetAt(at)
	return p
}

// At returns the place, in metres.
func (p *Particle) At() physics.Vec { return Point{p.x, p.y}.At() }

// Velocity returns metres a second.
func (p *Particle) Velocity() physics.Vec { return physics.Motion{VX: p.vx, VY: p.vy}.Velocity() }

// SetAt moves the particle, and it is drawn on its way there. To make it jump, spawn it afresh.
func (p *Particle) SetAt(at physics.Vec) {
	point := PointAt(at)
	p.x, p.y = point.x, point.y
}

// SetVelocity changes the velocity.
func (p *Particle) SetVelocity(v physics.Vec) {
	m := physics.Motion{}.WithVelocity(v)
	p.vx, p.vy = m.VX, m.VY
}

// Point is a place, to 2 mm. As the first field, it is the place of a kind that has no Body or Particle.
type Point struct{ x, y int32 }

// PointAt returns a Point.
func PointAt(at physics.Vec) Point {
	m := physics.Place(physics.Pose{At: at})
	return Point{m.X, m.Y}
}

// At returns the place, in metres.
func (p Point) At() physics.Vec {
	return physics.Vec{X: float64(p.x), Y: float64(p.y)}.Scale(physics.PositionUnit)
}

// Angle is a direction, which is drawn turning the short way.
type Angle struct{ units int32 }

// Radians returns an Angle.
func Radians(angle float64) Angle { return Angle{physics.Place(physics.Pose{Angle: angle}).Angle} }

// Radians returns the angle, from 0 up to 2π.
func (a Angle) Radians() float64 { return float64(a.units) * physics.AngleUnit }

// Real is a number with a fraction, in 1,024ths.
type Real struct{ units int32 }

const realUnit = 1.0 / 1024

// RealOf returns the Real that is nearest to v.
func RealOf(v float64) Real {
	units, _ := saturate(v/realUnit, math.MinInt32, math.MaxInt32)
	return Real{units}
}

// Float returns the number.
func (r Real) Float() float64 { return float64(r.units) * realUnit }

// Flag is on or off.
type Flag struct{ on int32 }

// FlagOf returns a Flag.
func FlagOf(on bool) (f Flag) {
	if on {
		f.on = 1
	}
	return f
}

// On reports whether the flag is on.
func (f Flag) On() bool { return f.on != 0 }

// Ref is the id of another entity, or zero.
type Ref int32

// ID returns the id.
func (r Ref) ID() schema.ID { return schema.ID(r) }

// Carrier is the id of the entity that is carrying this one, or zero. A rigid.World keeps what is carried on its carrier
// and out of collisions, and it is drawn there. Only a Prop can have one.
type Carrier int32

// ID returns the id.
func (c Carrier) ID() schema.ID { return schema.ID(c) }

// Seat is a player's seat, or zero.
type Seat int32

// Seat returns the seat.
func (s Seat) Seat() schema.Seat { return schema.Seat(s) }
