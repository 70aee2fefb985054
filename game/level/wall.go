package level

import (
	"errors"
	"math"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

// soundOutline tidies an outline of either winding, or says why it is no polygon.
func soundOutline(outline []physics.Vec) ([]physics.Vec, error) {
	outline = tidy(outline, slack/2)
	switch {
	case len(outline) < 3:
		return nil, thinError(0)
	case crossesItself(outline):
		return nil, errors.New("its outline crosses itself, or touches itself")
	}
	return outline, nil
}

// split cuts a sound outline into convex pieces.
func split(outline []physics.Vec) (Wall, error) {
	wall := Wall{Outline: outline}
	for rest := outline; len(rest) >= 3; {
		var piece []physics.Vec
		piece, rest = cutConvex(rest)
		if piece == nil {
			return Wall{}, errors.New("it cannot be split into convex pieces: move its corners further apart")
		}
		shape, _ := physics.Polygon(piece) // cutConvex has tried this
		// Straightening the rest by any real amount would leave a crack for shots to pass through.
		wall.Pieces = append(wall.Pieces, shape)
		rest = tidy(rest, 1e-5)
	}
	return wall, nil
}

// corner returns the corner at an index that may have run past either end.
func corner(outline []physics.Vec, i int) physics.Vec { return outline[(i+len(outline))%len(outline)] }

// tidy returns an outline in order of rising angle, without corners that lie within a tolerance of a straight side.
func tidy(outline []physics.Vec, tolerance float64) []physics.Vec {
	outline = slices.Clone(outline)
	for i := 0; i < len(outline) && len(outline) >= 3; i++ {
		if outline[i].DistToSegment(corner(outline, i-1), corner(outline, i+1)) < tolerance {
			outline = slices.Delete(outline, i, i+1)
			i = -1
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
	parallel := math.Abs(dir.Cross(edge)) < 1e-9 // then both quotients are rounding error
	if !parallel && along >= 0 && on >= 0 && on <= 1 {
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

// thinPlace is a way through a polygon that is too short.
type thinPlace struct {
	side    int // from which it starts
	at      physics.Vec
	through float64
}

// thinPlaces returns the short ways through a polygon between two sides that face each other.
// It looks straight in from the middle of each side, and from beside each hollow corner, where a neck would be. Every
// wedge is thin at its tip, so sides that are over 30 degrees from parallel do not count.
func thinPlaces(outline []physics.Vec) (places []thinPlace) {
	side := func(i int) physics.Vec { return corner(outline, i+1).Sub(corner(outline, i)).Unit() }
	for i, a := range outline {
		shares := []float64{0.5}
		if side(i-1).Cross(side(i)) < 0 {
			shares = append(shares, 0.001)
		}
		if side(i).Cross(side(i+1)) < 0 {
			shares = append(shares, 0.999)
		}
		for _, share := range shares {
			from, through, exit := a.Lerp(corner(outline, i+1), share), math.Inf(1), i
			for j := range outline {
				d := meet(from, side(i).Perp(), outline[j], corner(outline, j+1))
				if j != i && d < through {
					through, exit = d, j
				}
			}
			if through < physics.MinThickness-slack && side(i).Dot(side(exit)) < -math.Cos(math.Pi/6) {
				places = append(places, thinPlace{i, from, through})
			}
		}
	}
	return places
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
