package physics

import "math"

// This file answers whether walls hide one place from another. Sensors and one-way walls hide nothing.

// Cover remembers where walls have lately blocked the lines of sight between two things. It only saves time, so any value is
// safe, and the zero value is the one to start with.
type Cover struct {
	recent [4]uint16 // chords, the last to be of use first
	widest uint16    // the chord that casts the shadow
}

// Blocked reports whether a wall stands between two points, other than one in the groups that it ignores. Give it the same
// Cover for lines that differ little from call to call: it tries those places first, which is many times quicker than a search.
func (w *World) Blocked(from, to Vec, ignores Groups, cover *Cover) bool {
	along := to.Sub(from)
	for i, index := range cover.recent {
		if c := w.chordAt(index, ignores); c != nil && c.crosses(from, along) {
			cover.recent[0], cover.recent[i] = index, cover.recent[0]
			return true
		}
	}
	for wall := range w.wallsAcross(from, to, ignores) {
		for i := wall.firstChord; i < wall.endChord; i++ {
			if w.chords[i].crosses(from, along) {
				cover.recent = [...]uint16{uint16(i), cover.recent[0], cover.recent[1], cover.recent[2]}
				return true
			}
		}
		h, hit := wall.ray(from, along)
		if hit && h.Fraction < 1 && wall.opaque() {
			return true
		}
	}
	return false
}

// chordAt returns nil if there is no such chord, or it is ignored.
func (w *World) chordAt(index uint16, ignores Groups) *chord {
	if int(index) >= len(w.chords) || w.chords[index].groups&ignores != 0 {
		return nil
	}
	return &w.chords[index]
}

// crosses reports whether the chord and a segment each have their ends on both sides of the other.
func (c *chord) crosses(from, along Vec) bool {
	gap, turn := c.start.Sub(from), along.Cross(c.along)
	t, u := gap.Cross(c.along), gap.Cross(along)
	return t*(turn-t) > 0 && u*(turn-u) > 0
}

// Shadow is the region behind one wall from which no part of a disc can be seen. It is convex, so one test can settle a
// whole way. The zero value is empty.
type Shadow struct {
	centre Vec
	// The region is where each normal, times the way from the centre, is less than its offset.
	wall, left, right face
}

// Shadow returns that of the wall which [World.Widen] last chose for a cover, unless it is in the groups that it ignores.
func (w *World) Shadow(cover *Cover, centre Vec, radius float64, ignores Groups) Shadow {
	c := w.chordAt(cover.widest, ignores)
	if c == nil {
		return Shadow{}
	}
	a := c.start.Sub(centre)
	b := a.Add(c.along)
	if a.Cross(b) < 0 {
		a, b = b, a
	}
	if area := a.Cross(b); area*area <= radius*radius*c.along.Dot(c.along) { // the disc reaches past the chord's line
		return Shadow{}
	}
	// Each side of the shadow touches the disc, and passes through an end of the chord.
	side := func(end Vec, turn float64) face {
		far := end.Dot(end)
		return face{end.Scale(radius).Add(end.Perp().Scale(turn * math.Sqrt(far-radius*radius))), radius * far}
	}
	return Shadow{centre, face{b.Sub(a).Perp(), -a.Cross(b)}, side(a, -1), side(b, 1)}
}

// Hides reports whether the disc is hidden from all the way from one point toward another, as far as no wall stops that way.
func (s *Shadow) Hides(from, to Vec) bool {
	// A way that keeps between the two sides can leave the shadow only through the wall.
	from, to = from.Sub(s.centre), to.Sub(s.centre)
	return s.wall.holds(from) && s.left.holds(from) && s.right.holds(from) && s.left.holds(to) && s.right.holds(to)
}

func (f *face) holds(point Vec) bool { return f.normal.Dot(point) < f.offset }

// Widen chooses for a cover the wall whose shadow leaves an eye the most room to each side, if any hides the disc from it.
func (w *World) Widen(cover *Cover, eye, centre Vec, radius float64, ignores Groups) {
	along := eye.Sub(centre)
	way, most := along.Unit(), 0.0
	for wall := range w.wallsAcross(centre, eye, ignores) {
		for i := wall.firstChord; i < wall.endChord; i++ {
			if room := w.chords[i].room(centre, radius, way, along); room > most {
				cover.widest = uint16(i)
				most = room
			}
		}
	}
}

// room estimates how far an eye can go to either side before it sees a disc past the chord. It takes the way from the disc's
// centre to the eye, with length 1 and in full.
func (c *chord) room(centre Vec, radius float64, way, along Vec) float64 {
	a := c.start.Sub(centre)
	if area := a.Cross(c.along); !c.crosses(centre, along) || area*area <= radius*radius*c.along.Dot(c.along) {
		return 0
	}
	past := func(end Vec) float64 {
		const nearest = 0.01 // metres
		return radius + (math.Abs(way.Cross(end))-radius)*way.Dot(along)/max(way.Dot(end), nearest)
	}
	return min(past(a), past(a.Add(c.along)))
}
