package typeset

import (
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// boxes is the face of what no font has. It draws an empty box for each character, so that no name is ever blank.
type boxes struct{}

const boxWidth = 0.7

var whitePixel = sync.OnceValue(func() *ebiten.Image {
	pixel := ebiten.NewImage(1, 1)
	pixel.Fill(color.White)
	return pixel
})

func (boxes) width(text string, _ bool) float64 { return boxWidth * float64(len(characters(text))) }

func (boxes) draw(dst *surface.Surface, r *run, pen Pen) {
	fill := func(x, y, w, h float64) {
		var op ebiten.DrawImageOptions
		op.GeoM.Scale(w, h)
		op.GeoM.Translate(x, y)
		op.ColorScale.ScaleWithColor(pen.Colour)
		dst.DrawImage(whitePixel(), &op)
	}
	count := r.end - r.first
	pitch := r.width * pen.Size / float64(count)
	stroke := max(math.Round(pen.Size/16), 1)
	w := math.Round(0.75 * pitch)
	h := math.Round(0.75 * pen.Size)
	for i := range count {
		x := math.Round(pen.X + (float64(i)+0.125)*pitch)
		y := pen.Y - h
		fill(x, y, w, stroke)
		fill(x, y+h-stroke, w, stroke)
		fill(x, y+stroke, stroke, h-2*stroke)
		fill(x+w-stroke, y+stroke, stroke, h-2*stroke)
	}
}
