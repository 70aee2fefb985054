package replay

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// The limits of the geometry in a header.
const (
	maxWalls        = 1 << 14
	maxShapeCorners = 256
	maxCorners      = 1 << 16 // of all shapes together
	maxExtent       = 1e6     // of any coordinate, radius or angle
)

func (c *coder) geometry(s *schema.Schema, geometry **core.Geometry) {
	known := *geometry != nil
	c.flag(&known)
	if !known {
		return
	}
	set(c, geometry, &core.Geometry{})
	g := *geometry
	var limits geometryLimits
	list(c, &g.Walls, maxWalls, func(w *core.Wall) {
		c.shape(&w.Shape)
		c.exactPoint(&w.At)
		c.require(limits.admitWall(w))
	})
	list(c, &g.Kinds, len(s.Kinds), func(shape *core.Shape) {
		c.shape(shape)
		c.require(limits.admit(shape))
	})
	list(c, &g.Entities, int(schema.MaxID), func(e *core.EntityShape) {
		c.shape(&e.Shape)
		c.id(&e.ID)
		whole(c, &e.Kind)
		c.flag(&e.Fixed.Known)
		c.exactPoint(&e.Fixed.At)
		c.exact(&e.Fixed.Angle)
		c.text(&e.Open)
		c.require(limits.admitEntity(s, e))
	})
}

func (c *coder) shape(s *core.Shape) {
	list(c, &s.Corners, maxShapeCorners, c.exactPoint)
	c.exact(&s.Radius)
	c.flag(&s.Sensor)
	c.flag(&s.OneWay)
}

func (c *coder) exactPoint(p *core.Point) {
	c.exact(&p.X)
	c.exact(&p.Y)
}

// geometryLimits decides which shapes a header may hold.
type geometryLimits struct{ corners int }

func inExtent(v float64) bool { return math.Abs(v) <= maxExtent }

func outOfExtent(p core.Point) bool { return !inExtent(p.X) || !inExtent(p.Y) }

func (l *geometryLimits) admit(s *core.Shape) bool {
	n := len(s.Corners)
	if n == 1 || n == 2 || n > maxShapeCorners || l.corners+n > maxCorners {
		return false
	}
	if s.Radius < 0 || !inExtent(s.Radius) || slices.ContainsFunc(s.Corners, outOfExtent) {
		return false
	}
	l.corners += n
	return true
}

func (l *geometryLimits) admitWall(w *core.Wall) bool { return !outOfExtent(w.At) && l.admit(&w.Shape) }

func (l *geometryLimits) admitEntity(s *schema.Schema, e *core.EntityShape) bool {
	named := e.ID <= schema.MaxID && int(e.Kind) < len(s.Kinds)
	return named && !outOfExtent(e.Fixed.At) && inExtent(e.Fixed.Angle) && l.admit(&e.Shape)
}

// withinLimits returns as much of a geometry as a header may hold. A recording without some walls is better than none.
func withinLimits(s *schema.Schema, g *core.Geometry) *core.Geometry {
	if g == nil {
		return nil
	}
	var limits geometryLimits
	kept := &core.Geometry{}
	for _, shape := range g.Kinds[:min(len(g.Kinds), len(s.Kinds))] {
		if !limits.admit(&shape) {
			shape = core.Shape{}
		}
		kept.Kinds = append(kept.Kinds, shape)
	}
	for _, e := range g.Entities {
		if len(kept.Entities) < int(schema.MaxID) && limits.admitEntity(s, &e) {
			kept.Entities = append(kept.Entities, e)
		}
	}
	for _, w := range g.Walls {
		if len(kept.Walls) < maxWalls && limits.admitWall(&w) {
			kept.Walls = append(kept.Walls, w)
		}
	}
	return kept
}

// findGeometry returns that of a recording which starts with a row. It is nil if no model can be had that gives one.
func (m *Meta) findGeometry(first row) *core.Geometry {
	switch {
	case m.Geometry != nil:
		return m.Geometry
	case first.frame != nil && first.frame.Model != nil:
		return core.GeometryOf(first.frame.Model)
	}
	model, err := newModel(m.Game, m.Setup)
	if err != nil {
		return nil // the recording plays without
	}
	return core.GeometryOf(model)
}
