package paint

import (
	"bytes"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/bidi"
)

// Align says which part of a text lies at its anchor.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Middle
	Right
)

// share returns how much of a text's width lies to the left of its anchor.
func (a Align) share() float64 { return float64(a) / 2 }

// Style is how a text looks.
type Style struct {
	Size   float64
	Colour Colour
	Bold   bool
	Align  Align
}

// Plain returns a regular style, aligned left.
func Plain(size float64, colour Colour) Style { return Style{Size: size, Colour: colour} }

// Strong returns a bold style, aligned left.
func Strong(size float64, colour Colour) Style { return Style{Size: size, Colour: colour, Bold: true} }

// Aligned returns the style with another alignment.
func (s Style) Aligned(a Align) Style {
	s.Align = a
	return s
}

// Label is a line of text on a canvas.
type Label struct {
	Text  string
	Box   Rect
	Style Style
}

// Text draws one line, vertically centred on its anchor, and returns its width.
func (c *Canvas) Text(s string, anchor Point, style Style) float64 {
	w := style.Width(s)
	if s != "" && style.Colour&0xff != 0 && drawable(anchor.X, anchor.Y) {
		box := Rect{anchor.X - w*style.Align.share(), anchor.Y - style.Size/2, w, style.Size}
		c.labels = append(c.labels, Label{s, box, style})
	}
	return w
}

// TextIn draws one line in an area, cut short with an ellipsis if it is too long, and returns its width.
func (c *Canvas) TextIn(s string, area Rect, style Style) float64 {
	if style.Width(s) > area.W+0.01 {
		letters := []rune(s)
		tooMany := sort.Search(len(letters), func(n int) bool { return style.Width(string(letters[:n])+"…") > area.W })
		s = string(letters[:max(tooMany-1, 0)]) + "…"
	}
	return c.Text(s, area.At(style.Align.share(), 0.5), style)
}

// Paragraph draws wrapped text, and cuts the room that it takes off the top of an area.
func (c *Canvas) Paragraph(s string, area *Rect, style Style) {
	for _, line := range style.Wrap(s, area.W) {
		c.TextIn(line, area.CutTop(style.LineHeight()), style)
	}
}

// Labels returns the text on the canvas, for tests.
func (c *Canvas) Labels() []Label { return c.labels }

// LineHeight returns the distance between the lines of a paragraph.
func (s Style) LineHeight() float64 { return math.Round(1.35 * s.Size) }

// Wrap breaks text into lines of at most a width: between words, or within one that is too long by itself.
func (s Style) Wrap(text string, width float64) (lines []string) {
	for text != "" {
		end := s.lineEnd(text, width)
		lines = append(lines, strings.TrimRight(text[:end], " "))
		text = text[end:]
	}
	return lines
}

// lineEnd returns how many bytes of a text go on its first line.
func (s Style) lineEnd(text string, width float64) (end int) {
	used := 0.0
	for end < len(text) {
		word := firstWord(text[end:])
		used += s.Width(word)
		if used > width && end == 0 {
			return s.fit(word, width)
		}
		if used > width {
			break
		}
		used += s.Width(" ")
		end = min(end+len(word)+1, len(text))
	}
	return end
}

// units stay on the line of the number before them.
var units = []string{"mm", "cm", "m", "m/s", "ms", "s", "kB", "MB", "kbit/s", "Mbit/s"}

// firstWord returns a text up to the first space at which a line may end.
func firstWord(text string) string {
	word, rest, _ := strings.Cut(text, " ")
	next, _, _ := strings.Cut(rest, " ")
	last, _ := utf8.DecodeLastRuneInString(word)
	if unicode.IsDigit(last) && slices.Contains(units, strings.TrimRight(next, ".,;:)")) {
		return text[:len(word)+1+len(next)]
	}
	return word
}

// fit returns how many bytes of a word fit a width, which is at least one character.
func (s Style) fit(word string, width float64) int {
	for i, r := range word {
		width -= s.Width(string(r))
		if width < 0 && i > 0 {
			return i
		}
	}
	return len(word)
}

// Width returns the width of one line.
func (s Style) Width(text string) (w float64) {
	t := typefaceOf(s.Bold)
	for _, r := range visual(text) {
		advance, _ := t.advance(r)
		w += advance
	}
	return w * s.Size
}

