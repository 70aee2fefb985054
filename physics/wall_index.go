package physics

// strips is how many strips a wallIndex cuts each axis into.
const strips = 64

// wallIndex finds the walls whose boxes may overlap a box, 64 walls at a time and without a branch.
type wallIndex struct {
	origin, scale Vec // from metres to strips
	groups        []wallGroup
}

// wallGroup holds, for each axis and strip, a bit for each wall that starts by that strip, or ends no earlier.
type wallGroup struct{ startsBy, endsFrom [2][strips]uint64 }

// span is a box in strips.
type span struct{ lo, hi [2]uint8 }

func newWallIndex(walls []wall) (x wallIndex) {
	if len(walls) == 0 {
		return x
	}
	all := walls[0].box
	for _, w := range walls {
		all = bounds{boundsOf(all.lo, w.box.lo).lo, boundsOf(all.hi, w.box.hi).hi}
	}
	x.origin = all.lo
	x.scale = Vec{strips / (all.hi.X - all.lo.X), strips / (all.hi.Y - all.lo.Y)}
	x.groups = make([]wallGroup, (len(walls)+63)/64)
	for i, w := range walls {
		g := &x.groups[i/64]
		bit := uint64(1) << (i % 64)
		s := x.span(w.box.lo, w.box.hi)
		for axis := range 2 {
			for strip := range uint8(strips) {
				if s.lo[axis] <= strip {
					g.startsBy[axis][strip] |= bit
				}
				if s.hi[axis] >= strip {
					g.endsFrom[axis][strip] |= bit
				}
			}
		}
	}
	return x
}

// span returns the box with two opposite corners.
func (x *wallIndex) span(a, b Vec) span {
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

// near returns a bit for each wall of the group that shares strips with s on both axes.
func (g *wallGroup) near(s span) uint64 {
	return g.startsBy[0][s.hi[0]%strips] & g.endsFrom[0][s.lo[0]%strips] & g.startsBy[1][s.hi[1]%strips] & g.endsFrom[1][s.lo[1]%strips]
}
