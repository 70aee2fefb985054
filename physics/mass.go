package physics

import "github.com/ByteArena/box2d"

// mass is how a body answers an impulse. The zero value is that of an immovable one.
type mass struct {
	inverse, inverseInertia float64
	centre                  box2d.B2Vec2 // in the body's own coordinates
}

// massOf returns that of a shape at a density.
func massOf(s *Shape, density float64) (data box2d.B2MassData) {
	// Calling through the interface would move data to the heap.
	switch shape := s.b2.(type) {
	case *box2d.B2CircleShape:
		shape.ComputeMass(&data, density)
	case *box2d.B2PolygonShape:
		shape.ComputeMass(&data, density)
	}
	return data
}

func (d *Def) density() float64 { return d.Mass / massOf(d.Shape, 1).Mass }

// mass rounds as a Box2D body does when it is given a fixture.
func (d *Def) mass() (m mass) {
	if d.Mass == 0 {
		return m
	}
	data := massOf(d.Shape, d.density())
	m.inverse = 1 / data.Mass
	m.centre = box2d.B2Vec2MulScalar(m.inverse, box2d.B2Vec2MulScalar(data.Mass, data.Center))
	if !d.Upright {
		m.inverseInertia = 1 / (data.I - data.Mass*box2d.B2Vec2Dot(m.centre, m.centre))
	}
	return m
}

// inertia returns the moment of inertia about the origin, or 0 for a body that never turns.
func (d *Def) inertia() float64 {
	if d.Upright || d.Mass == 0 {
		return 0
	}
	unit := massOf(d.Shape, 1)
	return unit.I * d.Mass / unit.Mass
}
