package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/game/level/internal/tiled"
	"github.com/hindsight/hindsight/physics"
)

// This file makes walls of figures, and mends those that have one sensible reading.

const (
	maxOutline = 128 // corners
	// overhang is how far past the edge of the map a wall is left as it is.
	overhang = 4.0
)

func thickened(thickness float64) string {
	return fmt.Sprintf("it was %.2f m thick, and has been made %g m, or a fast player would pass through it",
		thickness, physics.MinThickness)
}

func (b *builder) addWall(t thing) {
	figures := t.Collisions
	if len(figures) == 0 {
		figures = []tiled.Figure{t.Figure}
	}
	if t.Unknown {
		b.refuse(t, errors.New("its shape is in a template that cannot be read"))
		return
	}
	for i := 0; i < len(figures) && b.pieces <= maxPieces; i++ {
		b.refuse(t, b.addFigure(t, &figures[i]))
	}
}

func (b *builder) addFigure(t thing, f *tiled.Figure) error {
	const farAway = 1e6
	switch {
	case len(f.Outline) < 2:
		b.warn(t, "a point cannot be a wall, so it is left out")
		return nil
	case len(f.Outline) > maxOutline:
		return fmt.Errorf("it has more than %d corners", maxOutline)
	case slices.ContainsFunc(f.Outline, func(p physics.Vec) bool { return !b.holds(p, farAway) }):
		return errors.New("it is nowhere near the map")
	case len(b.clip(f.Outline, 0)) == 0:
		b.warn(t, "it is outside the map, so it is left out")
		return nil
	case slices.ContainsFunc(f.Outline, func(p physics.Vec) bool { return !b.holds(p, slack) }):
		b.warn(t, "it hangs over the edge of the map, and only what is inside counts")
	}
	if f.Shape == tiled.Polyline || f.Shape == tiled.Polygon && len(tidy(f.Outline, slack/2)) < 3 {
		b.warn(t, fmt.Sprintf("it is a line, and has been made %g m thick", physics.MinThickness))
		for i := range f.Outline[1:] {
			b.stroke(t, f.Outline[i], f.Outline[i+1], physics.MinThickness/2)
		}
		return nil
	}
	if f.Shape == tiled.Polygon {
		return b.addPolygon(t, f.Outline)
	}
	across, down, outline := f.Box[1].Sub(f.Box[0]), f.Box[3].Sub(f.Box[0]), f.Outline
	thickness := min(across.Len(), down.Len())
	if thickness < physics.MinThickness-slack {
		b.warn(t, thickened(thickness))
		x, y := cmp.Or(across.Unit(), down.Unit().Perp()), cmp.Or(down.Unit(), across.Unit().Perp())
		width := max(across.Len(), physics.MinThickness)
		height := max(down.Len(), physics.MinThickness)
		outline = rectangle(f.Centre, x.Scale(width/2), y.Scale(height/2))
	}
	upright, ok := blockOf(outline)
	if ok && t.painted {
		b.blocks = append(b.blocks, upright)
		return nil
	}
	return b.addOutline(outline)
}

// rectangle returns the corners of one, given the ways from its middle to two of its sides.
func rectangle(middle, x, y physics.Vec) []physics.Vec {
	return []physics.Vec{middle.Sub(x).Sub(y), middle.Add(x).Sub(y), middle.Add(x).Add(y), middle.Sub(x).Add(y)}
}

// stroke adds a wall of the least thickness along a line, and beyond each end of it.
func (b *builder) stroke(t thing, from, to physics.Vec, beyond float64) {
	way := to.Sub(from)
	if way.Len() > slack {
		half := way.Unit().Scale(max(way.Len()/2+beyond, physics.MinThickness/2))
		outline := rectangle(from.Lerp(to, 0.5), half, way.Unit().Perp().Scale(physics.MinThickness/2))
		upright, ok := blockOf(outline)
		if ok && b.mergesThin(t) {
			b.blocks = append(b.blocks, upright)
			return
		}
		_ = b.addOutline(outline) // a rectangle is sound
	}
}

func (b *builder) addPolygon(t thing, corners []physics.Vec) error {
	outline, err := soundOutline(corners)
	if err != nil {
		return err
	}
	upright, ok := blockOf(outline)
	if ok && t.painted && len(thinPlaces(outline)) == 0 {
		b.blocks = append(b.blocks, upright)
		return nil
	}
	if len(thinPlaces(outline)) > 0 && b.mergesThin(t) && b.addSlat(t, outline) {
		return nil
	}
	err = b.addOutline(outline)
	for _, thin := range slices.CompactFunc(thinPlaces(outline), func(x, y thinPlace) bool { return x.side == y.side }) {
		place := t
		place.Centre = thin.at
		b.warn(place, thickened(thin.through))
		from, to := outline[thin.side], corner(outline, thin.side+1)
		inward := to.Sub(from).Unit().Perp().Scale(thin.through / 2)
		b.stroke(t, from.Add(inward), to.Add(inward), 0)
	}
	return err
}

// mergesThin reports whether a thin wall is merged with its neighbours once it has been thickened.
func (b *builder) mergesThin(t thing) bool { return t.painted && b.manner != literal }

// addSlat adds a polygon as the block around it, if that is too thin as well. It reports whether it has.
func (b *builder) addSlat(t thing, outline []physics.Vec) bool {
	lo, hi := outline[0], outline[0]
	for _, p := range outline {
		lo = physics.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}
		hi = physics.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	size := hi.Sub(lo)
	thickness := min(size.X, size.Y)
	if thickness >= physics.MinThickness-slack {
		return false
	}
	b.warn(t, thickened(thickness))
	across := physics.Vec{X: max(size.X, physics.MinThickness) / 2}
	down := physics.Vec{Y: max(size.Y, physics.MinThickness) / 2}
	slat, _ := blockOf(rectangle(lo.Lerp(hi, 0.5), across, down)) // it is upright
	b.blocks = append(b.blocks, slat)
	return true
}

// addOutline adds a wall. One that reaches far outside the map is cut down, piece by piece.
func (b *builder) addOutline(corners []physics.Vec) error {
	outline, err := soundOutline(corners)
	if err != nil {
		return err
	}
	wall, err := split(outline)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(outline, func(p physics.Vec) bool { return !b.holds(p, overhang+slack) }) {
		b.Walls = append(b.Walls, wall)
		b.pieces += len(wall.Pieces)
		return nil
	}
	for _, piece := range wall.Pieces {
		_ = b.addOutline(b.clip(piece.Corners(), overhang)) // what fails is a sliver, or nothing
	}
	return nil
}

// clip returns the part of a polygon that is within a margin of the map.
func (l *Level) clip(outline []physics.Vec, margin float64) []physics.Vec {
	for _, side := range []struct {
		outward physics.Vec
		at      float64
	}{{physics.Vec{X: -1}, 0}, {physics.Vec{Y: -1}, 0}, {physics.Vec{X: 1}, l.Size.X}, {physics.Vec{Y: 1}, l.Size.Y}} {
		var kept []physics.Vec
		for i, p := range outline {
			q := corner(outline, i+1)
			outP, outQ := p.Dot(side.outward)-side.at-margin, q.Dot(side.outward)-side.at-margin
			if outP < 0 {
				kept = append(kept, p)
			}
			if outP < 0 != (outQ < 0) {
				kept = append(kept, p.Lerp(q, outP/(outP-outQ)))
			}
		}
		outline = kept
	}
	return outline
}
