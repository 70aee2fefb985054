package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ByteArena/box2d"
)

// MaxCorners is the most corners that a polygon may have.
const MaxCorners = box2d.B2_maxPolygonVertices

const (
	// skin pads bounding boxes. Box2D wraps polygons in a 1 cm skin, which its own boxes leave out.
	skin = 0.03
	// minEdge is the shortest polygon edge. Box2D welds closer corners, and panics if too few remain.
	minEdge = 0.01
	// farthest is how many metres from the origin anything may be. A Motion reaches a little further.
	farthest = 4e6
)

// Shape is a circle or a convex polygon. It is immutable and may be shared between goroutines.
type Shape struct {
	b2      box2d.B2ShapeInterface
	corners []Vec   // nil for a circle
	reach   float64 // a circle's radius, or the distance from the origin to a polygon's farthest corner
	centre  Vec     // of a circle; it is the origin unless the shape is a wall's
	fault   error   // why this is a speck, in place of the shape that was asked for
}

// Circle returns a circle around the origin. If that is under a centimetre across, [Def.Validate] and [New] refuse it.
func Circle(radius float64) *Shape {
	if !within(radius, minEdge/2, farthest) {
		return faulty(fmt.Errorf("a circle needs a radius from %g to %g m, not %g", minEdge/2, farthest, radius))
	}
	return circleAt(Vec{}, radius)
}

func circleAt(centre Vec, radius float64) *Shape {
	c := box2d.NewB2CircleShape()
	c.M_p = centre.b2()
	c.M_radius = radius
	return &Shape{b2: c, reach: radius, centre: centre}
}

// faulty returns a shape that is safe to use, and keeps an error for whoever validates it.
func faulty(err error) *Shape {
	s := circleAt(Vec{}, minEdge/2)
	s.fault = err
	return s
}

// Box returns a rectangle around the origin. If a side is negative or under a centimetre, [Def.Validate] and [New] refuse it.
func Box(width, height float64) *Shape {
	if width < 0 || height < 0 {
		return faulty(fmt.Errorf("a box of %g by %g m: a side is negative", width, height))
	}
	x, y := width/2, height/2
	s, err := Polygon([]Vec{{-x, -y}, {x, -y}, {x, y}, {-x, y}})
	if err != nil {
		return faulty(fmt.Errorf("a box of %g by %g m: %w", width, height, err))
	}
	return s
}

// Polygon returns the convex polygon with the given corners, in either winding.
func Polygon(corners []Vec) (*Shape, error) {
	n := len(corners)
	if n < 3 || n > MaxCorners {
		return nil, fmt.Errorf("a polygon needs 3 to %d corners, not %d", MaxCorners, n)
	}
	for _, corner := range corners {
		if !corner.inRange() {
			return nil, fmt.Errorf("the corner %v is not a place within %g m of the origin", corner, farthest)
		}
	}
	s := &Shape{corners: slices.Clone(corners)}
	if corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[1])) < 0 {
		slices.Reverse(s.corners)
	}
	points := make([]box2d.B2Vec2, n)
	for i, a := range s.corners {
		edge := s.corners[(i+1)%n].Sub(a)
		if edge.Len() < minEdge {
			return nil, errors.New("two corners coincide, or are under a centimetre apart")
		}
		for j := 2; j < n; j++ {
			if !(edge.Cross(s.corners[(i+j)%n].Sub(a)) > minEdge*minEdge/2) {
				return nil, errors.New("the polygon is flat or not convex")
			}
		}
		points[i] = a.b2()
		s.reach = max(s.reach, a.Len())
	}
	// Box2D sums the area from the origin, and panics if rounding leaves none.
	const precision = 1e-14
	if s.area() < precision*s.reach*s.reach {
		return nil, errors.New("the polygon is too small to be so far from the origin")
	}
	p := box2d.NewB2PolygonShape()
	p.Set(points, n)
	s.b2 = p
	return s, nil
}

// area returns that of a polygon.
func (s *Shape) area() (area float64) {
	first := s.corners[0]
	for i := 2; i < len(s.corners); i++ {
		area += s.corners[i-1].Sub(first).Cross(s.corners[i].Sub(first)) / 2
	}
	return area
}

// validate reports a shape that is missing, or could not be made.
func (s *Shape) validate() error {
	if s == nil || s.b2 == nil {
		return errors.New("it has no Shape")
	}
	return s.fault
}

// validateThickness reports a polygon that is a sliver.
func (s *Shape) validateThickness() error {
	for i, a := range s.corners {
		edge := s.corners[(i+1)%len(s.corners)].Sub(a).Unit()
		thickness := 0.0
		for _, b := range s.corners {
			thickness = max(thickness, edge.Cross(b.Sub(a)))
		}
		if thickness < minEdge/2 {
			return fmt.Errorf("its shape is a sliver, %.2g m thick where %g m is the least", thickness, minEdge/2)
		}
	}
	return nil
}

