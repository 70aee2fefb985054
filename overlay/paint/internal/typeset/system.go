//go:build !js

package typeset

import (
	"image"
	"math"
	"strings"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/language"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// systemFont is a font of the system that has been loaded.
type systemFont struct{ source *text.GoTextFaceSource }

func (f systemFont) sized(size float64, rightToLeft bool) *text.GoTextFace {
	sized := &text.GoTextFace{Source: f.source, Size: size}
	if rightToLeft {
		sized.Direction = text.DirectionRightToLeft
	}
	return sized
}

func (f systemFont) width(s string, rightToLeft bool) float64 {
	const size = 64
	return text.AdvanceAt(s, len(s), f.sized(size, rightToLeft)) / size
}

func (f systemFont) draw(dst *surface.Surface, r *run, pen Pen) {
	sized := f.sized(pen.Size, r.rightToLeft)
	var op text.DrawOptions
	if r.rightToLeft {
		op.PrimaryAlign = text.AlignEnd
	}
	op.GeoM.Translate(math.Round(pen.X), pen.Y-sized.Metrics().HAscent)
	op.ColorScale.ScaleWithColor(pen.Colour)

	whole := dst.Area
	dst.Area.Min.Y = max(whole.Min.Y, int(pen.Y-ascent*pen.Size))
	dst.Area.Max.Y = min(whole.Max.Y, int(pen.Y+descent*pen.Size)+1)
	drawGlyphs(dst, r.text, sized, &op)
	dst.Area = whole
}

// drawGlyphs is text.Draw for a surface. A glyph that is out of sight is not rendered.
func drawGlyphs(dst *surface.Surface, words string, face text.Face, op *text.DrawOptions) {
	for _, glyph := range text.AppendLazyGlyphs(nil, words, face, &op.LayoutOptions) {
		box := glyph.ImageBounds
		left, top := op.GeoM.Apply(float64(box.Min.X), float64(box.Min.Y))
		right, bottom := op.GeoM.Apply(float64(box.Max.X), float64(box.Max.Y))
		if box.Empty() || !image.Rect(int(left), int(top), int(right)+1, int(bottom)+1).Overlaps(dst.Area) {
			continue
		}
		picture := glyph.Image()
		if picture == nil {
			continue
		}
		placed := op.DrawImageOptions
		placed.GeoM.Reset()
		placed.GeoM.Translate(float64(box.Min.X), float64(box.Min.Y))
		placed.GeoM.Concat(op.GeoM)
		if glyph.Colored() {
			placed.ColorScale = untinted(op.ColorScale)
		}
		dst.DrawImage(picture, &placed)
	}
}

// bitmapFont is built into the desktop program, for a system that has no font for Chinese, Japanese, Korean, Arabic or Hebrew.
type bitmapFont struct{ face text.Face }

const bitmapSize = 12

// spareFace returns the face of a character that no font of the system can draw, or not yet.
func spareFace(character string) face {
	if installed.spare == nil || strings.ContainsFunc(visible(character), lacksBitmap) {
		return boxes{}
	}
	return installed.spare
}

func loadBitmapFont() face {
	lacksBitmap('a') // this unpacks it
	return bitmapFont{text.NewGoXFace(bitmapfont.FaceEA)}
}

// lacksBitmap looks for ink, since the font claims a blank glyph for whatever it lacks.
func lacksBitmap(r rune) bool {
	area, mask, corner, _, _ := bitmapfont.FaceEA.Glyph(fixed.Point26_6{}, r)
	for y := range area.Dy() {
		for x := range area.Dx() {
			at := corner.Add(image.Pt(x, y))
			_, _, _, opacity := mask.At(at.X, at.Y).RGBA()
			if opacity > 0 {
				return false
			}
		}
	}
	return true
}

// bitmapForms returns text as it stands from the left, with Arabic letters joined.
func bitmapForms(s string, rightToLeft bool) string {
	if rightToLeft {
		s = bitmapfont.PresentationForms(s, bitmapfont.DirectionRightToLeft, language.Und)
	}
	return visible(s)
}

func (f bitmapFont) width(s string, rightToLeft bool) float64 {
	s = bitmapForms(s, rightToLeft)
	return text.AdvanceAt(s, len(s), f.face) / bitmapSize
}

func (f bitmapFont) draw(dst *surface.Surface, r *run, pen Pen) {
	var op text.DrawOptions
	op.GeoM.Translate(0, -f.face.Metrics().HAscent)
	op.GeoM.Scale(pen.Size/bitmapSize, pen.Size/bitmapSize)
	op.GeoM.Translate(math.Round(pen.X), pen.Y)
	op.Filter = ebiten.FilterLinear
	op.ColorScale.ScaleWithColor(pen.Colour)
	drawGlyphs(dst, bitmapForms(r.text, r.rightToLeft), f.face, &op)
}
