package typeset

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// goFont is one of the Go fonts. They have neither kerning nor marks, so their text needs no shaping.
type goFont struct {
	outlines *sfnt.Font
	advances map[rune]float64
	ascii    [utf8.RuneSelf]float64

	glyphs cache[glyphKey, goGlyph]
	uses   cache[stripKey, *int]   // how often each run has been drawn glyph by glyph
	strips cache[stripKey, sprite] // whole runs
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
	f := &goFont{outlines: outlines, advances: map[rune]float64{}}
	f.glyphs = cache[glyphKey, goGlyph]{limit: spritePixels, discard: goGlyph.discard}
	f.uses = cache[stripKey, *int]{limit: 64 << 10} // bytes of text
	f.strips = newSprites[stripKey]()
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
