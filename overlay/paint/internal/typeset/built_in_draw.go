package typeset

import (
	"image"
	"image/draw"
	"iter"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// phases is at how many places within a pixel a glyph may start.
const phases = 4

type glyphKey struct {
	r           rune
	size, phase int16
}

// goGlyph is a rendered glyph. It keeps its mask, from which strips are made.
type goGlyph struct {
	sprite
	mask *image.Alpha
}

// A run that stays on the screen becomes one sprite, a strip. That costs a software renderer, and Ebitengine, far less
// than a sprite for each glyph. A number that keeps changing never gets one.
const (
	usesForStrip = 20
	widestStrip  = 1000 // pixels
)

type stripKey struct {
	text string
	size int16
}

func (f *goFont) draw(dst *surface.Surface, r *run, pen Pen) {
	if pen.Y < float64(dst.Area.Min.Y)-pen.Size || pen.Y > float64(dst.Area.Max.Y)+2*pen.Size {
		return
	}
	text := r.text
	if r.rightToLeft {
		text = mirrored(text)
	}
	var op ebiten.DrawImageOptions
	op.ColorScale.ScaleWithColor(pen.Colour)
	put := func(s sprite, x float64) {
		if s.image != nil {
			op.GeoM.Reset()
			op.GeoM.Translate(x+float64(s.corner.X), pen.Y+float64(s.corner.Y))
			dst.DrawImage(s.image, &op)
		}
	}
	strip, ok := f.strip(text, pen)
	if ok {
		put(strip, pen.X)
		return
	}
	for x, key := range f.layOut(text, pen) {
		if x >= float64(dst.Area.Min.X)-2*pen.Size && x <= float64(dst.Area.Max.X)+pen.Size {
			put(f.glyph(key).sprite, x)
		}
	}
}

// layOut yields the glyphs of a text, each with the pixel at which it starts.
func (f *goFont) layOut(text string, pen Pen) iter.Seq2[float64, glyphKey] {
	return func(yield func(float64, glyphKey) bool) {
		for _, letter := range text {
			x := math.Round(pen.X*phases) / phases
			advance := f.advance(letter)
			pen.X += advance * pen.Size
			if advance == 0 || letter == ' ' {
				continue
			}
			pixel := math.Floor(x)
			if !yield(pixel, glyphKey{letter, int16(pen.Size), int16((x - pixel) * phases)}) {
				return
			}
		}
	}
}

func (f *goFont) glyph(key glyphKey) goGlyph {
	glyph, ok := f.glyphs.get(key)
	if ok {
		return glyph
	}
	sized, _ := opentype.NewFace(f.outlines, &opentype.FaceOptions{Size: float64(key.size), DPI: 72}) // it never fails
	area, mask, _, _, found := sized.Glyph(fixed.Point26_6{X: fixed.I(int(key.phase)) / phases}, key.r)
	if found && !area.Empty() {
		glyph.sprite = sprite{ebiten.NewImageFromImage(mask), area.Min}
		glyph.mask = image.NewAlpha(area)
		draw.Draw(glyph.mask, area, mask, image.Point{}, draw.Src)
	}
	f.glyphs.put(key, glyph, glyph.cost())
	return glyph
}

// strip counts a use of a text, and returns its strip if it has earned one.
func (f *goFont) strip(text string, pen Pen) (sprite, bool) {
	if pen.X != math.Floor(pen.X) {
		return sprite{}, false
	}
	key := stripKey{text, int16(pen.Size)}
	strip, ok := f.strips.get(key)
	if ok {
		return strip, true
	}
	if f.width(text, false)*pen.Size > widestStrip {
		return sprite{}, false
	}
	uses, ok := f.uses.get(key)
	if !ok {
		const overhead = 64 // bytes
		uses = new(int)
		f.uses.put(key, uses, overhead+len(text))
	}
	*uses++
	if *uses < usesForStrip {
		return sprite{}, false
	}
	*uses = 0 // if the strip is dropped to make room, the text must earn it again
	picture := f.render(text, pen.Size)
	if !picture.Rect.Empty() {
		strip = sprite{ebiten.NewImageFromImage(picture), picture.Rect.Min}
	}
	f.strips.put(key, strip, strip.cost()+len(text))
	return strip, true
}

// render returns a text in white, with the pen at the origin.
func (f *goFont) render(text string, size float64) *image.RGBA {
	type placed struct {
		mask *image.Alpha
		area image.Rectangle
	}
	var glyphs []placed
	var whole image.Rectangle
	for x, key := range f.layOut(text, Pen{Size: size}) {
		mask := f.glyph(key).mask
		if mask != nil {
			area := mask.Rect.Add(image.Pt(int(x), 0))
			glyphs = append(glyphs, placed{mask, area})
			whole = whole.Union(area)
		}
	}
	picture := image.NewRGBA(whole)
	for _, g := range glyphs {
		draw.DrawMask(picture, g.area, image.White, image.Point{}, g.mask, g.mask.Rect.Min, draw.Over)
	}
	return picture
}

// mirrors has, in pairs, the signs of the Go fonts that face the other way in text that reads from the right.
var mirrors = []rune("()[]{}<>«»‹›≤≥")

// mirrored returns spaces and punctuation that read from the right, as they stand from the left.
func mirrored(text string) string {
	signs := []rune(text)
	slices.Reverse(signs)
	for i, sign := range signs {
		at := slices.Index(mirrors, sign)
		if at >= 0 {
			signs[i] = mirrors[at^1]
		}
	}
	return string(signs)
}