// placed returns the shape at a pose, in world coordinates.
func (s *Shape) placed(pose Pose) (*Shape, error) {
	if !pose.At.inRange() || !isFinite(pose.Angle) {
		return nil, fmt.Errorf("its Pose, %v, is not finite or not within %g m of the origin", pose, farthest)
	}
	if pose == (Pose{}) {
		return s, nil
	}
	if s.corners == nil {
		return circleAt(pose.At, s.reach), nil
	}
	corners := make([]Vec, len(s.corners))
	for i, corner := range s.corners {
		corners[i] = pose.ToWorld(corner)
	}
	return Polygon(corners)
}

// Corners returns a polygon's corners in order of rising angle, or nil for a circle. Do not change them.
func (s *Shape) Corners() []Vec { return s.corners }

// Radius returns a circle's radius. For a polygon it is the distance from the origin to the farthest corner.
func (s *Shape) Radius() float64 { return s.reach }

// Pose places a shape. The zero Pose leaves it where it was defined.
type Pose struct {
	At    Vec
	Angle float64 // radians
}

// ToWorld returns where a point of a shape is when the shape is at the pose.
func (p Pose) ToWorld(local Vec) Vec { return p.At.Add(local.Rotate(p.Angle)) }

// ToLocal is the inverse of ToWorld.
func (p Pose) ToLocal(point Vec) Vec { return point.Sub(p.At).Rotate(-p.Angle) }

func (p Pose) b2() box2d.B2Transform {
	xf := box2d.B2Transform{P: p.At.b2(), Q: box2d.B2Rot{C: 1}}
	if p.Angle != 0 {
		xf.Q.S, xf.Q.C = math.Sincos(p.Angle)
	}
	return xf
}

// Distance returns how far point lies outside the shape at pose: zero on it or inside.
func (s *Shape) Distance(pose Pose, point Vec) float64 {
	p := point.Sub(pose.At)
	if s.corners == nil {
		return max(p.Len()-s.reach, 0)
	}
	if pose.Angle != 0 {
		p = p.Rotate(-pose.Angle)
	}
	nearest, inside := math.Inf(1), true
	a := s.corners[len(s.corners)-1]
	for _, b := range s.corners {
		if b.Sub(a).Cross(p.Sub(a)) < 0 {
			inside = false
			nearest = min(nearest, p.DistToSegment(a, b))
		}
		a = b
	}
	if inside {
		return 0
	}
	return nearest
}

// Hit is where a segment meets a shape.
type Hit struct {
	Fraction float64 // of the segment's length
	Normal   Vec     // out of the shape, of length 1; straight back along a segment that starts inside
}

// Ray reports whether the segment from one point to another meets the shape at pose, and where. A segment that starts
// inside meets it at 0. One without a finite length meets nothing.
func (s *Shape) Ray(pose Pose, from, to Vec) (h Hit, hit bool) {
	if !from.finite() || !to.finite() || from == to || s.isFarFrom(pose, from, to) {
		return h, false
	}
	var out box2d.B2RayCastOutput
	in := box2d.B2RayCastInput{P1: from.b2(), P2: to.b2(), MaxFraction: 1}
	xf := pose.b2()
	// Calling through the interface would move out to the heap.
	switch shape := s.b2.(type) {
	case *box2d.B2CircleShape:
		hit = shape.RayCast(&out, in, xf, 0)
	case *box2d.B2PolygonShape:
		hit = shape.RayCast(&out, in, xf, 0)
	}
	if !hit && s.b2.TestPoint(xf, in.P1) { // Box2D misses a shape that the ray starts in
		return Hit{Normal: from.Sub(to).Unit()}, true
	}
	return Hit{out.Fraction, Vec(out.Normal)}, hit
}

// isFarFrom reports whether a segment passes wide of the circle around the shape, or ends well short of it. Most do, and this
// costs a small part of what a ray does.
func (s *Shape) isFarFrom(pose Pose, from, to Vec) bool {
	if s.centre != (Vec{}) {
		return false
	}
	along, off, radius := to.Sub(from), pose.At.Sub(from), s.reach+skin
	length2, radius2, side := along.Dot(along), radius*radius, along.Cross(off)
	return side*side > radius2*length2 || off.Dot(off) > 2*(length2+radius2)
}

// bounds returns a box that holds the shape at the given place, turned by any angle if it turns.
func (s *Shape) bounds(at Vec, turns bool) bounds {
	b := bounds{Vec{-s.reach, -s.reach}, Vec{s.reach, s.reach}}
	if s.corners != nil && !turns {
		b = bounds{s.corners[0], s.corners[0]}
		for _, c := range s.corners {
			b = bounds{boundsOf(b.lo, c).lo, boundsOf(b.hi, c).hi}
		}
	}
	pad := Vec{skin, skin}
	return bounds{b.lo.Add(at).Sub(pad), b.hi.Add(at).Add(pad)}
}
