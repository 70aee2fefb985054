package physics

import "math"

// Nearest returns the point of the shape at pose that is nearest to another point. That is the point itself if it is inside.
func (s *Shape) Nearest(pose Pose, point Vec) Vec {
	if s.Distance(pose, point) == 0 {
		return point
	}
	if s.corners == nil {
		return pose.At.Add(point.Sub(pose.At).Unit().Scale(s.reach))
	}
	local := pose.ToLocal(point)
	var nearest Vec
	least := math.Inf(1)
	a := s.corners[len(s.corners)-1]
	for _, b := range s.corners {
		edge := b.Sub(a)
		onEdge := a.Lerp(b, min(max(local.Sub(a).Dot(edge)/edge.Dot(edge), 0), 1))
		if onEdge.Dist(local) < least {
			nearest = onEdge
			least = onEdge.Dist(local)
		}
		a = b
	}
	return pose.ToWorld(nearest)
}

// SegmentDistance returns how far the segment between two points passes from the shape at pose: zero if they meet.
func (s *Shape) SegmentDistance(pose Pose, from, to Vec) float64 {
	if s.corners == nil {
		return max(pose.At.DistToSegment(from, to)-s.reach, 0)
	}
	_, meets := s.Ray(pose, from, to)
	if meets {
		return 0
	}
	least := min(s.Distance(pose, from), s.Distance(pose, to))
	for _, corner := range s.corners {
		least = min(least, pose.ToWorld(corner).DistToSegment(from, to))
	}
	return least
}
