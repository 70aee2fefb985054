package physics

// Ray reports whether the segment from one point to another meets a wall, and where first. A segment that starts inside
// a wall meets it at once, and one without a finite length meets nothing. If it meets nothing, the Fraction is 1.
// It passes through sensors, and through a one-way wall unless it comes from above. Groups make no difference to it.
func (w *World) Ray(from, to Vec) (first Hit, hit bool) { return w.RayThrough(from, to, 0) }

// RayThrough is [World.Ray] for a segment that also passes through the walls of some groups.
func (w *World) RayThrough(from, to Vec, ignores Groups) (first Hit, hit bool) {
	first.Fraction = 1
	along := to.Sub(from)
	for wall := range w.wallsAcross(from, to, ignores) {
		h, ok := wall.ray(from, along)
		if ok && (!hit || h.Fraction < first.Fraction) && w.Stops(wall.def, h) {
			first, hit = h, true
		}
	}
	return first, hit
}

// Stops reports whether a body stops a ray that has met its shape. A sensor never does, and a one-way body only from above.
func (w *World) Stops(def *Def, h Hit) bool {
	return !def.Sensor && (!def.OneWay || h.Fraction > 0 && w.facesUp(h.Normal))
}

// ray clips a segment to the wall. Box2D's ray cast gives the same, but copies and transforms the polygon each time.
func (w *wall) ray(from, along Vec) (h Hit, hit bool) {
	if w.faces == nil {
		return w.def.Shape.Ray(Pose{}, from, from.Add(along))
	}
	leave := 1.0
	for _, f := range w.faces {
		depth, rate := f.offset-f.normal.Dot(from), f.normal.Dot(along)
		switch {
		case depth < 0 && depth < rate: // both ends are outside this face
			return Hit{}, false
		case depth < 0:
			if depth/rate > h.Fraction {
				h = Hit{depth / rate, f.normal}
			}
		case depth < rate:
			leave = min(leave, depth/rate)
		}
	}
	if h.Fraction > leave || !along.finite() || !from.finite() || along == (Vec{}) {
		return Hit{}, false
	}
	if h.Fraction == 0 { // the segment starts inside
		h.Normal = along.Scale(-1).Unit()
	}
	return h, true
}