// visual returns text in the order in which it is drawn, with Arabic letters joined.
func visual(text string) string {
	if !strings.ContainsFunc(text, rightToLeft) {
		return text
	}
	var paragraph bidi.Paragraph
	_, _ = paragraph.SetString(text) // Order reports any fault
	order, err := paragraph.Order()
	if err != nil || order.NumRuns() == 0 {
		return text
	}
	runs := make([]string, order.NumRuns())
	for i := range runs {
		run := order.Run(i)
		runs[i] = run.String()
		if run.Direction() == bidi.RightToLeft {
			runs[i] = bitmapfont.PresentationForms(runs[i], bitmapfont.DirectionRightToLeft, language.Und)
		}
	}
	if first := order.Run(0); first.Direction() == bidi.RightToLeft {
		slices.Reverse(runs)
	}
	return strings.Join(runs, "")
}

func rightToLeft(r rune) bool {
	const firstHebrew = 0x590 // most text is spared the look-up
	return r >= firstHebrew && unicode.In(r, unicode.Arabic, unicode.Hebrew)
}

// typeface is a Go font. What it lacks, such as Chinese, comes from a bitmap font.
type typeface struct {
	source   *text.GoTextFaceSource
	advances map[rune]float64 // in ems
	ascii    [utf8.RuneSelf]float64
}

const bitmapSize = 12

var (
	regular = sync.OnceValue(func() *typeface { return newTypeface(goregular.TTF) })
	bold    = sync.OnceValue(func() *typeface { return newTypeface(gobold.TTF) })
	bitmap  = sync.OnceValue(func() text.Face { return text.NewGoXFace(bitmapfont.FaceEA) })
)

func typefaceOf(isBold bool) *typeface {
	if isBold {
		return bold()
	}
	return regular()
}

func newTypeface(ttf []byte) *typeface {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
	if err != nil {
		panic(err) // the font is a constant
	}
	f, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err)
	}
	// The Go fonts have no kerning, so a table of advances measures text without shaping it.
	t := &typeface{source: source, advances: map[rune]float64{}}
	var buf sfnt.Buffer
	for r := rune(' '); r < 0x2700; r++ {
		if glyph, _ := f.GlyphIndex(&buf, r); glyph != 0 {
			advance, _ := f.GlyphAdvance(&buf, glyph, fixed.I(1024), font.HintingNone)
			t.advances[r] = float64(advance) / float64(fixed.I(1024))
			if r < utf8.RuneSelf {
				t.ascii[r] = t.advances[r]
			}
		}
	}
	return t
}

// advance returns a character's width in ems, and whether the typeface has it.
func (t *typeface) advance(r rune) (float64, bool) {
	if r < utf8.RuneSelf {
		return t.ascii[r], true
	}
	if advance, ok := t.advances[r]; ok {
		return advance, true
	}
	advance, _ := bitmapfont.FaceEA.GlyphAdvance(r)
	return float64(advance.Round()) / bitmapSize, false
}

// runs splits text where it changes between characters that the typeface has and those that it lacks.
func (t *typeface) runs(s string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		start, has := 0, true
		for i, r := range s {
			if _, ok := t.advance(r); ok != has {
				if i > start && !yield(s[start:i], has) {
					return
				}
				start, has = i, ok
			}
		}
		yield(s[start:], has)
	}
}

func (l *Label) draw(dst *ebiten.Image, scale float64) {
	const baseline = 0.86 // of the box: this centres capitals and digits
	// The shaper spaces letters for the next whole size up, so a fractional one would come out wider than measured.
	size := max(math.Floor(l.Style.Size*scale+0.01), 1)
	shrink := size / (l.Style.Size * scale)
	x := math.Round((l.Box.X + l.Box.W*(1-shrink)*l.Style.Align.share()) * scale)
	y := math.Round((l.Box.Y+l.Box.H/2)*scale + (baseline-0.5)*size)
	t := typefaceOf(l.Style.Bold)
	for run, has := range t.runs(visual(l.Text)) {
		var op text.DrawOptions
		var face text.Face = &text.GoTextFace{Source: t.source, Size: size}
		if !has {
			face = bitmap()
		}
		op.GeoM.Translate(0, -face.Metrics().HAscent)
		if !has {
			op.GeoM.Scale(size/bitmapSize, size/bitmapSize)
			op.Filter = ebiten.FilterLinear
		}
		op.GeoM.Translate(x, y)
		op.ColorScale.ScaleWithColor(l.Style.Colour)
		text.Draw(dst, run, face, &op)
		x += l.Style.Width(run) * scale * shrink
	}
}
