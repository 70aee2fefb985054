// Package words makes text from the network safe to show.
package words

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// joiner is the invisible character that holds emoji together.
const joiner = '\u200d'

// Harmless reports whether a character can be shown without breaking a line, steering a terminal or turning text around.
// One that is newer than Go's tables is harmless, since Unicode has set aside the places where invisible ones may be added.
func Harmless(r rune) bool {
	const mongolianVowelSeparator = '\u180e'
	switch {
	case r == utf8.RuneError:
		return false
	case unicode.IsGraphic(r):
		return true
	case isTag(r), r == mongolianVowelSeparator, unicode.In(r, unicode.Join_Control, unicode.Prepended_Concatenation_Mark):
		return true // these format characters are part of a spelling
	}
	return !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Cs, unicode.Zl, unicode.Zp,
		unicode.Noncharacter_Code_Point, unicode.Other_Default_Ignorable_Code_Point)
}

// isTag reports whether a character is one of the invisible letters that spell the flag of a region, such as Wales.
func isTag(r rune) bool { return r >= 0xe0020 && r <= 0xe007f }

// flagOrTag matches the whole flag of a region, as its first group, or else one tag.
var flagOrTag = regexp.MustCompile(`(\x{1f3f4}[\x{e0030}-\x{e0039}\x{e0061}-\x{e007a}]{3,7}\x{e007f})|[\x{e0020}-\x{e007f}]`)

// OneLine returns the harmless characters of s, with one space for each run of blanks between them. It drops tags that
// are no part of a flag, which could only hide text.
func OneLine(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !Harmless(r):
			return -1
		}
		return r
	}, s)
	if strings.ContainsFunc(s, isTag) {
		s = flagOrTag.ReplaceAllString(s, "$1")
	}
	return strings.Join(strings.Fields(s), " ")
}

// Printable is [OneLine] without joiners at its ends, cut to limit bytes.
func Printable(s string, limit int) string {
	const loose = " \u200c\u200d"
	if s == "" {
		return s
	}
	s = strings.Trim(OneLine(s), loose)
	if len(s) > limit {
		s = strings.TrimRight(OneLine(s[:limit]), loose) // the cut may have split a character or a flag
	}
	return s
}
