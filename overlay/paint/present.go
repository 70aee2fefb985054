package paint

import (
	_ "embed" // the shaders
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// Screen is what a canvas is presented on: an *ebiten.Image, or an ebiten.FinalScreen unless [Canvas.NeedsImage].
type Screen = surface.Screen

// Shader is a Kage program, which is compiled when it is first drawn with.
type Shader struct{ compiled func() *ebiten.Shader }

// NewShader returns the shader of a source, which should be a constant: drawing panics if it does not compile.
func NewShader(source []byte) Shader {
	return Shader{sync.OnceValue(func() *ebiten.Shader {
		s, err := ebiten.NewShader(source)
		if err != nil {
			panic(err)
		}
		return s
	})}
}

//go:embed shape.kage
var shapeSource []byte

var shapeShader = NewShader(shapeSource)

// Mesh draws triangles under a shader, above all that came before. Their corners are in pixels, and must stay as they are
// until the canvas has been presented.
func (c *Canvas) Mesh(vertices []ebiten.Vertex, indices []uint32, shader Shader, uniforms map[string]any) {
	c.endLayer(func(dst *surface.Surface) {
		dst.DrawTriangles(vertices, indices, shader.compiled(), &ebiten.DrawTrianglesShaderOptions{Uniforms: uniforms})
	})
}

// Copy puts an opaque picture on an area of its own size, in pixels, above all that came before. Present calls picture,
// so a canvas that is never presented needs no display.
func (c *Canvas) Copy(area image.Rectangle, picture func() *ebiten.Image) {
	c.noteOpaque(area)
	c.endLayer(func(dst *surface.Surface) {
		op := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
		op.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
		dst.DrawImage(picture(), &op)
	})
}

// Direct has draw called at this point of Present, with the screen cut to the present clip. It works in pixels, and may
// read what has been drawn. The window then has to copy the whole frame once more, which a software renderer feels.
func (c *Canvas) Direct(draw func(dst *ebiten.Image)) {
	c.direct = true
	c.endLayer(func(dst *surface.Surface) {
		draw(dst.Screen.(*ebiten.Image).SubImage(dst.Area).(*ebiten.Image))
	})
}

// NeedsImage reports whether the canvas can be presented only on an *ebiten.Image, because [Canvas.Direct] was called.
func (c *Canvas) NeedsImage() bool { return c.direct }

// Present draws the canvas on the screen.
func (c *Canvas) Present(screen Screen) {
	c.Layer()
	c.surface.Screen = screen
	var before layer
	for _, l := range c.layers {
		c.surface.Area = c.pixels(l.clip).Intersect(screen.Bounds())
		if !c.surface.Area.Empty() {
			c.presentLayer(before, l)
		}
		before = l
	}
}

// presentLayer draws a layer, whose share of each list starts where that of the layer before it ends.
func (c *Canvas) presentLayer(before, l layer) {
	dst := &c.surface
	dst.DrawTriangles(c.vertices[before.vertices:l.vertices], c.indices[before.indices:l.indices], shapeShader.compiled(), nil)
	for i := before.labels; i < l.labels; i++ {
		c.labels[i].draw(dst, c.scale)
	}
	if l.then != nil {
		l.then(dst)
	}
}
