package surface

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// side is one of a rectangle's four.
type side struct {
	upright bool    // it limits X, and not Y
	at      float64 // the limit
	inward  float64 // 1 if the inside has the greater values, and else -1
}

func sidesOf(area image.Rectangle) [4]side {
	return [4]side{
		{true, float64(area.Min.X), 1}, {true, float64(area.Max.X), -1},
		{false, float64(area.Min.Y), 1}, {false, float64(area.Max.Y), -1},
	}
}

// depth returns how far inside the side a vertex lies.
func (s side) depth(v *ebiten.Vertex) float64 {
	if s.upright {
		return (float64(v.DstX) - s.at) * s.inward
	}
	return (float64(v.DstY) - s.at) * s.inward
}

// cut appends the part of a convex polygon that is inside the side.
func (s side) cut(kept, polygon []ebiten.Vertex) []ebiten.Vertex {
	for i := range polygon {
		from, to := &polygon[i], &polygon[(i+1)%len(polygon)]
		fromInside, toInside := s.depth(from) >= 0, s.depth(to) >= 0
		switch {
		case fromInside && toInside:
			kept = append(kept, *from)
		case fromInside:
			kept = append(kept, *from, s.crossing(from, to))
		case toInside:
			kept = append(kept, s.crossing(to, from))
		}
	}
	return kept
}

// crossing returns where an edge meets the side. It always starts from the end that is inside, so two triangles that
// share the edge get the very same point, and no crack opens between them.
func (s side) crossing(in, out *ebiten.Vertex) ebiten.Vertex {
	share := s.depth(in) / (s.depth(in) - s.depth(out))
	mix := func(a, b float32) float32 { return float32(float64(a) + (float64(b)-float64(a))*share) }
	v := ebiten.Vertex{
		DstX: mix(in.DstX, out.DstX), DstY: mix(in.DstY, out.DstY),
		SrcX: mix(in.SrcX, out.SrcX), SrcY: mix(in.SrcY, out.SrcY),
		ColorR: mix(in.ColorR, out.ColorR), ColorG: mix(in.ColorG, out.ColorG),
		ColorB: mix(in.ColorB, out.ColorB), ColorA: mix(in.ColorA, out.ColorA),
		Custom0: mix(in.Custom0, out.Custom0), Custom1: mix(in.Custom1, out.Custom1),
		Custom2: mix(in.Custom2, out.Custom2), Custom3: mix(in.Custom3, out.Custom3),
	}
	if s.upright {
		v.DstX = float32(s.at)
	} else {
		v.DstY = float32(s.at)
	}
	return v
}

// outcode has a bit for each side that a vertex lies outside of, and the bit notFinite.
type outcode uint8

const notFinite outcode = 1 << 4

func outcodeOf(v *ebiten.Vertex, sides *[4]side) (code outcode) {
	for i, s := range sides {
		depth := s.depth(v)
		if depth < 0 {
			code |= 1 << i
		}
		if !(math.Abs(depth) <= math.MaxFloat64) {
			code |= notFinite
		}
	}
	return code
}

// clipper cuts triangles to a rectangle, by the method of Sutherland and Hodgman.
type clipper struct {
	codes []outcode // of each vertex given
	moved []uint32  // for each vertex given, its index in vertices, if it is inside

	vertices []ebiten.Vertex
	indices  []uint32

	polygon, spare []ebiten.Vertex
}

// clip returns the parts of triangles that lie in an area, in their order. The result is valid until the next call.
func (c *clipper) clip(vertices []ebiten.Vertex, indices []uint32, area image.Rectangle) ([]ebiten.Vertex, []uint32) {
	sides := sidesOf(area)
	c.codes = c.codes[:0]
	var outside outcode
	for i := range vertices {
		code := outcodeOf(&vertices[i], &sides)
		c.codes = append(c.codes, code)
		outside |= code
	}
	if outside == 0 {
		return vertices, indices
	}

	c.keepInside(vertices)
	c.indices = c.indices[:0]
	for ; len(indices) >= 3; indices = indices[3:] {
		p, q, r := indices[0], indices[1], indices[2]
		some := c.codes[p] | c.codes[q] | c.codes[r]
		all := c.codes[p] & c.codes[q] & c.codes[r]
		switch {
		case some == 0:
			c.indices = append(c.indices, c.moved[p], c.moved[q], c.moved[r])
		case all == 0 && some&notFinite == 0:
			c.polygon = append(c.polygon[:0], vertices[p], vertices[q], vertices[r])
			c.keepPolygon(&sides)
		}
	}
	return c.vertices, c.indices
}

// keepInside starts the result with the vertices that need no cutting.
func (c *clipper) keepInside(vertices []ebiten.Vertex) {
	c.vertices = c.vertices[:0]
	c.moved = c.moved[:0]
	for i, code := range c.codes {
		c.moved = append(c.moved, uint32(len(c.vertices)))
		if code == 0 {
			c.vertices = append(c.vertices, vertices[i])
		}
	}
}

// keepPolygon cuts the polygon, and adds what is left to the result as a fan of triangles.
func (c *clipper) keepPolygon(sides *[4]side) {
	for _, s := range sides {
		c.spare = s.cut(c.spare[:0], c.polygon)
		c.polygon, c.spare = c.spare, c.polygon
	}
	first := uint32(len(c.vertices))
	c.vertices = append(c.vertices, c.polygon...)
	for i := uint32(2); i < uint32(len(c.polygon)); i++ {
		c.indices = append(c.indices, first, first+i-1, first+i)
	}
}
