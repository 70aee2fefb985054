package physics

import "math"

// This file answers questions about where bodies are. It remembers nothing of any step.

// touchGap is how far apart two surfaces may be and still touch. Polygons in a Quick world rest 1.5 cm apart.
const touchGap = 0.02

// Touch is something that a body touches.
type Touch struct {
	Body uint16 // its id, or zero for a wall
	Wall *Wall  // as the world's Config gave it, or nil for a body; do not change it

	At       Vec
	Normal   Vec     // out of what is touched, of length 1
	Depth    float64 // of the overlap, in metres; it is negative across a gap
	Velocity Vec     // of the surface that is touched, at that point

	Sensor bool // one of the two is a sensor, so they overlap and do not push
	OneWay bool // what is touched is a one-way platform
}

// AppendTouches appends what a body touches, among the walls and then among some bodies: each solid within 2 cm that would
// stop it, and each sensor that it overlaps. A sensor touches whatever it overlaps. Groups count for both.
func (w *World) AppendTouches(touches []Touch, body *Body, others []Body) []Touch {
	own := body.solid()
	box := own.bounds().grown(touchGap)
	for wall := range w.wallsNear(box) {
		other := wall.solid()
		if !wall.filter().meets(body.filter()) {
			continue
		}
		touch, ok := w.touchOf(&other, &own)
		if ok {
			touch.Wall = wall.given
			touches = append(touches, touch)
		}
	}
	for i := range others {
		b := &others[i]
		around := b.Def.Shape.bounds(b.Motion.Pose().At, b.Motion.Angle != 0)
		if b.ID == body.ID || !box.overlaps(&around) || !b.filter().meets(body.filter()) {
			continue
		}
		other := b.solid()
		touch, ok := w.touchOf(&other, &own)
		if ok {
			touch.Body = b.ID
			touch.Velocity = b.Motion.VelocityAt(touch.At)
			touches = append(touches, touch)
		}
	}
	return touches
}

func (b *Body) solid() solid { return solid{def: b.Def, xf: b.Motion.Pose().b2()} }

// VelocityAt returns the velocity of the point of the body that is at a place in the world.
func (m Motion) VelocityAt(point Vec) Vec {
	return m.Velocity().Add(point.Sub(m.Pose().At).Perp().Scale(m.SpinRate()))
}

func (w *World) touchOf(other, own *solid) (Touch, bool) {
	var m meeting
	if !m.find(other, own, touchGap) {
		return Touch{}, false
	}
	touch := Touch{At: m.points[0], Normal: m.normal, Depth: -m.gaps[0], OneWay: other.def.OneWay}
	if m.manifold.PointCount == 2 {
		touch.At = m.points[0].Lerp(m.points[1], 0.5)
	}
	if other.def.Sensor || own.def.Sensor {
		touch.Sensor = true
		return touch, touch.Depth > 0
	}
	return touch, w.holds(&m, other, own, Vec{})
}

// Ground picks from a body's touches what it stands on: the most level of those that slope by at most 50 degrees. A body
// that is leaving a surface at over 1 m/s, as at the start of a jump, does not stand on it. Without gravity there is no ground.
func (w *World) Ground(body *Body, touches []Touch) (ground Touch, ok bool) {
	const leaving, asLevel = 1.0, 1e-3
	for _, t := range touches {
		if t.Sensor || !w.facesUp(t.Normal) || body.Motion.VelocityAt(t.At).Sub(t.Velocity).Dot(t.Normal) > leaving {
			continue
		}
		moreLevel := t.Normal.Sub(ground.Normal).Dot(w.up)
		if !ok || moreLevel > asLevel || moreLevel > -asLevel && t.Depth > ground.Depth {
			ground, ok = t, true
		}
	}
	return ground, ok
}

// DropThrough lowers a body that stands only on one-way platforms so far into them that they no longer hold it, which is
// about 4 cm. It takes the body's touches, and reports whether it did so.
func (w *World) DropThrough(body *Body, touches []Touch) bool {
	const beyond = 0.01
	drop := 0.0
	for _, t := range touches {
		if t.Sensor || !w.facesUp(t.Normal) {
			continue
		}
		if !t.OneWay {
			return false
		}
		drop = max(drop, (oneWayDepth+beyond-t.Depth)/t.Normal.Dot(w.up))
	}
	if drop == 0 {
		return false
	}
	pose := body.Motion.Pose()
	pose.At = pose.At.Sub(w.up.Scale(drop))
	body.Motion = body.Motion.WithPose(pose)
	return true
}

// Outside returns the nearest place, more or less, at which a body is not inside a wall. It is for pictures, in which a
// body may be where no step has put it. One-way walls do not count, and nor does an overlap of less than 5 mm.
func (w *World) Outside(body *Body, pose Pose) Vec {
	const mostPushes = 4
	for range mostPushes {
		own := solid{def: body.Def, xf: pose.b2()}
		push, inside := Vec{}, false
		for wall := range w.wallsNear(own.bounds()) {
			if !wall.stops(body) || wall.def.OneWay {
				continue
			}
			way, ok := wall.wayOut(&own)
			if ok && (!inside || way.Len() < push.Len()) {
				push, inside = way, true
			}
		}
		if !inside {
			break
		}
		pose.At = pose.At.Add(push)
	}
	return pose.At
}

// wayOut returns the shortest move that takes a solid out of the wall, other than through a covered face. It reports false if
// the solid is not inside, or there is no such move.
func (w *wall) wayOut(s *solid) (way Vec, ok bool) {
	const tolerance = 0.005
	var m meeting
	placed := w.solid()
	if !m.find(&placed, s, touchGap) || m.gaps[0] > -tolerance {
		return Vec{}, false
	}
	if !w.atSeam(&m) {
		return m.normal.Scale(-m.gaps[0]), true
	}
	shortest := math.Inf(1)
	for i, f := range w.faces {
		least, _ := s.extent(f.normal)
		depth := f.offset - least
		if depth < shortest && !w.covered(i, Vec(s.xf.P)) {
			shortest = depth
			way, ok = f.normal.Scale(depth), true
		}
	}
	return way, ok
}
