package bot

import (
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

// cell has a bit for each thing that may block it: the gates first, as in game.Gates.
type cell uint16

const (
	walled  cell = 1 << level.MaxGates
	reached cell = walled << 1 // in a search's own copy of the cells
)

// NewGrid surveys a level.
func NewGrid(l *level.Level) *Grid {
	g := &Grid{layout: level.NewFloor(l.Size, cellSize)}
	free := g.layout.Free(l.Size, l.Solids(), berth)
	g.cells = make([]cell, len(free))
	for i := range free {
		if !free[i] {
			g.cells[i] = walled
		}
	}
	for j, gate := range l.Gates {
		g.layout.Near(gate.Shape, gate.Pose, berth, func(i int) { g.cells[i] |= 1 << j })
	}
	return g
}

func (g *Grid) open(i int, shut game.Gates) bool { return g.cells[i]&(walled|cell(shut)) == 0 }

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
	cells []cell
	queue []visit
}

// visit is a cell that a search has reached.
type visit struct {
	cell int32
	from int32 // the place in the queue of the one that it was reached from
}

var searches = sync.Pool{New: func() any { return new(search) }}

// find appends the way from a point to the nearest cell that satisfies goal, last point first. It reports whether
// there is one within limit cells of searching.
func (g *Grid) find(way []physics.Vec, from physics.Vec, shut game.Gates, limit int, goal func(physics.Vec) bool) ([]physics.Vec, bool) {
	s := searches.Get().(*search)
	defer searches.Put(s)
	s.cells = append(s.cells[:0], g.cells...)
	if len(s.queue) <= len(g.cells) {
		s.queue = make([]visit, len(g.cells)+1)
	}
	cells, queue, around := s.cells, s.queue, g.layout.Around()
	blocks := walled | reached | cell(shut)
	start := g.layout.Index(from)
	queue[0] = visit{cell: int32(start)}
	cells[start] |= reached
	for next, end := 0, 1; next < end && next < limit; next++ {
		here := int(queue[next].cell)
		if goal(g.layout.Centre(here)) {
			for i := next; i != 0; i = int(queue[i].from) {
				way = append(way, g.layout.Centre(int(queue[i].cell)))
			}
			return way, true
		}
		for _, step := range around {
			// Each neighbour is written, and counted only if it is new. The processor could not predict a branch around both.
			queue[end] = visit{int32(here + step), int32(next)}
			if cells[here+step]&blocks == 0 {
				end++
			}
			cells[here+step] |= reached
		}
	}
	return way, false
}
