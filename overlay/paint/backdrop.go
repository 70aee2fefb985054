package paint

import (
	_ "embed" // the shader
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed flat.kage
var flatSource []byte

var flatShader = NewShader(flatSource)

// PresentOver is Present over an opaque backdrop, so that nothing is left of what the screen held. A software renderer
// pays for each pixel of each pass, so the backdrop is drawn only where the canvas may let it show.
func (c *Canvas) PresentOver(screen Screen, backdrop Colour) {
	var vertices []ebiten.Vertex
	var indices []uint32
	for _, r := range c.uncovered(screen.Bounds()) {
		first := uint32(len(vertices))
		for _, corner := range [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} {
			vertices = append(vertices, vertex(float64(corner.X), float64(corner.Y), 0, 0, backdrop, [4]float32{}))
		}
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
	}
	screen.DrawTrianglesShader32(vertices, indices, flatShader.compiled(), &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy})
	c.Present(screen)
}

// noteOpaque notes that an area, in pixels, hides the backdrop as far as it lies in the clip.
func (c *Canvas) noteOpaque(area image.Rectangle) {
	// Each area that is noted cuts the backdrop into more pieces, so only a few large ones are worth it.
	const most, leastPixels = 8, 128 * 128
	area = area.Intersect(c.pixels(c.clip))
	if len(c.opaque) < most && area.Dx()*area.Dy() >= leastPixels {
		c.opaque = append(c.opaque, area)
	}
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
