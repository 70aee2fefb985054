package paint

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
	"github.com/hindsight/hindsight/overlay/paint/internal/typeset"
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

// Text draws one line, vertically centred on its anchor, and returns its width. The line may be in any script. It runs from
// left to right unless all its letters read from the right: pass what a player has written through [Isolate].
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
		s = s[:style.fit(s, "…", area.W)] + "…"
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
	isolate := "" // an isolated text keeps its direction on the next line
	for text != "" {
		end := s.lineEnd(text, width)
		line := isolate + strings.TrimRight(text[:end], " ")
		lines = append(lines, line)
		isolate = typeset.OpenIsolate(line)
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
			return max(s.fit(word, "", width), firstCharacter(word))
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

// fit returns how many bytes of a text fit a width with a suffix after them. It never divides a character.
func (s Style) fit(text, suffix string, width float64) int {
	tooWide := func(end int) bool { return s.Width(text[:end]+suffix) > width }
	cuts := []int{0}
	for end := range typeset.Cuts(text) {
		cuts = append(cuts, end)
		if len(cuts)%64 == 0 && tooWide(end) { // the rest may be far longer than a line
			break
		}
	}
	tooMany := sort.Search(len(cuts), func(n int) bool { return tooWide(cuts[n]) })
	return cuts[max(tooMany-1, 0)]
}

// firstCharacter returns the length of the least that a line can start with.
func firstCharacter(text string) int {
	for end := range typeset.Cuts(text) {
		return end
	}
	return 0
}

// Tail returns as much of the end of a text as fits a width, after an ellipsis if that is not all of it.
func (s Style) Tail(text string, width float64) string {
	if s.Width(text) <= width {
		return text
	}
	from := func(start int) string { return typeset.OpenIsolate(text[:start]) + "…" + text[start:] }
	cuts := slices.Collect(typeset.Cuts(text))
	first := sort.Search(len(cuts), func(n int) bool { return s.Width(from(cuts[n])) <= width })
	if first == len(cuts) {
		return "…"
	}
	return from(cuts[first])
}

// Width returns the width of one line. It is safe for concurrent use.
func (s Style) Width(text string) float64 { return typeset.Width(text, s.Bold) * s.Size }

// Within returns the style, made smaller by whole steps if a word would otherwise be wider than so much. It stays legible.
func (s Style) Within(word string, width float64) Style {
	const smallest = 8
	for s.Size-1 >= smallest && s.Width(word) > width {
		s.Size--
	}
	return s
}

// Isolate marks a player's name or message as a text of its own, to be put into a line. Arabic or Hebrew in it then reads
// from the right, and cannot change the order of the words and numbers around it. Any other text is returned as it is.
// The marks are Unicode's invisible isolates, so the result is for drawing, and not for comparing or storing.
func Isolate(text string) string { return typeset.Isolate(text) }

// RightToLeft reports whether an isolated text reads from the right, which its first letter decides.
func RightToLeft(text string) bool { return typeset.RightToLeft(text) }

// Place is where a character starts and ends, from the left of its line. In Arabic or Hebrew, Start is the greater.
type Place struct{ Start, End float64 }

// Places returns where each grapheme of a text is drawn once the text is isolated, in reading order. An editor needs that.
func (s Style) Places(text string) []Place {
	var places []Place
	for _, p := range typeset.Places(Isolate(text), s.Bold) {
		places = append(places, Place{p.Start * s.Size, p.End * s.Size})
	}
	return places
}

// FontsLoading reports whether fonts of the system are being read in the background. Until they are, the text that needs them
// is measured and drawn as boxes. A window need not ask, since its next frame mends that, but a picture that is kept should wait.
func FontsLoading() bool { return typeset.Loading() }

func (l *Label) draw(dst *surface.Surface, scale float64) {
	const baseline = 0.86 // of the box: this centres capitals and digits
	const largest = 1000  // pixels
	// Glyphs are rendered in whole sizes, so that there are few of them to keep.
	size := min(max(math.Floor(l.Style.Size*scale+0.01), 1), largest)
	shrink := size / (l.Style.Size * scale)
	x := math.Round((l.Box.X + l.Box.W*(1-shrink)*l.Style.Align.share()) * scale)
	y := math.Round((l.Box.Y+l.Box.H/2)*scale + (baseline-0.5)*size)
	if drawable(x, y) {
		typeset.Draw(dst, l.Text, l.Style.Bold, typeset.Pen{X: x, Y: y, Size: size, Colour: &l.Style.Colour})
	}
}
