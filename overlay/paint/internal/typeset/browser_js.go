package typeset

import (
	"fmt"
	"image"
	"math"
	"sync"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// browserFont has the browser shape and render text with its own fonts, so that the page carries none.
type browserFont struct{ bold bool }

// word is what a sprite shows.
type word struct {
	text              string
	bold, rightToLeft bool
	size              float64
}

// A word in colour takes only the opacity of its pen, so the two kinds are kept apart.
var plainWords, colouredWords = newSprites[word](), newSprites[word]()

// scratch is the context of a canvas that is not in the document.
var scratch = sync.OnceValue(func() js.Value {
	canvas := js.Global().Get("document").Call("createElement", "canvas")
	return canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
})

// Loading is always false in a page, whose fonts are the browser's.
func Loading() bool { return false }

func systemFace(text string, _, bold bool) face {
	f := browserFont{bold}
	if f.width(text, false) == 0 {
		return nil
	}
	return f
}

func spareFace(string) face { return boxes{} }

// context returns the scratch context, set up for a size in pixels.
func (f browserFont) context(size float64, rightToLeft bool) js.Value {
	weight, direction := "normal", "ltr"
	if f.bold {
		weight = "bold"
	}
	if rightToLeft {
		direction = "rtl"
	}
	c := scratch()
	c.Set("font", fmt.Sprintf("%s %gpx sans-serif", weight, size))
	c.Set("direction", direction)
	c.Set("textAlign", "left")
	c.Set("textRendering", "geometricPrecision") // widths then grow in proportion to the size
	c.Set("fillStyle", "white")
	return c
}

func (f browserFont) width(text string, rightToLeft bool) float64 {
	const size = 64
	return f.context(size, rightToLeft).Call("measureText", text).Get("width").Float() / size
}

func (f browserFont) draw(dst *surface.Surface, r *run, pen Pen) {
	const widest = 2000 // pixels, which every graphics card can hold. A wider word is rendered smaller, and stretched.
	key := word{r.text, f.bold, r.rightToLeft, min(pen.Size, math.Ceil(widest/(r.width+3)))}
	s, coloured := f.sprite(key, r.width)
	if s.image == nil { // some browsers draw nothing for what they lack
		boxes{}.draw(dst, r, pen)
		return
	}
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(float64(s.corner.X), float64(s.corner.Y))
	op.GeoM.Scale(pen.Size/key.size, pen.Size/key.size)
	op.GeoM.Translate(math.Round(pen.X), pen.Y)
	op.ColorScale.ScaleWithColor(pen.Colour)
	if coloured {
		op.ColorScale = untinted(op.ColorScale)
	}
	dst.DrawImage(s.image, &op)
}

func (f browserFont) sprite(key word, width float64) (s sprite, coloured bool) {
	s, ok := plainWords.get(key)
	if ok {
		return s, false
	}
	s, ok = colouredWords.get(key)
	if ok {
		return s, true
	}
	picture := f.render(key, width)
	inked, coloured := inspect(picture)
	if inked {
		s = sprite{ebiten.NewImageFromImage(picture), picture.Rect.Min}
	}
	if coloured {
		colouredWords.put(key, s, s.cost())
	} else {
		plainWords.put(key, s, s.cost())
	}
	return s, coloured
}

// render returns a picture of a word in white, with the pen at its origin. The word is never wider than it was measured.
func (f browserFont) render(key word, width float64) *image.NRGBA {
	pixels := func(ems float64) int { return int(math.Ceil(ems * key.size)) }
	area := image.Rect(-pixels(overhang), -pixels(ascent), pixels(width+overhang), pixels(descent))
	canvas := scratch().Get("canvas")
	canvas.Set("width", area.Dx()) // this also clears it
	canvas.Set("height", area.Dy())
	c := f.context(key.size, key.rightToLeft)
	c.Call("fillText", key.text, -area.Min.X, -area.Min.Y, width*key.size)
	picture := image.NewNRGBA(area)
	js.CopyBytesToGo(picture.Pix, c.Call("getImageData", 0, 0, area.Dx(), area.Dy()).Get("data"))
	return picture
}

// inspect reports whether a picture has any ink, and whether any of that is not white.
func inspect(picture *image.NRGBA) (inked, coloured bool) {
	const faint, white = 16, 224
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		if p[3] > faint {
			inked = true
			coloured = coloured || min(p[0], p[1], p[2]) < white
		}
	}
	return inked, coloured
}
