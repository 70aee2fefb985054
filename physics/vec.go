package physics

import (
	"math"

	"github.com/ByteArena/box2d"
)

// Vec is a point or a direction, in metres.
type Vec struct{ X, Y float64 }

// Heading returns the unit vector at angle radians from the x axis.
func Heading(angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos, sin}
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the scalar product of v and w.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Cross returns the signed area of the parallelogram that v and w span.
func (v Vec) Cross(w Vec) float64 { return v.X*w.Y - v.Y*w.X }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Angle returns the direction of v in radians, from -π to π.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Perp returns v turned by a quarter turn.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Lerp returns the point that lies fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Rotate returns v turned by angle radians.
func (v Vec) Rotate(angle float64) Vec {
	h := Heading(angle)
	return Vec{v.X*h.X - v.Y*h.Y, v.X*h.Y + v.Y*h.X}
}

// Unit returns v with length 1, or the zero vector if v has no direction.
func (v Vec) Unit() Vec {
	n := v.Len()
	if n < 1e-9 || !v.finite() {
		return Vec{}
	}
	return v.Scale(1 / n)
}

// DistToSegment returns the distance from v to the nearest point between a and b.
func (v Vec) DistToSegment(a, b Vec) float64 {
	d := b.Sub(a)
	if d == (Vec{}) {
		return v.Dist(a)
	}
	return v.Dist(a.Lerp(b, min(max(v.Sub(a).Dot(d)/d.Dot(d), 0), 1)))
}

func (v Vec) finite() bool { return v.X-v.X == 0 && v.Y-v.Y == 0 }

func (v Vec) inRange() bool { return math.Abs(v.X) <= farthest && math.Abs(v.Y) <= farthest }

func isFinite(x float64) bool { return x-x == 0 }

// within reports whether x is from least to most, which a NaN never is.
func within(x, least, most float64) bool { return x >= least && x <= most }

func (v Vec) b2() box2d.B2Vec2 { return box2d.B2Vec2{X: v.X, Y: v.Y} }

// bounds is an axis-aligned box.
type bounds struct{ lo, hi Vec }

func boundsOf(a, b Vec) bounds {
	return bounds{Vec{min(a.X, b.X), min(a.Y, b.Y)}, Vec{max(a.X, b.X), max(a.Y, b.Y)}}
}

// grown returns the box with a margin on every side.
func (b bounds) grown(margin float64) bounds {
	return bounds{b.lo.Sub(Vec{margin, margin}), b.hi.Add(Vec{margin, margin})}
}

func (b *bounds) overlaps(c *bounds) bool {
	return b.lo.X <= c.hi.X && c.lo.X <= b.hi.X && b.lo.Y <= c.hi.Y && c.lo.Y <= b.hi.Y
}
