package level

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

const maxOutline = 64 // corners

// newWall checks an outline of either winding, and splits it into convex pieces.
func newWall(outline []physics.Vec) (Wall, error) {
	if len(outline) > maxOutline {
		return Wall{}, fmt.Errorf("it has more than %d corners", maxOutline)
	}
	outline = tidy(outline)
	if len(outline) < 3 {
		return Wall{}, thinError(0)
	}
	if crossesItself(outline) {
		return Wall{}, errors.New("its outline crosses itself")
	}
	if t := thickness(outline); t < physics.MinThickness-slack {
		return Wall{}, thinError(t)
	}
	wall := Wall{Outline: outline}
	for rest := outline; len(rest) >= 3; {
		var piece []physics.Vec
		if piece, rest = cutConvex(rest); piece == nil {
			return Wall{}, errors.New("it cannot be split into convex pieces: move its corners further apart")
		}
		shape, _ := physics.Polygon(piece) // cutConvex has tried this
		wall.Pieces, rest = append(wall.Pieces, shape), tidy(rest)
	}
	return wall, nil
}

// corner returns the corner at an index that may have run past either end.
func corner(outline []physics.Vec, i int) physics.Vec { return outline[(i+len(outline))%len(outline)] }

// tidy returns an outline in order of rising angle, without corners that repeat or do not turn.
func tidy(outline []physics.Vec) []physics.Vec {
	outline = slices.Clone(outline)
	for i := 0; i < len(outline) && len(outline) >= 3; i++ {
		if outline[i].DistToSegment(corner(outline, i-1), corner(outline, i+1)) < slack/2 {
			outline, i = slices.Delete(outline, i, i+1), -1
		}
	}
	area := 0.0
	for i, p := range outline {
		area += p.Cross(corner(outline, i+1))
	}
	if area < 0 {
		slices.Reverse(outline)
	}
	return outline
}

// meet returns how far along the ray from a point the segment from a to b lies, in lengths of dir, or +Inf.
func meet(from, dir, a, b physics.Vec) float64 {
	edge, to := b.Sub(a), a.Sub(from)
	along, on := to.Cross(edge)/dir.Cross(edge), to.Cross(dir)/dir.Cross(edge)
	if along >= 0 && on >= 0 && on <= 1 {
		return along
	}
	return math.Inf(1)
}

func crossesItself(outline []physics.Vec) bool {
	for i, a := range outline {
		for j := i + 2; j < len(outline) && j-i < len(outline)-1; j++ {
			if meet(a, corner(outline, i+1).Sub(a), outline[j], corner(outline, j+1)) <= 1 {
				return true
			}
		}
	}
	return false
}

// thickness returns the shortest way through the polygon, straight in from the middle of a side.
func thickness(outline []physics.Vec) float64 {
	least := math.Inf(1)
	for i, a := range outline {
		b := corner(outline, i+1)
		for j := range outline {
			if j != i {
				least = min(least, meet(a.Lerp(b, 0.5), b.Sub(a).Perp().Unit(), outline[j], corner(outline, j+1)))
			}
		}
	}
	return least
}

// cutConvex cuts off the longest run of corners that makes a convex piece with no other corner in it.
func cutConvex(outline []physics.Vec) (piece, rest []physics.Vec) {
	for n := min(len(outline), physics.MaxCorners); n >= 3; n-- {
		for start := range outline {
			turned := slices.Concat(outline[start:], outline[:start])
			piece = turned[:n]
			shape, err := physics.Polygon(piece)
			if err != nil || shape.Corners()[0] != piece[0] || // a reversed piece lies outside the wall
				slices.ContainsFunc(turned[n:], func(p physics.Vec) bool { return shape.Distance(physics.Pose{}, p) < 1e-9 }) {
				continue
			}
			return piece, slices.Concat(turned[n-1:], turned[:1])
		}
	}
	return nil, nil
}
