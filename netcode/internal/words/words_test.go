package words_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/hindsight/hindsight/netcode/internal/words"
)

const wales = "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"

var keptTexts = []string{wales, "👩\u200d🚀", "tired \U0001FAE9", "می\u200cخواهم", "\u0600١٢", "ᠬᠠᠷ\u180eᠠ", "\uf8ff"}

var cleanedTexts = map[string]string{
	"a\x1b[2J\u009b1m\x00\x7fb":                      "a[2J1mb",
	"a\r\n\u0085\u2028\u2029\tb":                     "a b",
	"a\u202e\u202d\u2066\u2069\u200f\u061cb":         "ab",
	"a\u200b\ufeff\u2065\ufffe\xffb":                 "ab",
	"a\U000E0068\U000E0069\U000E007Fb":               "ab",
	wales + "\U000E0068\U000E0069":                   wales,
	"\U0001F3F4" + strings.Repeat("\U000E0068", 100): "\U0001F3F4",
}

func TestTextOfAnyScriptIsKept(t *testing.T) {
	for _, text := range keptTexts {
		if got := words.Printable(text, 100); got != text {
			t.Errorf("got %+q, want %+q", got, text)
		}
	}
}

func TestWhatSteersOrHidesIsDropped(t *testing.T) {
	for text, want := range cleanedTexts {
		if got := words.OneLine(text); got != want {
			t.Errorf("%+q became %+q, want %+q", text, got, want)
		}
	}
}

func FuzzPrintableTextIsSafeAndStaysAsItIs(f *testing.F) {
	for _, text := range keptTexts {
		f.Add(text, uint8(10))
	}
	for text := range cleanedTexts {
		f.Add(text, uint8(2))
	}
	steers := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		clean := words.Printable(text, int(limit))
		if len(clean) > int(limit) || !utf8.ValidString(clean) || strings.ContainsFunc(clean, steers) {
			t.Errorf("%+q became %+q, want at most %d bytes of harmless text", text, clean, limit)
		}
		if again := words.Printable(clean, int(limit)); again != clean {
			t.Errorf("%+q became %+q, and then %+q", text, clean, again)
		}
	})
}
