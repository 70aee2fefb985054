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
	"  Ada \t Lovelace\n":                "Ada Lovelace",
	"\x1b[2JA\u202eda\x00\xff":           "[2JAda",
	strings.Repeat("名", 20):              strings.Repeat("名", 16),
	strings.Repeat("👩\u200d👩\u200d👧", 6): strings.Repeat("👩\u200d👩\u200d👧", 5),
	strings.Repeat("a", 16) + "\u200db":  strings.Repeat("a", 16),
	"\u3164\u200d\ufe0f":                 "",
}

func TestCleanNameKeepsWholeVisibleCharactersOnOneLine(t *testing.T) {
	for name, want := range cleanedNames {
		if got := netcode.CleanName(name); got != want {
			t.Errorf("%+q became %+q, want %+q", name, got, want)
		}
	}
}

// FuzzCleanName holds that cleaning twice changes nothing: the client, the server and each reader all do it.
func FuzzCleanName(f *testing.F) {
	for name := range cleanedNames {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		clean := netcode.CleanName(name)
		if !utf8.ValidString(clean) || strings.ContainsFunc(clean, unicode.IsControl) || len(clean) > 92 ||
			uniseg.GraphemeClusterCount(clean) > netcode.MaxNameLength || netcode.CleanName(clean) != clean {
			t.Errorf("%+q became %+q, then %+q", name, clean, netcode.CleanName(clean))
		}
	})
}
