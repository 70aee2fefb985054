//go:build !js

package typeset

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// hebrew turns capitals into Hebrew letters and # into an Arabic digit, so that a case can be read in any editor.
func hebrew(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'A' && r <= 'Z':
			return r - 'A' + '\u05d0'
		case r == '#':
			return '\u0661'
		}
		return r
	}, text)
}

// fromTheLeft returns the characters of a line in the order of their places. plain has one byte for each.
func fromTheLeft(line, plain string) string {
	places := Places(line, false)
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return int(math.Copysign(1, places[a].Start+places[a].End-places[b].Start-places[b].End))
	})
	var shown []byte
	for _, i := range order {
		shown = append(shown, plain[i])
	}
	return string(shown)
}

func TestAMessageIsOrderedByItsOwnDirection(t *testing.T) {
	for text, want := range map[string]string{
		"ada":              "ada",
		"AB CD!":           "!DC BA",
		"AB ada CD":        "DC ada BA",
		"ada AB C wins":    "ada C BA wins",
		"AB 12":            "12 BA",
		"ada AB 12 CD bob": "ada DC 12 BA bob",
		"ada AB 1.5% wins": "ada 1.5% BA wins",
		"ada AB 12, bob":   "ada 12 BA, bob",
		"ada # AB":         "ada BA #",
		"ada (AB) bob":     "ada (BA) bob",
		"AB (ada) 3":       "3 )ada( BA",
	} {
		if got := fromTheLeft(Isolate(hebrew(text)), text); got != want {
			t.Errorf("%q stands as %q, want %q", text, got, want)
		}
	}
}

func TestANameCannotReorderItsSentence(t *testing.T) {
	for name, shown := range map[string]string{"AB": "BA", "AB 1": "1 BA", "A(": "(A", "x A": "x A", "#": "#"} {
		for _, sentence := range []string{"@ killed @", "@, @: 3 - 1", "1. @ (2)", "@ > @ 12 m"} {
			for _, escape := range []string{"", "\u2069\u202e", "\u2067"} {
				line := strings.ReplaceAll(sentence, "@", Isolate(escape+hebrew(name)))
				got := fromTheLeft(line, strings.ReplaceAll(sentence, "@", name))
				if want := strings.ReplaceAll(sentence, "@", shown); got != want {
					t.Errorf("%+q stands as %q, want %q", line, got, want)
				}
			}
		}
	}
}

func TestASentenceKeepsItsOrderAroundNamesThatAreNotIsolated(t *testing.T) {
	for text, want := range map[string]string{
		"AB hit CD EF, 12 m away": "BA hit FE DC, 12 m away",
		"AB: 3 kills":             "BA: 3 kills",
		"by AB, CD (2)":           "by BA, DC (2)",
		"AB, CD 12!":              "!12 DC ,BA", // this is no sentence of ours
	} {
		if got := fromTheLeft(hebrew(text), text); got != want {
			t.Errorf("%q stands as %q, want %q", text, got, want)
		}
	}
}

func TestBracketsFaceTheOtherWayInTextThatReadsFromTheRight(t *testing.T) {
	if got, want := mirrored(") [!"), "!] ("; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzEveryCharacterHasAPlaceWithinTheLine(f *testing.F) {
	for _, seed := range []string{"", "a\n\u2029\xff", hebrew("a AB 1#"), "\u0628\u064e\u200d\u0644\u0627", "1\ufe0f\u20e3\u2067\u0301\u0915\u094d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		awaitFonts(text)
		count := 0
		for part := range parts(text) {
			count += len(characters(part))
		}
		places, width := Places(text, false), Width(text, false)
		outside := func(p Place) bool { return !(min(p.Start, p.End) >= -1e-9 && max(p.Start, p.End) <= width+1e-9) }
		if len(places) != count || slices.ContainsFunc(places, outside) {
			t.Errorf("%+q has the places %v, want %d of them within %v", text, places, count, width)
		}
	})
}
