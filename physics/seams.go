package physics

import (
	"cmp"
	"slices"
)

// This file makes walls that lie against each other into one surface. A body that slides over a floor of tiles would
// otherwise catch on the side of the next tile.

const (
	// seamWidth is the widest crack between two walls that is closed.
	seamWidth = 0.01
	// seamSlack is how far beyond the end of a covered stretch a point still counts as covered.
	seamSlack = 0.005
)

// stretch is a part of a face, in metres from the face's first corner.
type stretch struct{ from, to float64 }

// side returns the first corner of a face, the direction to its second, and its length.
func (w *wall) side(face int) (start, way Vec, length float64) {
	corners := w.def.Shape.corners
	start = corners[face]
	way = w.faces[face].normal.Perp()
	return start, way, corners[(face+1)%len(corners)].Sub(start).Dot(way)
}

// findSeams notes where each face of each wall is covered by another wall.
func (w *World) findSeams() {
	for i := range w.walls {
		wall := &w.walls[i]
		if wall.def.Sensor {
			continue
		}
		covers := make([][]stretch, len(wall.faces))
		for face := range covers {
			covers[face] = w.coversOf(wall, face)
			if len(covers[face]) > 0 {
				wall.covers = covers
			}
		}
	}
}

// coversOf returns the stretches of a face that are covered, in order and apart. It looks just outside the face, and across
// a crack.
func (w *World) coversOf(wall *wall, face int) (covers []stretch) {
	const justOutside = 1e-4
	corner, way, length := wall.side(face)
	for _, out := range [...]float64{justOutside, seamWidth} {
		start := corner.Add(wall.faces[face].normal.Scale(out))
		for other := range w.wallsNear(boundsOf(start, start.Add(way.Scale(length)))) {
			if !other.mayCover(wall) {
				continue
			}
			inside, ok := other.clip(start, way, length)
			if ok && other.def.OneWay && !wall.def.OneWay {
				inside, ok = inside.top(way.Dot(w.up))
			}
			if ok && inside == (stretch{0, length}) {
				return []stretch{inside}
			}
			if ok {
				covers = append(covers, inside)
			}
		}
	}
	return merge(covers)
}

// mayCover reports whether the wall can take the place of another's face. It must stop the same groups, or a body that
// passes through it would pass through both.
func (w *wall) mayCover(other *wall) bool {
	return w != other && w.faces != nil && !w.def.Sensor && w.filter() == other.filter()
}

// clip returns the stretch of a segment that is inside a polygonal wall, and whether there is one.
func (w *wall) clip(start, way Vec, length float64) (stretch, bool) {
	const parallel = 1e-9
	inside := stretch{0, length}
	for _, f := range w.faces {
		depth, rate := f.offset-f.normal.Dot(start), f.normal.Dot(way)
		switch {
		case rate > parallel:
			inside.to = min(inside.to, depth/rate)
		case rate < -parallel:
			inside.from = max(inside.from, depth/rate)
		case depth < 0:
			return stretch{}, false
		}
	}
	return inside, inside.to-inside.from > seamSlack
}

// top returns as much of a stretch as a one-way platform covers: its upper end, where a body that walks along the
// platform passes. rise is how steeply the stretch goes up.
func (s stretch) top(rise float64) (stretch, bool) {
	const level = 0.1
	if rise > 0 {
		s.from = max(s.from, s.to-oneWayDepth)
	} else {
		s.to = min(s.to, s.from+oneWayDepth)
	}
	return s, rise > level || rise < -level
}

func merge(stretches []stretch) (merged []stretch) {
	slices.SortFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	for _, s := range stretches {
		last := len(merged) - 1
		if last >= 0 && s.from <= merged[last].to+seamWidth {
			merged[last].to = max(merged[last].to, s.to)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// covered reports whether a face is covered at the point of it that is nearest to another.
func (w *wall) covered(face int, near Vec) bool {
	if w.covers == nil || len(w.covers[face]) == 0 {
		return false
	}
	start, way, length := w.side(face)
	along := min(max(near.Sub(start).Dot(way), 0), length)
	for _, s := range w.covers[face] {
		if within(along, s.from-seamSlack, s.to+seamSlack) {
			return true
		}
	}
	return false
}

// atSeam reports whether every point of a meeting with the wall would push a body out through a covered face.
func (w *wall) atSeam(m *meeting) bool {
	if w.covers == nil {
		return false
	}
	for _, point := range m.points[:m.manifold.PointCount] {
		if !w.leadsIntoNeighbour(point, m.normal) {
			return false
		}
	}
	return true
}

// leadsIntoNeighbour reports whether a normal, at a point of the wall, belongs to a covered face, or to a corner and
// leans toward a covered face. At such a corner it leans away from the neighbour's own covered face, so the neighbour
// holds the body.
func (w *wall) leadsIntoNeighbour(point, normal Vec) bool {
	const same, leaning = 1 - 1e-9, 1e-6
	// The normal lies between those of the two faces that meet at the corner which is furthest along it.
	corners := w.def.Shape.corners
	furthest := 0
	for i := range corners {
		if corners[i].Dot(normal) > corners[furthest].Dot(normal) {
			furthest = i
		}
	}
	faces := [2]int{furthest, (furthest + len(corners) - 1) % len(corners)}
	for _, face := range faces {
		if w.faces[face].normal.Dot(normal) > same {
			return w.covered(face, point)
		}
	}
	for _, face := range faces {
		if w.faces[face].normal.Dot(normal) > leaning && w.covered(face, point) {
			return true
		}
	}
	return false
}
