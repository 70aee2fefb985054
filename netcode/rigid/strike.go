package rigid

import (
	"iter"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Strike is [World.Cast] for a hit of another shape, which may have up to core.MaxVictims victims: see [Victims].
//
// An arc, a circle or a box strikes each body of which some part is inside it and in the open, as seen from where it starts.
// Cover is a wall, a shut gate, or a body without mass such as a lift. Cover is never a victim. A one-way platform is cover
// only from above, and a sensor is neither cover nor a victim. The trace is empty if the avatar is not in the picture, or the
// shape has no length. A shape that makes no sense strikes nothing either, and the trace's Fault says why.
func (w *World) Strike(items []core.Item, shooter schema.Seat, shape HitShape) core.Trace {
	fault := checkShape(shape)
	if fault != nil {
		return core.Trace{Fault: fault}
	}
	own := slices.IndexFunc(items, func(it core.Item) bool { return it.IsAvatarOf(w.schema, shooter) })
	if own < 0 {
		return core.Trace{}
	}
	s := strike{world: w, from: physics.Vec(items[own].At()), bodies: make([]body, 0, len(items))}
	for i := range items {
		it := &items[i]
		solid, pose := w.Solid(it)
		if solid != nil && i != own {
			s.bodies = append(s.bodies, w.bodyOf(it, solid, pose))
		}
	}
	shape.strike(&s)
	s.trace.Rank()
	return s.trace
}

// Victims yields each body that a trace struck, as it is in a state, with its pose in the trace. Avatars come first, and the
// nearest of them first. It leaves out a body whose life is over. The loop may change the state.
func Victims(state *schema.State, t *core.Trace) iter.Seq2[*schema.Entity, *core.Pose] {
	return func(yield func(*schema.Entity, *core.Pose) bool) {
		for p := range t.Victims() {
			e := living(state, p)
			if e != nil && !yield(e, p) {
				return
			}
		}
	}
}

// body is a solid item of a picture.
type body struct {
	item   *core.Item
	shape  *physics.Shape
	pose   physics.Pose
	def    *physics.Def
	groups physics.Groups
	avatar bool
}

func (w *World) bodyOf(it *core.Item, shape *physics.Shape, pose physics.Pose) body {
	b := body{item: it, shape: shape, pose: pose, def: w.kinds[it.Kind].def, avatar: w.isAvatar(it.Kind)}
	if g := w.gate(it.Kind, it.ID); g != nil {
		b.def = g.Def
	} else if w.groupsOf != nil {
		b.groups, _ = w.groupsOf(new(it.Entity(w.schema)))
	}
	b.groups |= b.def.Groups
	return b
}

func (b *body) isCover() bool { return b.def.Mass == 0 && !b.avatar }

// outline returns points all around the body.
func (b *body) outline() []physics.Vec {
	const perEdge, perCircle = 8, 32
	var points []physics.Vec
	corners := b.shape.Corners()
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		for step := range perEdge {
			points = append(points, b.pose.ToWorld(corner.Lerp(next, float64(step)/perEdge)))
		}
	}
	if corners == nil {
		for step := range perCircle {
			points = append(points, b.pose.At.Add(physics.Heading(2*math.Pi*float64(step)/perCircle).Scale(b.shape.Radius())))
		}
	}
	return points
}

// strike is one call of World.Strike.
type strike struct {
	world   *World
	bodies  []body // all but the shooter
	from    physics.Vec
	ignores physics.Groups
	trace   core.Trace
}

// begin lays out the trace, and reports whether it can strike anything.
func (s *strike) begin(form core.Form, way physics.Vec, width float64, ignores physics.Groups) bool {
	if way == (physics.Vec{}) {
		return false
	}
	s.ignores = ignores
	s.trace = core.Trace{Form: form, From: core.Point(s.from), To: core.Point(s.from.Add(way)), Width: width}
	isPlace := !math.IsNaN(s.from.Len())
	return isPlace && way.Unit() != physics.Vec{}
}

// meets returns the share of the way to a point at which a body stops a ray, and whether it does.
func (s *strike) meets(b *body, to physics.Vec) (share float64, stops bool) {
	if b.groups&s.ignores != 0 {
		return 1, false
	}
	h, hit := b.shape.Ray(b.pose, s.from, to)
	return h.Fraction, hit && s.world.physics.Stops(b.def, h)
}

// cover returns the share of the way to a point that is open, and the body that ends it, which is nil for a wall or nothing.
// A target is no cover for itself.
func (s *strike) cover(to physics.Vec, target *body) (open float64, by *body) {
	wall, _ := s.world.physics.RayThrough(s.from, to, s.ignores)
	open = wall.Fraction
	for i := range s.bodies {
		b := &s.bodies[i]
		if b == target || !b.isCover() {
			continue
		}
		share, stops := s.meets(b, to)
		if stops && share < open {
			open = share
			by = b
		}
	}
	return open, by
}

