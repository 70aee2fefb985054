package netcode

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// MaxNameLength is the most characters, as a reader counts them, in the name of a player or a room.
const MaxNameLength = 16

// CleanName returns name as a server would accept it: printable, on one line, and cut to length between characters.
func CleanName(name string) string { return cutName(name, MaxNameLength) }

// cutName leaves room for a suffix that tells two equal names apart.
func cutName(name string, length int) string {
	const suffixBytes = 4
	rest := words.Printable(name, 4*protocol.MaxName)
	var out strings.Builder
	for ; length > 0 && rest != ""; length-- {
		var character string
		character, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
		if out.Len()+len(character) > protocol.MaxName-suffixBytes {
			break
		}
		out.WriteString(character)
	}
	if visible(out.String()) == "" {
		return ""
	}
	return words.Printable(out.String(), protocol.MaxName) // the cut may have left a space or a words.Joiner at the end
}

// sameName reports whether two names differ only in case, or in characters that leave no mark.
func sameName(a, b string) bool { return strings.EqualFold(visible(a), visible(b)) }

func visible(s string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == words.Joiner || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, s)
}
