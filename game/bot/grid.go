package bot

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

const (
	cellSize = 0.5 // metres
	// berth is how far from a wall the middle of a cell must be for a bot to plan through it.
	berth = level.PlayerRadius + 0.1
)

// Grid is a level cut into cells, for finding ways. It is immutable, so all bots on a level can share one.
type Grid struct {
	width, height int
	cells         []cell
}

type cell struct {
	free  bool
	gates game.Gates // those that block it when shut
}

// NewGrid surveys a level.
func NewGrid(l *level.Level) *Grid {
	g := &Grid{width: int(l.Size.X/cellSize) + 2, height: int(l.Size.Y/cellSize) + 2}
	g.cells = make([]cell, g.width*g.height)
	for i := range g.cells {
		at := g.centre(i)
		g.cells[i].free = l.Clearance(at) >= berth
		for j, gate := range l.Gates {
			if gate.Shape.Distance(gate.Pose, at) < berth {
				g.cells[i].gates |= 1 << j
			}
		}
	}
	return g
}

// The outermost cells lie off the floor and are never free, so every free cell has eight neighbours.
func (g *Grid) centre(i int) physics.Vec {
	return physics.Vec{X: float64(i%g.width) - 0.5, Y: float64(i/g.width) - 0.5}.Scale(cellSize)
}

func (g *Grid) index(at physics.Vec) int {
	x, y := int(at.X/cellSize)+1, int(at.Y/cellSize)+1
	return min(max(y, 1), g.height-2)*g.width + min(max(x, 1), g.width-2)
}

func (g *Grid) open(i int, shut game.Gates) bool {
	return g.cells[i].free && g.cells[i].gates&shut == 0
}

// around returns the steps to a cell's neighbours, the straight ones first.
func (g *Grid) around() [8]int {
	w := g.width
	return [8]int{1, -1, w, -w, w + 1, w - 1, -w + 1, -w - 1}
}

// clear reports whether a bot can go straight from one point to another. It may start against a wall.
func (g *Grid) clear(from, to physics.Vec, shut game.Gates) bool {
	length := from.Dist(to)
	for d := cellSize; d < length; d += cellSize / 2 {
		if !g.open(g.index(from.Lerp(to, d/length)), shut) {
			return false
		}
	}
	return true
}

// finder searches a grid, reusing its memory.
type finder struct {
	grid  *Grid
	came  []int32 // by cell: one more than the cell that it was reached from
	queue []int32
}

// find appends the way from a point to the nearest cell that satisfies goal, last point first. It reports whether
// there is one within limit cells of searching.
func (f *finder) find(way []physics.Vec, from physics.Vec, shut game.Gates, limit int, goal func(physics.Vec) bool) ([]physics.Vec, bool) {
	g := f.grid
	if f.came == nil {
		f.came = make([]int32, len(g.cells))
	}
	for _, i := range f.queue {
		f.came[i] = 0
	}
	start := int32(g.index(from))
	f.queue, f.came[start] = append(f.queue[:0], start), math.MaxInt32
	for next := 0; next < len(f.queue) && next < limit; next++ {
		i := f.queue[next]
		if goal(g.centre(int(i))) {
			for ; i != start; i = f.came[i] - 1 {
				way = append(way, g.centre(int(i)))
			}
			return way, true
		}
		for _, step := range g.around() {
			if j := int(i) + step; f.came[j] == 0 && g.open(j, shut) {
				f.came[j], f.queue = i+1, append(f.queue, int32(j))
			}
		}
	}
	return way, false
}
