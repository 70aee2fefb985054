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
)

// Shape is a circle or a convex polygon. It is immutable and may be shared between goroutines.
type Shape struct {
	b2      box2d.B2ShapeInterface
	corners []Vec   // nil for a circle
	reach   float64 // distance from the origin to the farthest point
}

// Circle returns a circle around the origin.
func Circle(radius float64) *Shape {
	c := box2d.NewB2CircleShape()
	c.M_radius = radius
	return &Shape{b2: c, reach: radius}
}

// Box returns a rectangle around the origin. It panics if a side is under a centimetre.
func Box(width, height float64) *Shape {
	x, y := width/2, height/2
	s, err := Polygon([]Vec{{-x, -y}, {x, -y}, {x, y}, {-x, y}})
	if err != nil {
		panic(fmt.Sprintf("physics: box of %g by %g m: %v", width, height, err))
	}
	return s
}

// Polygon returns the convex polygon with the given corners, in either winding.
func Polygon(corners []Vec) (*Shape, error) {
	n := len(corners)
	if n < 3 || n > MaxCorners {
		return nil, fmt.Errorf("a polygon needs 3 to %d corners, not %d", MaxCorners, n)
	}
	s := &Shape{corners: slices.Clone(corners)}
	if corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[1])) < 0 {
		slices.Reverse(s.corners)
	}
	points := make([]box2d.B2Vec2, n)
	for i, a := range s.corners {
		edge := s.corners[(i+1)%n].Sub(a)
		if !a.finite() || !(edge.Len() >= minEdge) {
			return nil, errors.New("two corners coincide")
		}
		for j := 2; j < n; j++ {
			if !(edge.Cross(s.corners[(i+j)%n].Sub(a)) > minEdge*minEdge/2) {
				return nil, errors.New("the polygon is flat or not convex")
			}
		}
		points[i] = a.b2()
		s.reach = max(s.reach, a.Len())
	}
	p := box2d.NewB2PolygonShape()
	p.Set(points, n)
	s.b2 = p
	return s, nil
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
	if !from.finite() || !to.finite() || from == to {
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
