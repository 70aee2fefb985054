package physics

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"
)

// This file is a world's walls, and how to find those that are near something.

type wall struct {
	box    bounds
	groups Groups // those of def, which a ray would otherwise have to fetch
	given  *Wall
	def    *Def // with the shape in world coordinates

	covers [][]stretch // for each face, where other walls lie against it; nil in a Quick world

	faces                []face // nil for a circle
	firstChord, endChord int    // in World.chords
}

// face is a side of a wall: the wall lies where normal·point is at most offset.
type face struct {
	normal Vec
	offset float64
}

// chord joins two corners of a wall, so whatever crosses it meets that wall.
type chord struct {
	start, along Vec
	groups       Groups // the wall's
}

// addWall appends a wall, with its faces and chords if it is a polygon.
func (w *World) addWall(given *Wall, def *Def) {
	shape := def.Shape
	added := wall{box: shape.bounds(shape.centre, false), groups: def.Groups, given: given, def: def}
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

// opaque reports whether the wall blocks a line from every side.
func (w *wall) opaque() bool { return !w.def.Sensor && !w.def.OneWay }

func (w *wall) filter() filter { return filter{w.def.Groups, w.def.Ignores} }

// stops reports whether the wall stops a body, as far as groups and sensors go.
func (w *wall) stops(b *Body) bool {
	return !w.def.Sensor && !b.Def.Sensor && w.filter().meets(b.filter())
}

// wallsNear yields the walls whose boxes overlap a box, in their order.
func (w *World) wallsNear(box bounds) iter.Seq[*wall] {
	return func(yield func(*wall) bool) {
		s := w.index.span(box.lo, box.hi)
		for g := range w.index.groups {
			for near := w.index.groups[g].near(s); near != 0; near &= near - 1 {
				wall := &w.walls[64*g+bits.TrailingZeros64(near)]
				if box.overlaps(&wall.box) && !yield(wall) {
					return
				}
			}
		}
	}
}

// wallsAcross yields the walls that a segment may meet, apart from those in the groups that it ignores.
func (w *World) wallsAcross(from, to Vec, ignores Groups) iter.Seq[*wall] {
	return func(yield func(*wall) bool) {
		along, s := to.Sub(from), w.index.span(from, to)
		for g := range w.index.groups {
			for near := w.index.groups[g].near(s); near != 0; near &= near - 1 {
				wall := &w.walls[64*g+bits.TrailingZeros64(near)]
				if wall.box.straddles(from, along) && wall.groups&ignores == 0 && !yield(wall) {
					return
				}
			}
		}
	}
}

// straddles reports whether the box has points on both sides of a line.
func (b *bounds) straddles(point, along Vec) bool {
	half := b.hi.Sub(b.lo).Scale(0.5)
	side := along.Cross(b.lo.Add(half).Sub(point))
	return math.Abs(side) <= math.Abs(along.X)*half.Y+math.Abs(along.Y)*half.X
}
