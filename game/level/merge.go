package level

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

// This file merges painted tiles into few walls.
//
// Box2D catches a sliding crate on any corner that lies flush in a surface. So each straight run of tiles becomes one
// rectangle, as deep as it can be, and those overlap rather than meet. A corner that would lie in another's side is sunk.

// block is an upright rectangle: for each of the two axes, from where to where.
type block [2][2]float64

// blockOf reports whether an outline is a block, to a millimetre.
func blockOf(outline []physics.Vec) (b block, ok bool) {
	if len(outline) != 4 {
		return b, false
	}
	round := func(v float64) float64 { return math.Round(v*unitsPerMetre/4) * 4 / unitsPerMetre }
	p, q := outline[0], outline[2]
	b = block{{round(min(p.X, q.X)), round(max(p.X, q.X))}, {round(min(p.Y, q.Y)), round(max(p.Y, q.Y))}}
	for i, p := range outline {
		side := corner(outline, i+1).Sub(p)
		if min(math.Abs(side.X), math.Abs(side.Y)) > 1e-3 {
			return b, false
		}
	}
	return b, true
}

// lattice is the cells between the lines on which blocks begin and end.
type lattice struct {
	lines [2][]float64
	solid []bool
}

// at reports whether a cell is solid, given its place along an axis and across it.
func (g *lattice) at(axis, along, across int) bool {
	x, y, w := along, across, len(g.lines[0])
	if axis == 1 {
		x, y = y, x
	}
	return x >= 0 && y >= 0 && x < w && y < len(g.lines[1]) && g.solid[y*w+x]
}

func (g *lattice) filled(axis, from, to, across int) bool {
	for ; from < to; from++ {
		if !g.at(axis, from, across) {
			return false
		}
	}
	return true
}

func (g *lattice) cells(b block, visit func(i int)) {
	index := func(axis, end int) int {
		i, _ := slices.BinarySearch(g.lines[axis], b[axis][end])
		return i
	}
	for y, left, right := index(1, 0), index(0, 0), index(0, 1); y < index(1, 1); y++ {
		for x := left; x < right; x++ {
			visit(y*len(g.lines[0]) + x)
		}
	}
}

// runs visits each longest run of solid cells along an axis.
func (g *lattice) runs(axis int, visit func(from, to, across int)) {
	for across := range g.lines[1-axis] {
		for from := 0; from < len(g.lines[axis]); from++ {
			to := from
			for g.at(axis, to, across) {
				to++
			}
			if to > from {
				visit(from, to, across)
			}
			from = to
		}
	}
}

// deepest returns the largest block that is as long as a run.
func (g *lattice) deepest(axis, from, to, across int) (b block) {
	first, last := across, across+1
	for g.filled(axis, from, to, first-1) {
		first--
	}
	for g.filled(axis, from, to, last) {
		last++
	}
	b[axis] = [2]float64{g.lines[axis][from], g.lines[axis][to]}
	b[1-axis] = [2]float64{g.lines[1-axis][first], g.lines[1-axis][last]}
	return b
}

func (b *builder) mergeBlocks() {
	const maxCells = 1 << 20
	var g lattice
	for axis := range g.lines {
		for _, k := range b.blocks {
			g.lines[axis] = append(g.lines[axis], k[axis][:]...)
		}
		slices.Sort(g.lines[axis])
		g.lines[axis] = slices.Compact(g.lines[axis])
	}
	if len(g.lines[0])*len(g.lines[1]) > maxCells {
		const intricate = "the collision shapes of the painted tiles are too intricate: they cut the map into over %d parts"
		b.faults = append(b.faults, fmt.Errorf(intricate, maxCells))
		return
	}
	g.solid = make([]bool, len(g.lines[0])*len(g.lines[1]))
	work := 0
	for _, k := range b.blocks {
		g.cells(k, func(i int) {
			g.solid[i] = true
			work++
		})
		if work > 32*maxCells {
			b.faults = append(b.faults, errors.New("the collision shapes of the painted tiles lie too many deep"))
			return
		}
	}
	var merged []block
	covered := make([]bool, len(g.solid))
	keep := func(axis, from, to, across int) {
		if len(merged) > maxPieces {
			return
		}
		k := g.deepest(axis, from, to, across)
		if !slices.Contains(merged, k) {
			merged = append(merged, k)
			g.cells(k, func(i int) { covered[i] = true })
		}
	}
	for axis := range g.lines {
		g.runs(axis, func(from, to, across int) {
			if !g.filled(axis, from, to, across-1) || !g.filled(axis, from, to, across+1) { // some of it is a surface
				keep(axis, from, to, across)
			}
		})
	}
	g.runs(0, func(from, to, across int) {
		row := across * len(g.lines[0])
		if slices.Contains(covered[row+from:row+to], false) {
			keep(0, from, to, across)
		}
	})
	for _, k := range merged {
		_ = b.addOutline(k.sunk(merged)) // what fails is a sliver, where two shapes overlap by a hair
	}
}

// sunk returns a block's corners. Those that lie within a longer side of another block are moved into that.
func (b block) sunk(others []block) (outline []physics.Vec) {
	const depth = 0.05
	for _, ends := range [][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		p := [2]float64{b[0][ends[0]], b[1][ends[1]]}
		moved := p
		for axis, end := range ends {
			along := 1 - axis
			if slices.ContainsFunc(others, func(o block) bool {
				touches := o[axis][end] == p[axis] && o[along][0] < p[along] && p[along] < o[along][1]
				return touches && o[along][0] <= b[along][0] && b[along][1] <= o[along][1]
			}) {
				moved[axis] += float64(1-2*end) * min(depth, (b[axis][1]-b[axis][0])/4)
			}
		}
		outline = append(outline, physics.Vec{X: moved[0], Y: moved[1]})
	}
	return outline
}
