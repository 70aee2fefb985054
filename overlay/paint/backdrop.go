package paint

import (
	_ "embed" // the shader
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

//go:embed flat.kage
var flatSource []byte

var flatShader = NewShader(flatSource)

// PresentOver is Present over an opaque backdrop, so that nothing is left of what the screen held. A software renderer
// pays for each pixel of each pass, so the backdrop is drawn only where the canvas may let it show.
func (c *Canvas) PresentOver(screen Screen, backdrop Colour) {
	c.surface.Screen = screen
	c.surface.Area = screen.Bounds()
	for _, piece := range c.uncovered(screen.Bounds()) {
		drawFlat(&c.surface, piece, backdrop)
	}
	c.Present(screen)
}

// fillFlat fills an area, in pixels, with an opaque colour. For a large area that is worth a draw call of its own, since
// the flat shader takes half the time of the shapes'. The text of the layer so far still comes to lie above it.
func (c *Canvas) fillFlat(area image.Rectangle, colour Colour) {
	labels := 0
	if len(c.layers) > 0 {
		labels = c.layers[len(c.layers)-1].labels
	}
	c.endLayer(func(dst *surface.Surface) { drawFlat(dst, area, colour) })
	c.layers[len(c.layers)-1].labels = labels
}

func drawFlat(dst *surface.Surface, area image.Rectangle, colour Colour) {
	area = area.Intersect(dst.Area)
	corner := func(x, y int) ebiten.Vertex { return vertex(float64(x), float64(y), 0, 0, colour, [4]float32{}) }
	corners := []ebiten.Vertex{
		corner(area.Min.X, area.Min.Y), corner(area.Max.X, area.Min.Y),
		corner(area.Max.X, area.Max.Y), corner(area.Min.X, area.Max.Y),
	}
	op := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy}
	dst.DrawTriangles(corners, []uint32{0, 1, 2, 0, 2, 3}, flatShader.compiled(), &op)
}

// noteOpaque notes that an area, in pixels, hides the backdrop as far as it lies in the clip. Each area that is noted
// cuts the backdrop into more pieces, so only a few large ones are, and the result says whether this is one.
func (c *Canvas) noteOpaque(area image.Rectangle) bool {
	const most, leastPixels = 8, 128 * 128
	area = area.Intersect(c.pixels(c.clip))
	if len(c.opaque) == most || area.Dx()*area.Dy() < leastPixels {
		return false
	}
	c.opaque = append(c.opaque, area)
	return true
}

// uncovered returns what the opaque areas leave of a screen, as rectangles that do not overlap.
func (c *Canvas) uncovered(screen image.Rectangle) []image.Rectangle {
	pieces := []image.Rectangle{screen}
	for _, hole := range c.opaque {
		var rest []image.Rectangle
		for _, piece := range pieces {
			rest = appendAround(rest, piece, hole)
		}
		pieces = rest
	}
	return pieces
}

// appendAround appends the parts of r that lie above, below and beside a hole.
func appendAround(parts []image.Rectangle, r, hole image.Rectangle) []image.Rectangle {
	hole = hole.Intersect(r)
	if hole.Empty() {
		return append(parts, r)
	}
	for _, part := range [4]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, hole.Min.Y),
		image.Rect(r.Min.X, hole.Max.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y),
		image.Rect(hole.Max.X, hole.Min.Y, r.Max.X, hole.Max.Y),
	} {
		if !part.Empty() {
			parts = append(parts, part)
		}
	}
	return parts
}
