package paint

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

func (c *Canvas) addVertex(x, y, u, v float64, colour Colour, shape [4]float32) {
	c.vertices = append(c.vertices, vertex(x, y, u, v, colour, shape))
}

// vertex returns the point (u, v) of a shape, at (x, y) on the screen.
func vertex(x, y, u, v float64, colour Colour, shape [4]float32) ebiten.Vertex {
	ink := colour.Premultiplied()
	return ebiten.Vertex{
		DstX: float32(x), DstY: float32(y), SrcX: float32(u), SrcY: float32(v),
		ColorR: ink[0], ColorG: ink[1], ColorB: ink[2], ColorA: ink[3],
		Custom0: shape[0], Custom1: shape[1], Custom2: shape[2], Custom3: shape[3],
	}
}

// drawable reports whether numbers are finite, and small enough to hand to the graphics card.
func drawable(numbers ...float64) bool {
	const largest = 1e9
	for _, v := range numbers {
		if !(math.Abs(v) < largest) {
			return false
		}
	}
	return true
}

// quad adds a rounded box whose width lies along the unit vector (cos, sin). See the shader for style.
func (c *Canvas) quad(mid Point, w, h, cos, sin, radius, style float64, colour Colour) {
	if colour&0xff == 0 || !(w > 0 && h > 0) || !drawable(mid.X, mid.Y, w, h, cos) {
		return
	}
	x, y := mid.X*c.scale, mid.Y*c.scale
	halfW, halfH := w*c.scale/2, h*c.scale/2
	shape := [4]float32{float32(halfW), float32(halfH), float32(min(radius*c.scale, halfW, halfH)), float32(style * c.scale)}
	margin := 1.0  // pixels, for the smooth edge
	if style < 0 { // a glow's rim is left out as far as its opacity is under half of a byte's step
		margin = style * c.scale * math.Sqrt(0.5/float64(colour&0xff))
	}
	first := uint32(len(c.vertices) - c.start)
	for _, corner := range [4]Point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		u, v := corner.X*(halfW+margin), corner.Y*(halfH+margin)
		c.addVertex(x+u*cos-v*sin, y+u*sin+v*cos, u, v, colour, shape)
	}
	c.indices = append(c.indices, first, first+1, first+2, first, first+2, first+3)
}

// snap moves a rectangle's sides onto whole pixels, so that they are sharp.
func (c *Canvas) snap(r Rect) Rect {
	px := func(v float64) float64 { return math.Round(v*c.scale) / c.scale }
	if !(r.W > 0 && r.H > 0) {
		return Rect{}
	}
	x, y := px(r.X), px(r.Y)
	return Rect{x, y, max(px(r.X+r.W)-x, 1/c.scale), max(px(r.Y+r.H)-y, 1/c.scale)}
}

// Fill fills a rectangle with rounded corners.
func (c *Canvas) Fill(r Rect, radius float64, colour Colour) {
	r = c.snap(r)
	if colour&0xff == 0xff && radius == 0 && drawable(r.X, r.Y, r.W, r.H) && c.noteOpaque(c.pixels(r)) {
		c.fillFlat(c.pixels(r), colour)
		return
	}
	c.quad(r.Centre(), r.W, r.H, 1, 0, radius, 0, colour)
}

// Frame outlines a rectangle on its inside.
func (c *Canvas) Frame(r Rect, radius, width float64, colour Colour) {
	r = c.snap(r)
	if radius > 0 {
		c.quad(r.Centre(), r.W, r.H, 1, 0, radius, width, colour)
		return
	}
	// Four strips shade far fewer pixels than one large quad.
	for _, side := range [...]Rect{r.CutTop(width), r.CutBottom(width), r.CutLeft(width), r.CutRight(width)} {
		c.Fill(side, 0, colour)
	}
}

// Box draws a turned rectangle: filled if outline is zero, and else outlined that wide on its inside.
func (c *Canvas) Box(mid Point, w, h, angle, radius, outline float64, colour Colour) {
	sin, cos := math.Sincos(angle)
	c.quad(mid, w, h, cos, sin, radius, outline, colour)
}

// Disc fills a circle.
func (c *Canvas) Disc(mid Point, radius float64, colour Colour) { c.Ring(mid, radius, 0, colour) }

