package physics

import (
	"math"

	"github.com/ByteArena/box2d"
)

// This file finds where two shapes meet, for the Fine solver and for the touches of a body.

const (
	// oneWayDepth is how far a body may be inside a one-way platform and still be held by it.
	oneWayDepth = 0.03
	// grazing is how far two polygons must overlap, across the normal, in order to stop each other. It is more than a
	// resting body sinks, so a box slides from one crate to the next without catching on its corner.
	grazing = 0.008
)

// solid is a body or a wall in its place.
type solid struct {
	def  *Def
	xf   box2d.B2Transform
	wall *wall // nil for a body
}

func (w *wall) solid() solid { return solid{w.def, Pose{}.b2(), w} }

// meeting is where two solids touch, or nearly do.
type meeting struct {
	manifold box2d.B2Manifold
	normal   Vec // from the first to the second
	// For each point of the manifold, the deepest first: where it is, and how far apart the surfaces are there.
	points [2]Vec
	gaps   [2]float64
}

// roundness returns a circle's radius, and zero for a polygon. It leaves out Box2D's skin, so that polygons rest on each
// other as they are drawn.
func (s *Shape) roundness() float64 {
	if s.corners != nil {
		return 0
	}
	return s.reach
}

// find reports whether two solids are within a margin of each other, and if so fills in the meeting.
func (m *meeting) find(a, b *solid, margin float64) bool {
	collide(&m.manifold, a, b, margin)
	if m.manifold.PointCount == 0 {
		return false
	}
	var placed box2d.B2WorldManifold
	placed.Initialize(&m.manifold, a.xf, a.def.Shape.roundness(), b.xf, b.def.Shape.roundness())
	m.normal = Vec(placed.Normal)
	m.points = [2]Vec{Vec(placed.Points[0]), Vec(placed.Points[1])}
	m.gaps = placed.Separations
	// Box2D solves only the first point for a body that cannot turn.
	if m.manifold.PointCount == 2 && m.gaps[1] < m.gaps[0] {
		m.manifold.Points[0], m.manifold.Points[1] = m.manifold.Points[1], m.manifold.Points[0]
		m.points[0], m.points[1] = m.points[1], m.points[0]
		m.gaps[0], m.gaps[1] = m.gaps[1], m.gaps[0]
	}
	return true
}

// collide runs Box2D's narrow phase, with one of the shapes grown by a margin.
func collide(m *box2d.B2Manifold, a, b *solid, margin float64) {
	polygonA, isPolygonA := a.def.Shape.b2.(*box2d.B2PolygonShape)
	polygonB, isPolygonB := b.def.Shape.b2.(*box2d.B2PolygonShape)
	switch {
	case isPolygonA && isPolygonB:
		grown := *polygonB
		grown.M_radius = margin - polygonA.M_radius
		box2d.B2CollidePolygons(m, polygonA, a.xf, &grown, b.xf)
	case isPolygonA:
		grown := b.grownCircle(margin - polygonA.M_radius)
		box2d.B2CollidePolygonAndCircle(m, polygonA, a.xf, &grown, b.xf)
	case isPolygonB:
		grown := a.grownCircle(margin - polygonB.M_radius)
		box2d.B2CollidePolygonAndCircle(m, polygonB, b.xf, &grown, a.xf)
		m.Type = box2d.B2Manifold_Type.E_faceB
	default:
		first, second := a.grownCircle(0), b.grownCircle(margin)
		box2d.B2CollideCircles(m, &first, a.xf, &second, b.xf)
		if a.toWorld(Vec(first.M_p)) == b.toWorld(Vec(second.M_p)) {
			// Circles with one centre have no normal, and Box2D would never part them.
			m.Type = box2d.B2Manifold_Type.E_faceA
			m.LocalNormal = box2d.B2Vec2{X: 1}
		}
	}
}

func (s *solid) grownCircle(margin float64) (circle box2d.B2CircleShape) {
	circle.M_p = s.def.Shape.centre.b2()
	circle.M_radius = s.def.Shape.reach + margin
	return circle
}

func (s *solid) toWorld(local Vec) Vec { return Vec(box2d.B2TransformVec2Mul(s.xf, local.b2())) }

// extent returns how far the solid reaches along a direction of length 1, each way.
func (s *solid) extent(way Vec) (least, most float64) {
	shape := s.def.Shape
	if shape.corners == nil {
		middle := s.toWorld(shape.centre).Dot(way)
		return middle - shape.reach, middle + shape.reach
	}
	local := Vec(box2d.B2RotVec2MulT(s.xf.Q, way.b2()))
	least, most = math.Inf(1), math.Inf(-1)
	for _, corner := range shape.corners {
		along := corner.Dot(local)
		if along < least {
			least = along
		}
		if along > most {
			most = along
		}
	}
	origin := Vec(s.xf.P).Dot(way)
	return origin + least, origin + most
}

// bounds returns the smallest box around the solid.
func (s *solid) bounds() (box bounds) {
	box.lo.X, box.hi.X = s.extent(Vec{X: 1})
	box.lo.Y, box.hi.Y = s.extent(Vec{Y: 1})
	return box
}

// holds reports whether a meeting stops two solids, given how far the second is about to move past the first. Only the
// first may be a wall.
func (w *World) holds(m *meeting, a, b *solid, shift Vec) bool {
	switch {
	case a.def.OneWay && !w.landsOn(m.normal, m.gaps[0]):
		return false
	case b.def.OneWay && !w.landsOn(m.normal.Scale(-1), m.gaps[0]):
		return false
	case a.wall != nil && a.wall.atSeam(m):
		return false
	}
	return !m.grazes(a, b, shift)
}

// landsOn reports whether something is on top of a one-way platform, rather than passing through it.
func (w *World) landsOn(normal Vec, gap float64) bool { return w.facesUp(normal) && gap > -oneWayDepth }

// grazes reports whether two polygons meet only corner to corner, both now and after the second has shifted.
func (m *meeting) grazes(a, b *solid, shift Vec) bool {
	if a.def.Shape.corners == nil || b.def.Shape.corners == nil {
		return false
	}
	across := m.normal.Perp()
	leastA, mostA := a.extent(across)
	leastB, mostB := b.extent(across)
	slide := shift.Dot(across)
	return mostB+max(slide, 0) < leastA+grazing || leastB+min(slide, 0) > mostA-grazing
}
