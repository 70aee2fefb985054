package netcode_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/netcode"
)

var cleanedNames = map[string]string{
	"  Ada \t Lovelace\n":                 "Ada Lovelace",
	"\x1b[2JA\u202eda\x00\xff":            "[2JAda",
	strings.Repeat("名", 20):               strings.Repeat("名", 16),
	strings.Repeat("👩\u200d👩\u200d👧", 11): strings.Repeat("👩\u200d👩\u200d👧", 10),
	strings.Repeat("a", 16) + "\u200db":   strings.Repeat("a", 16),
	"\u3164\u200d\ufe0f":                  "",

	"\u2800":                              "",
	"\u2800 \u115f\u1160\uffa0\u3000":     "",
	"\U0001d159\ufffc\U00013441":          "",
	"\u0301\u0301":                        "",
	" \u093e\u2800\u20dd\u034f":           "",
	"\u2800Ada\u2800\u3164":               "Ada",
	"Ada\u2800 \u3164Lovelace":            "Ada Lovelace",
	"Ada \ufe0f \u034f":                   "Ada",
	"\u0301\ufe0fAda":                     "Ada",
	strings.Repeat("\u2800", 200) + "Ada": "Ada",
}

var namesAsTyped = []string{
	"王小明", "محمد علي", "مُحَمَّد", "प्रिया शर्मा", "क्\u200dष", "민수", "Zoe\u0308", "Ａｄａ", "Ad\u0430", "⠁⠙⠁",
	"❤\ufe0f", "1\ufe0f\u20e3", "👍🏽", "🇩🇪", "🏳\ufe0f\u200d🌈", "( ͡° ͜ʖ ͡°)",
	strings.Repeat("कीं", 16),
}

func TestCleanNameLeavesNamesOfAnyScriptAsTyped(t *testing.T) {
	for _, name := range namesAsTyped {
		if got := netcode.CleanName(name); got != name {
			t.Errorf("%+q became %+q", name, got)
		}
	}
}

func TestCleanNameKeepsWholeVisibleCharactersOnOneLine(t *testing.T) {
	for name, want := range cleanedNames {
		if got := netcode.CleanName(name); got != want {
			t.Errorf("%+q became %+q, want %+q", name, got, want)
		}
	}
}

// FuzzCleanName holds that cleaning twice changes nothing: the client, the server and each reader all do it. It also
// holds that a name starts with something to see, and that blanks around it count for nothing.
func FuzzCleanName(f *testing.F) {
	for name := range cleanedNames {
		f.Add(name)
	}
	for _, name := range namesAsTyped {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		clean := netcode.CleanName(name)
		if !utf8.ValidString(clean) || strings.ContainsFunc(clean, unicode.IsControl) || len(clean) > 188 ||
			uniseg.GraphemeClusterCount(clean) > netcode.MaxNameLength || netcode.CleanName(clean) != clean {
			t.Errorf("%+q became %+q, then %+q", name, clean, netcode.CleanName(clean))
		}
		if first, _ := utf8.DecodeRuneInString(clean); unicode.In(first, unicode.M, unicode.Z, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) {
			t.Errorf("%+q became %+q, which starts with nothing to see", name, clean)
		}
		if padded := netcode.CleanName("\u2800" + clean + "\u3164\u2800"); padded != clean {
			t.Errorf("%+q between blanks became %+q", clean, padded)
		}
	})
}
