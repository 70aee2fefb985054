package paint

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestANumberStaysOnTheLineOfItsUnit(t *testing.T) {
	style := Plain(13, Bright)
	got := style.Wrap("It went 1.3 m, wide", style.Width("It went 1.3 "))
	if want := []string{"It went", "1.3 m, wide"}; len(got) < 2 || got[0] != want[0] || !strings.HasPrefix(got[1], "1.3 m,") {
		t.Errorf("got the lines %q, want %q", got, want)
	}
}

const (
	family = "\U0001F468\u200d\U0001F469\u200d\U0001F467"
	flag   = "\U0001F1EE\U0001F1F3"
	kshi   = "\u0915\u094d\u0937\u093f" // two graphemes that Hindi writes as one shape
	mai    = "\u0e44\u0e21\u0e48"       // a Thai vowel, and the consonant that it is spoken after
)

// settle waits for the fonts of a text, so that its width stays the same.
func settle(text string) {
	for range 3 { // the list of fonts, then the word's font, then perhaps the next best
		Plain(13, Bright).Width(text)
		for FontsLoading() {
			time.Sleep(time.Millisecond)
		}
	}
}

func TestTextIsCutAndWrappedOnlyBetweenCharactersAndFits(t *testing.T) {
	style := Plain(13, Bright)
	for _, unit := range []string{"m", "e\u0301", family, flag, kshi, mai, "\u0628\u064e"} {
		text := strings.Repeat(unit, 70)
		settle(text)
		for width := 40.0; width < 120; width += 7 {
			var c Canvas
			c.Reset(200, 20, 1)
			c.TextIn(text, Rect{W: width, H: 20}, style)
			lines := style.Wrap(text, width)
			if strings.Join(lines, "") != text {
				t.Fatalf("%+q is wrapped as %+q", text, lines)
			}
			for _, line := range append(lines, c.Labels()[0].Text, style.Tail(text, width)) {
				kept := strings.Trim(line, "…")
				if kept == "" || strings.ReplaceAll(kept, unit, "") != "" || style.Width(line) > width {
					t.Fatalf("got %+q, %.1f wide; want some whole %+q within %.0f", line, style.Width(line), unit, width)
				}
			}
		}
	}
}

func TestALineTooNarrowForACharacterStillGetsAllOfIt(t *testing.T) {
	got := Plain(13, Bright).Wrap(family+flag, 1)
	if want := []string{family, flag}; !slices.Equal(got, want) {
		t.Errorf("got the lines %+q, want %+q", got, want)
	}
}

func TestAMessageKeepsItsDirectionOnEveryLine(t *testing.T) {
	const hebrew = "\u05d0\u05d1"
	settle(hebrew)
	style := Plain(13, Bright)
	got := style.Wrap(Isolate(hebrew+" Adalbert! Bernadette!")+" Afterwards", style.Width("Bernadette! "))
	want := []string{"\u2067" + hebrew, "\u2067Adalbert!", "\u2067Bernadette!\u2069", "Afterwards"}
	if !slices.Equal(got, want) {
		t.Errorf("got the lines %+q, want %+q", got, want)
	}
}

func BenchmarkWidth(b *testing.B) {
	for name, text := range map[string]string{"Latin": "Ada killed Grace from 12 m…", "mixed": "Ada killed " + kshi + flag} {
		settle(text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Plain(13, Bright).Width(text)
			}
		})
	}
}