// Ring outlines a circle on its inside.
func (c *Canvas) Ring(mid Point, radius, width float64, colour Colour) {
	const worthwhile = 16 // pixels of a hole's radius
	if !drawable(mid.X, mid.Y, radius, width) {
		return
	}
	if width > 0 && (radius-width)*c.scale > worthwhile && colour&0xff != 0 {
		c.band(mid, radius*c.scale, width*c.scale, colour)
	} else {
		c.quad(mid, 2*radius, 2*radius, 1, 0, radius, width, colour)
	}
}

// band adds a ring as the strip between two octagons, so that its hole is not shaded. Its sizes are in pixels.
func (c *Canvas) band(mid Point, radius, width float64, colour Colour) {
	const sides = 8
	shape := [4]float32{float32(radius), float32(radius), float32(radius), float32(width)}
	first := uint32(len(c.vertices) - c.start)
	for i := range uint32(sides) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		for _, r := range [2]float64{radius - width - 1, (radius + 1) / math.Cos(math.Pi/sides)} {
			c.addVertex(mid.X*c.scale+r*cos, mid.Y*c.scale+r*sin, r*cos, r*sin, colour, shape)
		}
		here, next := first+2*i, first+2*((i+1)%sides)
		c.indices = append(c.indices, here, here+1, next+1, here, next+1, next)
	}
}

// Glow draws a circle that fades toward its edge.
func (c *Canvas) Glow(mid Point, radius float64, colour Colour) { c.Ring(mid, radius, -radius, colour) }

// Line draws a line with round ends.
func (c *Canvas) Line(a, b Point, width float64, colour Colour) { c.stroke(a, b, width, 0, colour) }

// Beam draws a line that fades toward its edges.
func (c *Canvas) Beam(a, b Point, width float64, colour Colour) {
	c.stroke(a, b, width, -width/2, colour)
}

func (c *Canvas) stroke(a, b Point, width, style float64, colour Colour) {
	dx, dy := b.X-a.X, b.Y-a.Y
	length := math.Sqrt(dx*dx + dy*dy)
	cos, sin := 1.0, 0.0
	if length > 0 {
		cos, sin = dx/length, dy/length
	}
	c.quad(a.Add(dx/2, dy/2), length+width, width, cos, sin, width/2, style, colour)
}

// Dashes draws a broken line, of at most 200 dashes.
func (c *Canvas) Dashes(a, b Point, width, dash float64, colour Colour) {
	angle, length := a.Toward(b)
	dash = max(dash, length/400)
	for d := 0.0; d < length; d += 2 * dash {
		c.Line(a.Polar(angle, d), a.Polar(angle, min(d+dash-width, length)), width, colour)
	}
}

// Arrow draws a line with a head at b.
func (c *Canvas) Arrow(a, b Point, width float64, colour Colour) {
	angle, length := a.Toward(b)
	head := min(4*width, max(length, 2*width))
	c.Line(a, b, width, colour)
	c.Line(b, b.Polar(angle+2.6, head), width, colour)
	c.Line(b, b.Polar(angle-2.6, head), width, colour)
}

// Arc draws part of a circle, clockwise from one angle through another.
func (c *Canvas) Arc(mid Point, radius, width, from, through float64, colour Colour) {
	n := min(math.Ceil(math.Abs(through)*math.Sqrt(radius*c.scale)), 64)
	for i := 0.0; i < n; i++ {
		c.Line(mid.Polar(from+through*i/n, radius), mid.Polar(from+through*(i+1)/n, radius), width, colour)
	}
}

// Polygon fills a convex polygon. Its edges are not smoothed: draw an Outline over them.
func (c *Canvas) Polygon(points []Point, colour Colour) {
	if slices.ContainsFunc(points, func(p Point) bool { return !drawable(p.X, p.Y) }) {
		return
	}
	first := uint32(len(c.vertices) - c.start)
	for i, p := range points {
		c.addVertex(p.X*c.scale, p.Y*c.scale, 0, 0, colour, [4]float32{1, 1})
		if i >= 2 {
			c.indices = append(c.indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// Outline draws a closed line through points.
func (c *Canvas) Outline(points []Point, width float64, colour Colour) {
	for i, p := range points {
		c.Line(p, points[(i+1)%len(points)], width, colour)
	}
}
