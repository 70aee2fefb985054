package typeset

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// goFont is one of the Go fonts. They have neither kerning nor marks, so their text needs no shaping.
type goFont struct {
	outlines *sfnt.Font
	advances map[rune]float64
	ascii    [utf8.RuneSelf]float64
	glyphs   cache[glyphKey, sprite]
}

// phases is at how many places within a pixel a glyph may start.
const phases = 4

type glyphKey struct {
	r           rune
	size, phase int16
}

var (
	regularFont = sync.OnceValue(func() *goFont { return newGoFont(goregular.TTF) })
	boldFont    = sync.OnceValue(func() *goFont { return newGoFont(gobold.TTF) })
)

func builtIn(bold bool) *goFont {
	if bold {
		return boldFont()
	}
	return regularFont()
}

func newGoFont(ttf []byte) *goFont {
	outlines, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // the font is a constant
	}
	f := &goFont{outlines: outlines, advances: map[rune]float64{}, glyphs: newSprites[glyphKey]()}
	var buf sfnt.Buffer
	for r := rune(' '); r < 0x2700; r++ {
		glyph, _ := outlines.GlyphIndex(&buf, r)
		if glyph == 0 {
			continue
		}
		advance, _ := outlines.GlyphAdvance(&buf, glyph, fixed.I(1024), font.HintingNone)
		f.advances[r] = float64(advance) / float64(fixed.I(1024))
		if r < utf8.RuneSelf {
			f.ascii[r] = f.advances[r]
		}
	}
	return f
}

// measure returns the width of a text, if the font has all of it.
func (f *goFont) measure(text string) (width float64, whole bool) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			width += f.ascii[r]
			continue
		}
		advance, ok := f.advances[r]
		if !ok {
			return 0, false
		}
		width += advance
	}
	return width, true
}

// has reports whether a character is this font's to draw. Whatever leaves no mark is.
func (f *goFont) has(character string) bool {
	shown := visible(character)
	_, whole := f.measure(shown)
	return whole && !isEmoji(character) || strings.TrimSpace(shown) == ""
}

func (f *goFont) advance(r rune) float64 {
	if r < utf8.RuneSelf {
		return f.ascii[r]
	}
	advance, ok := f.advances[r]
	if !ok && unicode.IsSpace(r) {
		return f.ascii[' ']
	}
	return advance
}

func (f *goFont) width(text string, _ bool) (width float64) {
	for _, r := range text {
		width += f.advance(r)
	}
	return width
}

func (f *goFont) draw(dst *surface.Surface, r *run, pen Pen) {
	text := r.text
	if r.rightToLeft {
		text = mirrored(text)
	}
	var op ebiten.DrawImageOptions
	op.ColorScale.ScaleWithColor(pen.Colour)
	bounds := dst.Area
	if pen.Y < float64(bounds.Min.Y)-pen.Size || pen.Y > float64(bounds.Max.Y)+2*pen.Size {
		return
	}
	for _, letter := range text {
		x := math.Round(pen.X*phases) / phases
		advance := f.advance(letter)
		pen.X += advance * pen.Size
		if advance == 0 || letter == ' ' || x < float64(bounds.Min.X)-2*pen.Size || x > float64(bounds.Max.X)+pen.Size {
			continue
		}
		pixel := math.Floor(x)
		glyph := f.glyph(glyphKey{letter, int16(pen.Size), int16((x - pixel) * phases)})
		if glyph.image != nil {
			op.GeoM.Reset()
			op.GeoM.Translate(pixel+float64(glyph.corner.X), pen.Y+float64(glyph.corner.Y))
			dst.DrawImage(glyph.image, &op)
		}
	}
}

func (f *goFont) glyph(key glyphKey) sprite {
	glyph, ok := f.glyphs.get(key)
	if ok {
		return glyph
	}
	sized, _ := opentype.NewFace(f.outlines, &opentype.FaceOptions{Size: float64(key.size), DPI: 72}) // it never fails
	area, mask, _, _, found := sized.Glyph(fixed.Point26_6{X: fixed.I(int(key.phase)) / phases}, key.r)
	if found && !area.Empty() {
		glyph = sprite{ebiten.NewImageFromImage(mask), area.Min}
	}
	f.glyphs.put(key, glyph, glyph.cost())
	return glyph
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
