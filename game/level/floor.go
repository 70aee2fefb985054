package level

import (
	"math"

	"github.com/hindsight/hindsight/physics"
)

// Floor cuts a map into square cells, row by row, and tells which of them a disc can stand in. The outermost cells lie
// off the map and are never free, so every free cell has eight neighbours.
type Floor struct {
	Width, Height int
	Cell          float64 // metres
}

// NewFloor returns the floor of a map of a size.
func NewFloor(size physics.Vec, cell float64) Floor {
	return Floor{int(size.X/cell) + 2, int(size.Y/cell) + 2, cell}
}

// Centre returns the middle of a cell.
func (f Floor) Centre(i int) physics.Vec {
	return physics.Vec{X: float64(i%f.Width) - 0.5, Y: float64(i/f.Width) - 0.5}.Scale(f.Cell)
}

// Index returns the cell on the floor that is nearest to a point.
func (f Floor) Index(at physics.Vec) int {
	x, y := int(at.X/f.Cell)+1, int(at.Y/f.Cell)+1
	return min(max(y, 1), f.Height-2)*f.Width + min(max(x, 1), f.Width-2)
}

// Around returns the steps to a cell's neighbours, the straight ones first.
func (f Floor) Around() [8]int {
	w := f.Width
	return [8]int{1, -1, w, -w, w + 1, w - 1, -w + 1, -w - 1}
}

// Free returns, for each cell, whether its middle is at least a berth from the polygons and from the edge of the floor.
func (f Floor) Free(size physics.Vec, polygons []*physics.Shape, berth float64) []bool {
	free := make([]bool, f.Width*f.Height)
	for i := range free {
		at := f.Centre(i)
		free[i] = min(at.X, at.Y, size.X-at.X, size.Y-at.Y) >= berth
	}
	for _, polygon := range polygons {
		f.Near(polygon, physics.Pose{}, berth, func(i int) { free[i] = false })
	}
	return free
}

// Near visits the cells on the floor whose middles are less than a berth from a polygon.
func (f Floor) Near(polygon *physics.Shape, pose physics.Pose, berth float64, visit func(cell int)) {
	lo := physics.Vec{X: math.Inf(1), Y: math.Inf(1)}
	hi := physics.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, corner := range polygon.Corners() {
		p := corner.Rotate(pose.Angle).Add(pose.At)
		lo = physics.Vec{X: min(lo.X, p.X-berth), Y: min(lo.Y, p.Y-berth)}
		hi = physics.Vec{X: max(hi.X, p.X+berth), Y: max(hi.Y, p.Y+berth)}
	}
	first, last := f.Index(lo), f.Index(hi)
	for row := first / f.Width; row <= last/f.Width; row++ {
		for i := row*f.Width + first%f.Width; i <= row*f.Width+last%f.Width; i++ {
			if polygon.Distance(pose, f.Centre(i)) < berth {
				visit(i)
			}
		}
	}
}
