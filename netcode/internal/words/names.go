package words

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// CutName returns a name that is printable, on one line, and at most length characters long as a reader counts them.
// It leaves bytes for a suffix that tells two equal names apart. A name that would look blank comes back empty.
func CutName(name string, length int) string {
	const suffixBytes = 4
	rest := trimBlanks(name, 4*protocol.MaxName)
	var out strings.Builder
	for ; length > 0 && rest != ""; length-- {
		var character string
		character, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
		if out.Len()+len(character) > protocol.MaxName-suffixBytes {
			break
		}
		out.WriteString(character)
	}
	return Printable(out.String(), protocol.MaxName) // the cut may have left a space or a joiner at the end
}

// trimBlanks is Printable, with blanks of every kind treated as spaces. What it returns is empty, or starts with a
// character that can be seen by itself.
func trimBlanks(name string, limit int) string {
	started, afterSpace := false, false
	return Printable(strings.Map(func(r rune) rune {
		switch {
		case blank(r):
			afterSpace = true
			return ' '
		case invisible(r) && (afterSpace || !started), unicode.IsMark(r) && !started:
			return -1 // it has nothing to act on
		}
		started, afterSpace = true, false
		return r
	}, Printable(name, len(name))), limit)
}

// blank reports whether a character takes room and leaves no mark. Unicode has no property for that.
func blank(r rune) bool {
	switch r {
	case '\u115f', '\u1160', '\u3164', '\uffa0', // Hangul fillers
		'\u2800',                   // the Braille pattern without dots
		'\u303f',                   // the ideographic half fill space
		'\ufffc',                   // the place of an embedded object
		'\U00013441', '\U00013442', // blanks among hieroglyphs
		'\U0001d159': // the musical null notehead
		return true
	}
	return unicode.IsSpace(r)
}

// invisible reports whether a character leaves no mark of its own, though it may change its neighbours.
func invisible(r rune) bool {
	const khitanFiller = '\U00016fe4'
	return r == joiner || r == khitanFiller || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
