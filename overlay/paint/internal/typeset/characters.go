package typeset

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	joiner       = '\u200d'
	asText       = '\ufe0e'
	asEmoji      = '\ufe0f'
	keycap       = '\u20e3'
	firstSkin    = '\U0001f3fb'
	lastSkin     = '\U0001f3ff'
	conjunctions = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d" // the viramas that fuse two consonants into one shape
)

// characters splits a text into graphemes: characters as a reader counts them.
func characters(text string) (chars []string) {
	for state := -1; text != ""; {
		var character string
		character, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		chars = append(chars, character)
	}
	return chars
}

// Cuts yields the length of each start of a text that may stand without the rest, up to the whole. No cut falls inside
// a grapheme or an Indian conjunct, nor after a Thai vowel that is written before its consonant.
func Cuts(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest, state := text, -1; rest != ""; {
			var character string
			character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			if rest != "" && holdsOn(character, firstRune(rest)) {
				continue
			}
			if !yield(len(text) - len(rest)) {
				return
			}
		}
	}
}

// holdsOn reports whether a character belongs with the one that follows it.
func holdsOn(character string, next rune) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(character, string(joiner)))
	switch {
	case last < utf8.RuneSelf:
		return false
	case last == leftToRightIsolate || last == rightToLeftIsolate:
		return true
	}
	return unicode.IsLetter(next) && (strings.ContainsRune(conjunctions, last) || unicode.Is(unicode.Logical_Order_Exception, last))
}

// isEmoji reports whether a character is meant to be a picture in colour.
func isEmoji(character string) bool {
	first := firstRune(character)
	isSkin := func(r rune) bool { return r >= firstSkin && r <= lastSkin }
	switch {
	case len(character) == 1 || strings.ContainsRune(character, asText):
		return false
	case first >= 0x1f000 && first < 0x1fb00:
		return true
	case first >= 0x2300 && first < 0x2c00 && uniseg.StringWidth(character) == 2: // a symbol is wide if it is an emoji by default
		return true
	}
	return strings.ContainsRune(character, asEmoji) || strings.ContainsRune(character, keycap) || strings.ContainsFunc(character, isSkin)
}

// invisible reports whether a code point leaves no mark of its own, so that a font need not have it.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// visible returns a text without its invisible code points.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, text)
}
