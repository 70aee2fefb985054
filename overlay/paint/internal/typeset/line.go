// Package typeset measures and draws one line of text, in any script.
//
// The two Go fonts are built in, so Latin, Greek and Cyrillic look and measure the same everywhere. Each word that they
// lack is handed whole to the system, which shapes it: to its fonts on a desktop, and to the browser in a page. The order of
// the words is decided here. Widths are in ems. Every function is safe for concurrent use.
package typeset

import (
	"image/color"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// Pen is where and how a line is drawn, in pixels.
type Pen struct {
	X, Y   float64 // the left end of the baseline
	Size   float64 // of an em: a whole number
	Colour color.Color
}

// The ink of a run is cut off this far from its box, so that a pile of accents cannot cover other lines.
const ascent, descent, overhang = 1.4, 0.7, 0.5

// face is a font of one weight. Its text is in reading order, and all of one direction.
type face interface {
	width(text string, rightToLeft bool) float64
	draw(dst *surface.Surface, r *run, pen Pen)
}

// run is a stretch of a line that has one face and one direction.
type run struct {
	text        string
	face        face
	rightToLeft bool
	left, width float64
	first, end  int // among the characters of the line, in reading order
}

// line is a text that has been laid out. It never changes.
type line struct {
	runs  []run // from left to right
	width float64
}

type lineKey struct {
	text string
	bold bool
}

var (
	// mu guards every cache and every face. Measuring text that the Go fonts have does without it.
	mu sync.Mutex
	// lines is bounded in bytes, roughly.
	lines = cache[lineKey, *line]{limit: 1 << 20}
)

// Width returns the width of a line.
func Width(text string, bold bool) float64 {
	width, whole := builtIn(bold).measure(text)
	if whole {
		return width
	}
	mu.Lock()
	defer mu.Unlock()
	return lineOf(text, bold).width
}

// Draw draws a line.
func Draw(dst *surface.Surface, text string, bold bool, pen Pen) {
	font := builtIn(bold)
	_, whole := font.measure(text)
	mu.Lock()
	defer mu.Unlock()
	if whole {
		font.draw(dst, &run{text: text}, pen)
		return
	}
	l := lineOf(text, bold)
	left := pen.X
	for i := range l.runs {
		r := &l.runs[i]
		pen.X = left + r.left*pen.Size
		// A run that is out of sight is not rendered. Marks may reach a little beyond its ends.
		if pen.X-pen.Size < float64(dst.Area.Max.X) && pen.X+(r.width+1)*pen.Size > float64(dst.Area.Min.X) {
			r.face.draw(dst, r, pen)
		}
	}
}

// Place is where a character lies in its line. Start is to the right of End in text that reads from the right.
type Place struct{ Start, End float64 }

// Places returns the place of each of a line's characters in reading order, leaving out the marks of [Isolate].
func Places(text string, bold bool) []Place {
	mu.Lock()
	defer mu.Unlock()
	var places []Place
	for _, r := range lineOf(text, bold).runs {
		places = append(places, make([]Place, max(r.end-len(places), 0))...)
		r.place(places[r.first:r.end])
	}
	return places
}

// place finds where each character of the run lies, by measuring the run up to that character.
func (r *run) place(places []Place) {
	end, before := 0, 0.0
	for i, character := range characters(r.text) {
		end += len(character)
		after := r.width
		if end < len(r.text) {
			start := r.text[:end]
			if r.rightToLeft {
				start += string(joiner) // an Arabic letter keeps the form that it has inside the word
			}
			after = min(max(r.face.width(start, r.rightToLeft), before), r.width)
		}
		if r.rightToLeft {
			places[i] = Place{r.left + r.width - before, r.left + r.width - after}
		} else {
			places[i] = Place{r.left + before, r.left + after}
		}
		before = after
	}
}

func lineOf(text string, bold bool) *line {
	const runBytes = 96
	l, ok := lines.get(lineKey{text, bold})
	if !ok {
		text = strings.Clone(text) // a part must not keep a far longer text in memory
		l = layOut(text, bold)
		lines.put(lineKey{text, bold}, l, 2*len(text)+runBytes*(len(l.runs)+1))
	}
	return l
}

func layOut(text string, bold bool) *line {
	l := &line{}
	count := 0
	for part, flow := range parts(text) {
		chars := characters(part)
		for _, s := range stretches(chars, flow) {
			runs := runsOf(chars[s.first:s.end], bold)
			if s.rightToLeft() {
				slices.Reverse(runs)
			}
			for _, r := range runs {
				r.first += count + s.first
				r.end += count + s.first
				r.rightToLeft = s.rightToLeft()
				r.left = l.width
				r.width = r.face.width(r.text, r.rightToLeft)
				l.width += r.width
				l.runs = append(l.runs, r)
			}
		}
		count += len(chars)
	}
	return l
}

// runsOf divides characters of one direction by face.
func runsOf(chars []string, bold bool) (runs []run) {
	faces := make([]face, 0, len(chars))
	for len(faces) < len(chars) {
		faces = appendFaces(faces, chars[len(faces):], bold)
	}
	for first := 0; first < len(chars); {
		end := first + 1
		for end < len(chars) && end-first < maxRun && faces[end] == faces[first] && !isEmoji(chars[end]) && !isEmoji(chars[first]) {
			end++
		}
		runs = append(runs, run{text: strings.Join(chars[first:end], ""), face: faces[first], first: first, end: end})
		first = end
	}
	return runs
}

// maxRun is the most characters that are shaped together. It is more than a word has in any script whose letters join.
const maxRun = 32

// appendFaces appends the face of the first character, or those of the first word that the system must shape. A word keeps
// to one font if it can, since letters do not join from one font to another.
func appendFaces(faces []face, chars []string, bold bool) []face {
	own := builtIn(bold)
	if own.has(chars[0]) {
		return append(faces, own)
	}
	emoji := isEmoji(chars[0])
	length := 1
	for !emoji && length < min(len(chars), maxRun) && !own.has(chars[length]) && !isEmoji(chars[length]) {
		length++
	}
	word := chars[:length]
	shared := systemFace(strings.Join(word, ""), emoji, bold)
	for _, character := range word {
		f := shared
		if f == nil {
			f = systemFace(character, emoji, bold)
		}
		if f == nil {
			f = spareFace(character)
		}
		faces = append(faces, f)
	}
	return faces
}

// firstRune returns the code point that a character starts with.
func firstRune(character string) rune {
	r, _ := utf8.DecodeRuneInString(character)
	return r
}