// isTarget reports whether a trace tells of a body that it has missed.
func (s *strike) isTarget(b *body) bool {
	return b.avatar || s.world.schema.Kinds[b.item.Kind].Contested && !b.isCover()
}

// list returns a body's pose in the trace, which it adds if need be. The result is valid until the next call.
func (s *strike) list(b *body) *core.Pose {
	it := b.item
	if s.trace.Pose(it.ID) == nil {
		listed := listing(it, b.pose)
		listed.Avatar = b.avatar
		s.trace.Poses = append(s.trace.Poses, listed)
	}
	return s.trace.Pose(it.ID)
}

// listMissed notes a target that was out of reach, if it was near.
func (s *strike) listMissed(b *body, gap float64, beyond bool) {
	if gap >= nearRay {
		return
	}
	p := s.list(b)
	p.Miss = gap
	p.Spared = core.WhyWide
	if beyond {
		p.Spared = core.WhyShort
	}
}

// listCovered notes a target that was behind a body, or behind a wall if that is nil.
func (s *strike) listCovered(b, by *body) {
	if by == nil {
		s.list(b).Spared = core.WhyWall
		return
	}
	s.list(by)
	p := s.list(b)
	p.Spared = core.WhyBlocked
	p.Blocker = by.item.ID
}

// fill strikes what is in an area.
func (s *strike) fill(a area) {
	for i := range s.bodies {
		b := &s.bodies[i]
		if b.isCover() || b.groups&s.ignores != 0 {
			continue
		}
		gap := a.gap(b)
		if gap > 0 {
			if s.isTarget(b) {
				s.listMissed(b, gap, a.beyond(b))
			}
			continue
		}
		exposed, by := s.exposure(a, b)
		if exposed {
			s.list(b).Hits = 1
		} else if s.isTarget(b) {
			s.listCovered(b, by)
		}
	}
}

// exposure reports whether any part of a body is inside an area and in the open. If none is, it returns the body that
// covers the nearest part, or nil for a wall.
func (s *strike) exposure(a area, b *body) (exposed bool, by *body) {
	nearest := b.shape.Nearest(b.pose, s.from)
	if a.holds(nearest) { // this settles most cases, without the outline
		if open, _ := s.cover(nearest, b); open == 1 {
			return true, nil
		}
	}
	points := []physics.Vec{nearest}
	for _, edge := range a.edges() {
		h, hit := b.shape.Ray(b.pose, edge[0], edge[1])
		if hit {
			points = append(points, edge[0].Lerp(edge[1], h.Fraction))
		}
	}
	points = slices.DeleteFunc(append(points, b.outline()...), func(p physics.Vec) bool { return !a.holds(p) })
	if len(points) == 0 { // it only grazes the area
		points = append(points, nearest)
	}
	for _, point := range points {
		open, _ := s.cover(point, b)
		if open == 1 {
			return true, nil
		}
	}
	_, by = s.cover(points[0], b)
	return false, by
}

// fan sends a ray toward each of some points.
func (s *strike) fan(ends []physics.Vec) {
	stoppers := make([]*body, len(ends))
	for i, end := range ends {
		stoppers[i] = s.shoot(end)
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		if !s.isTarget(b) || b.groups&s.ignores != 0 || s.trace.Strikes(b.item.ID) {
			continue
		}
		gap := math.Inf(1)
		closest := 0
		for ray, end := range ends {
			distance := b.shape.SegmentDistance(b.pose, s.from, end)
			if distance < gap {
				gap = distance
				closest = ray
			}
		}
		if gap == 0 {
			s.listCovered(b, stoppers[closest])
		} else {
			s.listMissed(b, gap, b.shape.Distance(b.pose, s.from) > s.from.Dist(ends[closest]))
		}
	}
}

// shoot adds a ray to the trace, and returns the body that stopped it, or nil.
func (s *strike) shoot(end physics.Vec) (stopper *body) {
	wall, _ := s.world.physics.RayThrough(s.from, end, s.ignores)
	reach := wall.Fraction
	for i := range s.bodies {
		share, stops := s.meets(&s.bodies[i], end)
		if stops && share < reach {
			reach = share
			stopper = &s.bodies[i]
		}
	}
	ray := core.Ray{To: core.Point(s.from.Lerp(end, reach)), Clear: core.Point(s.from.Lerp(end, wall.Fraction))}
	if stopper != nil {
		ray.Hit = stopper.item.ID
		pose := s.list(stopper)
		if !stopper.isCover() {
			pose.Hits++
		}
	}
	s.trace.Rays = append(s.trace.Rays, ray)
	return stopper
}
