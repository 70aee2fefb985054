package rigid

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// HitShape is an [Arc], a [Circle], a [Box] or a [Spread], for [World.Strike]. Each is laid out from the middle of the
// shooter's avatar, and passes through the bodies and walls of the collision groups that it Ignores.
type HitShape interface {
	check() error
	strike(s *strike)
}

// Arc is a slice of a disc, as a sword sweeps.
type Arc struct {
	Way     physics.Vec // to the middle of its rim, so its length is the reach
	Angle   float64     // between its edges, in radians, from 0 to 2π
	Ignores physics.Groups
}

// Circle is a disc, as a blast fills.
type Circle struct {
	Offset  physics.Vec // to its centre, which stops short at a wall or other cover
	Radius  float64
	Ignores physics.Groups
}

// Box is a rectangle that starts at the shooter, as a spear or a kick covers.
type Box struct {
	Way     physics.Vec // to the middle of its far side
	Width   float64     // across Way
	Ignores physics.Groups
}

// Spread is a fan of evenly spaced rays, as a scattergun fires. Each ends on the first thing that it meets.
type Spread struct {
	Way     physics.Vec // its middle, as long as each ray
	Angle   float64     // between the outermost rays, in radians, from 0 to 2π
	Rays    int         // from 1 to core.MaxRays
	Ignores physics.Groups
}

func (a Arc) strike(s *strike) {
	if s.begin(core.FormArc, a.Way, a.Angle, a.Ignores) {
		s.fill(sector{s.from, a.Way, s.trace.Width / 2})
	}
}

func (c Circle) strike(s *strike) {
	const clearance = 0.01 // metres, so that the centre is not inside what stopped it
	s.ignores = c.Ignores
	reach, _ := s.cover(s.from.Add(c.Offset), nil)
	if reach < 1 {
		reach = max(reach-clearance/c.Offset.Len(), 0)
	}
	s.from = s.from.Add(c.Offset.Scale(reach))
	way := physics.Vec{X: c.Radius}
	if s.begin(core.FormCircle, way, 0, c.Ignores) {
		s.fill(sector{s.from, way, math.Pi})
	}
}

func (b Box) strike(s *strike) {
	if s.begin(core.FormBox, b.Way, b.Width, b.Ignores) {
		s.fill(rectangle{s.from, b.Way, b.Width / 2})
	}
}

func (f Spread) strike(s *strike) {
	if !s.begin(core.FormSpread, f.Way, f.Angle, f.Ignores) {
		return
	}
	ends := make([]physics.Vec, f.Rays)
	last := float64(len(ends) - 1)
	for i := range ends {
		turn := s.trace.Width * (float64(i) - last/2) / max(last, 1)
		ends[i] = s.from.Add(f.Way.Rotate(turn))
	}
	s.fan(ends)
}

// area is the ground that a hit covers.
type area interface {
	// gap returns how far a body is from it: zero if they overlap.
	gap(b *body) float64
	// holds reports whether a point is in it, or on its edge.
	holds(point physics.Vec) bool
	// edges returns its straight sides.
	edges() [][2]physics.Vec
	// beyond reports whether a body that it misses lies past its end, rather than to one side or behind.
	beyond(b *body) bool
}

// onEdge is how far outside an area, in metres or radians, rounding may put a point of its edge.
const onEdge = 1e-6

// edgeGap returns how far a body is from the nearest straight side of an area.
func edgeGap(a area, b *body) float64 {
	gap := math.Inf(1)
	for _, edge := range a.edges() {
		gap = min(gap, b.shape.SegmentDistance(b.pose, edge[0], edge[1]))
	}
	return gap
}

// sector is the part of a disc that lies within an angle to either side of a radius.
type sector struct {
	centre, way physics.Vec
	half        float64
}

func (s sector) faces(point physics.Vec) bool {
	to := point.Sub(s.centre)
	return to == physics.Vec{} || math.Abs(math.Atan2(s.way.Cross(to), s.way.Dot(to))) <= s.half+onEdge
}

func (s sector) holds(point physics.Vec) bool {
	return point.Dist(s.centre) <= s.way.Len()+onEdge && s.faces(point)
}

func (s sector) edges() [][2]physics.Vec {
	return [][2]physics.Vec{{s.centre, s.centre.Add(s.way.Rotate(-s.half))}, {s.centre, s.centre.Add(s.way.Rotate(s.half))}}
}

// gap relies on the body being convex: unless its nearest point lies within the angle, an edge is what comes closest.
func (s sector) gap(b *body) float64 {
	nearest := b.shape.Nearest(b.pose, s.centre)
	if s.faces(nearest) {
		return max(nearest.Dist(s.centre)-s.way.Len(), 0)
	}
	return edgeGap(s, b)
}

func (s sector) beyond(b *body) bool {
	const far = 1000 // times as long
	return sector{s.centre, s.way.Scale(far), s.half}.gap(b) == 0
}

// rectangle lies along a segment, and reaches a distance to either side of it.
type rectangle struct {
	start, way physics.Vec
	half       float64
}

func (r rectangle) holds(point physics.Vec) bool {
	to := point.Sub(r.start)
	along := to.Dot(r.way.Unit())
	return along >= -onEdge && along <= r.way.Len()+onEdge && math.Abs(to.Cross(r.way.Unit())) <= r.half+onEdge
}

func (r rectangle) edges() [][2]physics.Vec {
	side := r.way.Unit().Perp().Scale(r.half)
	a, b := r.start.Add(side), r.start.Sub(side)
	c, d := b.Add(r.way), a.Add(r.way)
	return [][2]physics.Vec{{a, b}, {b, c}, {a, d}, {c, d}}
}

func (r rectangle) gap(b *body) float64 {
	if r.holds(b.shape.Nearest(b.pose, r.start)) {
		return 0
	}
	return edgeGap(r, b)
}

func (r rectangle) beyond(b *body) bool {
	const far = 1000 // times as long
	return rectangle{r.start, r.way.Scale(far), r.half}.gap(b) == 0
}
