// Package surface draws within a rectangle of a screen.
//
// It cuts the geometry itself, where an ebiten.Image would be cut with SubImage. Ebitengine's final screen has no
// SubImage, and this way the graphics driver is never handed a vertex that lies outside the window.
package surface

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Screen is what both an *ebiten.Image and an ebiten.FinalScreen can do.
type Screen interface {
	Bounds() image.Rectangle
	DrawImage(img *ebiten.Image, op *ebiten.DrawImageOptions)
	DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, img *ebiten.Image, op *ebiten.DrawTrianglesOptions)
	DrawTrianglesShader32(vertices []ebiten.Vertex, indices []uint32, shader *ebiten.Shader, op *ebiten.DrawTrianglesShaderOptions)
}

// Surface is a rectangle of a screen. It keeps its buffers when it is given another screen or rectangle.
type Surface struct {
	Screen Screen
	Area   image.Rectangle // in pixels

	clipper clipper
}

// DrawTriangles shades what lies in the area of some triangles. One with a corner that is not finite is left out.
func (s *Surface) DrawTriangles(vertices []ebiten.Vertex, indices []uint32, shader *ebiten.Shader, op *ebiten.DrawTrianglesShaderOptions) {
	vertices, indices = s.clipper.clip(vertices, indices, s.Area)
	if len(indices) > 0 {
		s.Screen.DrawTrianglesShader32(vertices, indices, shader, op)
	}
}

// DrawImage draws what lies in the area of an image. The options may move and stretch it, but not turn or mirror it.
func (s *Surface) DrawImage(img *ebiten.Image, op *ebiten.DrawImageOptions) {
	source := img.Bounds()
	left, top := op.GeoM.Apply(0, 0)
	right, bottom := op.GeoM.Apply(float64(source.Dx()), float64(source.Dy()))
	whole := box{left, top, right, bottom}
	shown := whole.within(s.Area)
	if !(shown.left < shown.right && shown.top < shown.bottom) {
		return
	}
	if shown == whole {
		s.Screen.DrawImage(img, op)
		return
	}
	corner := func(x, y float64) ebiten.Vertex {
		return ebiten.Vertex{
			DstX: float32(x), DstY: float32(y),
			SrcX:   float32(float64(source.Min.X) + float64(source.Dx())*(x-left)/(right-left)),
			SrcY:   float32(float64(source.Min.Y) + float64(source.Dy())*(y-top)/(bottom-top)),
			ColorR: op.ColorScale.R(), ColorG: op.ColorScale.G(), ColorB: op.ColorScale.B(), ColorA: op.ColorScale.A(),
		}
	}
	corners := []ebiten.Vertex{
		corner(shown.left, shown.top), corner(shown.right, shown.top),
		corner(shown.right, shown.bottom), corner(shown.left, shown.bottom),
	}
	s.Screen.DrawTriangles32(corners, []uint32{0, 1, 2, 0, 2, 3}, img, &ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		Blend:          op.Blend,
		Filter:         op.Filter,
	})
}

// box is a rectangle whose sides need not lie on whole pixels.
type box struct{ left, top, right, bottom float64 }

func (b box) within(area image.Rectangle) box {
	return box{
		max(b.left, float64(area.Min.X)), max(b.top, float64(area.Min.Y)),
		min(b.right, float64(area.Max.X)), min(b.bottom, float64(area.Max.Y)),
	}
}
