package typeset

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// Unicode's marks around a text that has a direction of its own.
const (
	leftToRightIsolate = '\u2066'
	rightToLeftIsolate = '\u2067'
	endOfIsolate       = '\u2069'

	isolateMarks = string(leftToRightIsolate) + string(rightToLeftIsolate) + string(endOfIsolate)
)

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// turns reports whether a code point can change the order of its neighbours.
func turns(r rune) bool {
	const firstHebrew = 0x590 // most text is spared the look-up
	if r < firstHebrew {
		return false
	}
	class := classOf(r)
	return class == classes.R || class == classes.AL || class == classes.AN || unicode.Is(unicode.Bidi_Control, r)
}

// RightToLeft reports whether a text reads from the right, which its first letter decides.
func RightToLeft(text string) bool {
	for _, r := range text {
		switch classOf(r) {
		case classes.L:
			return false
		case classes.R, classes.AL:
			return true
		}
	}
	return false
}

// Isolate returns a text between marks that give it its own direction, if it needs them. It drops any that the text had.
func Isolate(text string) string {
	if !strings.ContainsFunc(text, turns) {
		return text
	}
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
	if RightToLeft(text) {
		return string(rightToLeftIsolate) + text + string(endOfIsolate)
	}
	return string(leftToRightIsolate) + text + string(endOfIsolate)
}

// OpenIsolate returns the mark of the isolate that a text ends inside, or "". What follows on another line must start with it.
func OpenIsolate(text string) string {
	const size = len(string(endOfIsolate))
	if !strings.Contains(text, isolateMarks[:size-1]) { // the marks differ only in their last byte
		return ""
	}
	at := strings.LastIndexAny(text, isolateMarks)
	if at < 0 || firstRune(text[at:]) == endOfIsolate {
		return ""
	}
	return text[at : at+size]
}

// flow is how the order of a part of a line is decided.
type flow uint8

const (
	fromLeft  flow = iota // by Unicode's bidirectional algorithm, from the left
	fromRight             // likewise, from the right
	sentence              // see sentenceLevels
)

// parts yields the texts between a line's isolate marks. They stand from left to right whatever is in them, and that is why a
// name cannot reorder its sentence. A line without marks whose letters all read from the right is a text of its own.
func parts(text string) iter.Seq2[string, flow] {
	return func(yield func(string, flow) bool) {
		leftToRight := func(r rune) bool { return classOf(r) == classes.L }
		next := sentence
		if RightToLeft(text) && !strings.ContainsFunc(text, leftToRight) && !strings.ContainsAny(text, isolateMarks) {
			next = fromRight
		}
		for {
			at := strings.IndexAny(text, isolateMarks)
			if at < 0 {
				yield(text, next)
				return
			}
			if !yield(text[:at], next) {
				return
			}
			mark, size := utf8.DecodeRuneInString(text[at:])
			text = text[at+size:]
			switch mark {
			case leftToRightIsolate:
				next = fromLeft
			case rightToLeftIsolate:
				next = fromRight
			default:
				next = sentence
			}
		}
	}
}

// stretch is characters of one level of Unicode's bidirectional algorithm: 0 for a text that reads from the left, 1 for
// what reads from the right, and 2 for what reads from the left within that.
type stretch struct {
	first, end int
	level      int
}

func (s stretch) rightToLeft() bool { return s.level == 1 }

// stretches divides characters by direction, and returns the stretches from left to right.
func stretches(chars []string, f flow) (all []stretch) {
	for i, level := range levels(chars, f) {
		if i == 0 || all[len(all)-1].level != level {
			all = append(all, stretch{first: i, level: level})
		}
		all[len(all)-1].end = i + 1
	}
	for first := 0; first < len(all); first++ {
		end := first
		for end < len(all) && all[end].level > 0 {
			end++
		}
		slices.Reverse(all[first:end])
		first = end
	}
	return all
}

// levels returns the level of each character. A character goes by its first code point, and so is never divided.
func levels(chars []string, f flow) []int {
	firsts := make([]rune, len(chars))
	for i, character := range chars {
		firsts[i] = firstRune(character)
		if invisible(firsts[i]) || classOf(firsts[i]) == classes.B {
			firsts[i] = ' ' // no control has a say in the order
		}
	}
	if f == sentence {
		return sentenceLevels(firsts)
	}
	direction := bidi.LeftToRight
	if f == fromRight {
		direction = bidi.RightToLeft
	}
	found := make([]int, len(chars))
	var paragraph bidi.Paragraph
	runs := paragraph.Segment(firsts, direction)
	for n := range runs.NumRuns() {
		r := runs.Run(n)
		// The library makes one run of levels 0 and 2. In a text that reads from the left, only numbers have level 2: Arabic
		// ones, and those that come after what reads from the right.
		afterNumber := r.Start
		if n > 0 {
			afterNumber += numberLength(firsts[r.Start:r.End])
		}
		for i := r.Start; i < r.End; i++ {
			switch {
			case !r.IsLeftToRight():
				found[i] = 1
			case f == fromRight || i < afterNumber || classOf(firsts[i]) == classes.AN:
				found[i] = 2
			}
		}
	}
	return found
}

// sentenceLevels is for a sentence that may have names in it which nobody has isolated, such as one from the server. Only
// letters read from the right there, with any single space or sign between two of them. Unicode's algorithm would also turn
// the numbers that follow a name, and swap two names around a comma.
func sentenceLevels(text []rune) []int {
	turned := func(i int) bool {
		return i >= 0 && i < len(text) && (classOf(text[i]) == classes.R || classOf(text[i]) == classes.AL)
	}
	found := make([]int, len(text))
	for i, r := range text {
		if turned(i) || turned(i-1) && turned(i+1) && classOf(r) != classes.L {
			found[i] = 1
		}
	}
	return found
}

// numberLength returns the length of the number that a text starts with, such as 1.5 or 20%.
func numberLength(text []rune) (length int) {
	for i, r := range text {
		switch classOf(r) {
		case classes.EN, classes.AN:
			length = i + 1
		case classes.ET: // a sign of a unit
			if length == i && i > 0 {
				length++
			}
		case classes.CS, classes.ES: // a separator, which counts if a digit follows
		default:
			return length
		}
	}
	return length
}
