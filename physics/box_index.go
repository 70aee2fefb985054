package physics

import "slices"

// strips is how many strips a boxIndex cuts each axis into.
const strips = 64

// boxIndex finds which of some boxes may overlap another, 64 at a time and without a branch.
type boxIndex struct {
	origin, scale Vec // from metres to strips
	groups        []boxGroup
}

// boxGroup holds, for each axis and strip, a bit for each box that starts by that strip, or ends no earlier.
type boxGroup struct{ startsBy, endsFrom [2][strips]uint64 }

// span is a box in strips.
type span struct{ lo, hi [2]uint8 }

// fill replaces what the index holds with some boxes, and reuses its memory.
func (x *boxIndex) fill(boxes []bounds) {
	x.groups = x.groups[:0]
	if len(boxes) == 0 {
		return
	}
	all := boxes[0]
	for _, box := range boxes {
		all.lo = Vec{min(all.lo.X, box.lo.X), min(all.lo.Y, box.lo.Y)}
		all.hi = Vec{max(all.hi.X, box.hi.X), max(all.hi.Y, box.hi.Y)}
	}
	x.origin = all.lo
	x.scale = Vec{strips / (all.hi.X - all.lo.X), strips / (all.hi.Y - all.lo.Y)}
	groups := (len(boxes) + 63) / 64
	x.groups = slices.Grow(x.groups, groups)[:groups]
	clear(x.groups)
	for i, box := range boxes {
		g := &x.groups[i/64]
		bit := uint64(1) << (i % 64)
		s := x.span(box.lo, box.hi)
		for axis := range 2 {
			g.startsBy[axis][s.lo[axis]] |= bit
			g.endsFrom[axis][s.hi[axis]] |= bit
		}
	}
	for i := range x.groups {
		x.groups[i].spread()
	}
}

// spread carries each box's bit from the strip where it starts to all later ones, and from where it ends to all earlier ones.
func (g *boxGroup) spread() {
	for axis := range 2 {
		var started, ending uint64
		for strip := range strips {
			started |= g.startsBy[axis][strip]
			g.startsBy[axis][strip] = started
			ending |= g.endsFrom[axis][strips-1-strip]
			g.endsFrom[axis][strips-1-strip] = ending
		}
	}
}

// span returns the box with two opposite corners.
func (x *boxIndex) span(a, b Vec) span {
	ax, ay := strip((a.X-x.origin.X)*x.scale.X), strip((a.Y-x.origin.Y)*x.scale.Y)
	bx, by := strip((b.X-x.origin.X)*x.scale.X), strip((b.Y-x.origin.Y)*x.scale.Y)
	return span{[2]uint8{uint8(min(ax, bx)), uint8(min(ay, by))}, [2]uint8{uint8(max(ax, bx)), uint8(max(ay, by))}}
}

func strip(at float64) int {
	if at >= strips { // converting a huge number gives anything
		return strips - 1
	}
	return min(max(int(at), 0), strips-1)
}

// near returns a bit for each box of the group that shares strips with s on both axes.
func (g *boxGroup) near(s span) uint64 {
	return g.startsBy[0][s.hi[0]%strips] & g.endsFrom[0][s.lo[0]%strips] & g.startsBy[1][s.hi[1]%strips] & g.endsFrom[1][s.lo[1]%strips]
}
