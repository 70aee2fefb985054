// Package paint draws crisp shapes and text at any scale.
//
// A [Canvas] is a list of what to draw. Filling it needs no display, so it is filled in Update and can be tested;
// [Canvas.Present] hands it to Ebitengine when that draws. Shapes are quads under one distance-field shader, so a whole layer
// of them is one draw call, where antialiased paths would each be several.
package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// Canvas collects one frame's drawing. Within a layer, text lies above shapes. The zero value needs a Reset.
// Whatever has a place or a size that is not finite is left out.
type Canvas struct {
	size  Point
	scale float64
	clip  Rect

	vertices []ebiten.Vertex
	indices  []uint32
	labels   []Label
	layers   []layer // finished ones
	start    int     // the first vertex of the layer in progress

	reserved []Rect
	opaque   []image.Rectangle // large areas, in pixels, through which nothing shows
	direct   bool              // Direct has been called
	surface  surface.Surface
}

type layer struct {
	clip                      Rect
	vertices, indices, labels int // where its share of each list ends
	then                      func(dst *surface.Surface)
}

// Reset empties the canvas, for a screen of a size in pixels on which one unit is scale pixels long.
func (c *Canvas) Reset(width, height, scale float64) {
	c.size = Point{width / scale, height / scale}
	c.scale = scale
	c.start = 0
	c.clip = c.Bounds()
	c.vertices = c.vertices[:0]
	c.indices = c.indices[:0]
	c.labels = c.labels[:0]
	c.layers = c.layers[:0]
	c.reserved = c.reserved[:0]
	c.opaque = c.opaque[:0]
	c.direct = false
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect { return Rect{0, 0, c.size.X, c.size.Y} }

// Scale returns the length of a unit in pixels.
func (c *Canvas) Scale() float64 { return c.scale }

// Layer puts what follows above all that came before, text included.
func (c *Canvas) Layer() { c.endLayer(nil) }

// endLayer ends the layer in progress. Present calls then, unless it is nil, once that layer is drawn.
func (c *Canvas) endLayer(then func(dst *surface.Surface)) {
	c.layers = append(c.layers, layer{c.clip, len(c.vertices), len(c.indices), len(c.labels), then})
	c.start = len(c.vertices)
}

// Clip keeps what draw adds inside an area, in a layer of its own.
func (c *Canvas) Clip(area Rect, draw func()) {
	c.Layer()
	outer := c.clip
	c.clip = area.Intersect(outer)
	draw()
	c.Layer()
	c.clip = outer
}

// Clipped returns the area that drawing is kept inside.
func (c *Canvas) Clipped() Rect { return c.clip }

// Reserve asks whatever is drawn later, and can choose its place, to keep off an area. The overlay's labels do.
func (c *Canvas) Reserve(area Rect) { c.reserved = append(c.reserved, area.Intersect(c.clip)) }

// Reserved returns the areas that have been reserved since the last Reset.
func (c *Canvas) Reserved() []Rect { return c.reserved }

// pixels returns the part of the screen that an area covers.
func (c *Canvas) pixels(r Rect) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v * c.scale)) }
	return image.Rect(round(r.X), round(r.Y), round(r.X+r.W), round(r.Y+r.H))
}

// Triangles returns how many the canvas holds, for tests.
func (c *Canvas) Triangles() int { return len(c.indices) / 3 }
