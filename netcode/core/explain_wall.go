package core

import (
	"math"
	"slices"
)

// wallBetween names the wall that lies across a line, or nearest to it. That is "a platform" if it is one-way, and
// no solid wall is as near. The geometry may be nil.
func (g *Geometry) wallBetween(from, to Point) string {
	if g == nil || !slices.ContainsFunc(g.Walls, func(w Wall) bool { return w.OneWay }) {
		return "a wall"
	}
	solid, oneWay := math.Inf(1), math.Inf(1)
	for i := range g.Walls {
		w := &g.Walls[i]
		switch {
		case w.Sensor:
		case w.OneWay:
			oneWay = min(oneWay, w.gap(from, to))
		default:
			solid = min(solid, w.gap(from, to))
		}
	}
	if oneWay < solid {
		return "a platform"
	}
	return "a wall"
}

// gap returns the distance from a line to the wall's outline, which is zero if they cross.
func (w *Wall) gap(from, to Point) float64 {
	line := Trace{From: from, To: to}
	if len(w.Corners) == 0 {
		return max(line.Gap(w.At)-w.Radius, 0)
	}
	corner := func(i int) Point {
		c := w.Corners[i%len(w.Corners)]
		return Point{w.At.X + c.X, w.At.Y + c.Y}
	}
	least := math.Inf(1)
	for i := range w.Corners {
		edge := Trace{From: corner(i), To: corner(i + 1)}
		if line.divides(edge.From, edge.To) && edge.divides(from, to) {
			return 0
		}
		least = min(least, line.Gap(edge.From), edge.Gap(from), edge.Gap(to))
	}
	return least
}

// divides reports whether two points lie on opposite sides of the ray's line.
func (t *Trace) divides(a, b Point) bool { return t.across(a)*t.across(b) < 0 }
