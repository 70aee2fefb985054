package physics

import (
	"cmp"
	"math/bits"
	"slices"
)

// face is a side of a wall: the wall lies where normal·point is at most offset.
type face struct {
	normal Vec
	offset float64
}

// addWall appends a wall, with its faces and chords if it is a polygon.
func (w *World) addWall(given *Wall, def *Def) {
	shape := def.Shape
	added := wall{box: shape.bounds(shape.centre, false), given: given, def: def}
	added.firstChord = len(w.chords)
	for i, a := range shape.corners {
		normal := a.Sub(shape.corners[(i+1)%len(shape.corners)]).Perp().Unit()
		added.faces = append(added.faces, face{normal, normal.Dot(a)})
		if !added.opaque() {
			continue
		}
		for _, b := range shape.corners[:i] {
			w.chords = append(w.chords, chord{a, b.Sub(a), def.Groups})
		}
	}
	added.endChord = len(w.chords)
	// The longest go on covering a moving line for longest.
	slices.SortStableFunc(w.chords[added.firstChord:], func(a, b chord) int { return cmp.Compare(b.along.Len(), a.along.Len()) })
	w.walls = append(w.walls, added)
}

// Ray reports whether the segment from one point to another meets a wall, and where first. A segment that starts inside
// a wall meets it at once, and one without a finite length meets nothing. If it meets nothing, the Fraction is 1.
// It passes through sensors, and through a one-way wall unless it comes from above. Groups make no difference to it.
func (w *World) Ray(from, to Vec) (first Hit, hit bool) { return w.RayThrough(from, to, 0) }

// RayThrough is [World.Ray] for a segment that also passes through the walls of some groups.
func (w *World) RayThrough(from, to Vec, ignores Groups) (first Hit, hit bool) {
	first.Fraction = 1
	along := to.Sub(from)
	s := w.index.span(from, to)
	for g := range w.index.groups {
		for near := w.index.groups[g].near(s); near != 0; near &= near - 1 {
			wall := &w.walls[64*g+bits.TrailingZeros64(near)]
			h, ok := wall.ray(from, along)
			if ok && (!hit || h.Fraction < first.Fraction) && wall.def.Groups&ignores == 0 && w.Stops(wall.def, h) {
				first, hit = h, true
			}
		}
	}
	return first, hit
}

// Stops reports whether a body stops a ray that has met its shape. A sensor never does, and a one-way body only from above.
func (w *World) Stops(def *Def, h Hit) bool {
	return !def.Sensor && (!def.OneWay || h.Fraction > 0 && w.facesUp(h.Normal))
}

// opaque reports whether the wall blocks a line from every side.
func (w *wall) opaque() bool { return !w.def.Sensor && !w.def.OneWay }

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
