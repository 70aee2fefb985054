package bot

import (
	"math"
	"sync"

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
	layout level.Floor
	cells  []cell
}

type cell struct {
	free  bool
	gates game.Gates // those that block it when shut
}

// NewGrid surveys a level.
func NewGrid(l *level.Level) *Grid {
	g := &Grid{layout: level.NewFloor(l.Size, cellSize)}
	for _, free := range g.layout.Free(l.Size, l.Solids(), berth) {
		g.cells = append(g.cells, cell{free: free})
	}
	for j, gate := range l.Gates {
		g.layout.Near(gate.Shape, gate.Pose, berth, func(i int) { g.cells[i].gates |= 1 << j })
	}
	return g
}

func (g *Grid) open(i int, shut game.Gates) bool {
	return g.cells[i].free && g.cells[i].gates&shut == 0
}

// clear reports whether a bot can go straight from one point to another. It may start against a wall.
func (g *Grid) clear(from, to physics.Vec, shut game.Gates) bool {
	length := from.Dist(to)
	for d := cellSize; d < length; d += cellSize / 2 {
		if !g.open(g.layout.Index(from.Lerp(to, d/length)), shut) {
			return false
		}
	}
	return true
}

// search is the memory that a search needs. All bots share a few.
type search struct {
	came  []int32 // by cell: one more than the cell that it was reached from
	queue []int32
}

var searches = sync.Pool{New: func() any { return new(search) }}

// find appends the way from a point to the nearest cell that satisfies goal, last point first. It reports whether
// there is one within limit cells of searching.
func (g *Grid) find(way []physics.Vec, from physics.Vec, shut game.Gates, limit int, goal func(physics.Vec) bool) ([]physics.Vec, bool) {
	f := searches.Get().(*search)
	defer searches.Put(f)
	for _, i := range f.queue {
		f.came[i] = 0
	}
	if len(f.came) < len(g.cells) {
		f.came = make([]int32, len(g.cells))
	}
	start := int32(g.layout.Index(from))
	f.queue, f.came[start] = append(f.queue[:0], start), math.MaxInt32
	for next := 0; next < len(f.queue) && next < limit; next++ {
		i := f.queue[next]
		if goal(g.layout.Centre(int(i))) {
			for ; i != start; i = f.came[i] - 1 {
				way = append(way, g.layout.Centre(int(i)))
			}
			return way, true
		}
		for _, step := range g.layout.Around() {
			if j := int(i) + step; f.came[j] == 0 && g.open(j, shut) {
				f.came[j], f.queue = i+1, append(f.queue, int32(j))
			}
		}
	}
	return way, false
}
