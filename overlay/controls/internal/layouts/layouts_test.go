package layouts

import (
	"testing"
	"unicode/utf8"
)

func TestKeysAreNamedByPressesAndElseByLanguage(t *testing.T) {
	for _, c := range []struct {
		language string
		typed    Layout
		want     string
	}{
		{"en-US", nil, "wasdz"},
		{"fr-FR", nil, "zqsdw"},
		{"fr-CA", nil, "wasdz"},
		{"de", nil, "wasdy"},
		{"en-US", Layout{"KeyQ": "a"}, "zqsdw"},
		{"fr-FR", Layout{"KeyD": "d"}, "zqsdw"},
		{"fr-FR", Layout{"KeyA": "a"}, "wasdz"},
		{"en-US", Layout{"KeyK": "л"}, "цфывя"},
		{"sv", Layout{"Semicolon": "ö", "Slash": "-"}, "wasdz"},
		{"el", Layout{"KeyW": "ς", "KeyA": "α"}, "ςαsdz"},
	} {
		layout := Guess(c.language, c.typed)
		got := ""
		for _, name := range "WASDZ" {
			got += layout[Code(string(name))]
		}
		if got != c.want {
			t.Errorf("in %s after %v, the keys at W, A, S, D and Z are %q, want %q", c.language, c.typed, got, c.want)
		}
	}
}

func TestEveryLayoutHasEveryKey(t *testing.T) {
	for _, layout := range known {
		if got := utf8.RuneCountInString(layout.rows); got != len(places) {
			t.Errorf("%s has %d keys, want %d", layout.rows, got, len(places))
		}
	}
}
