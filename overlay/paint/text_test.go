package paint

import (
	"strings"
	"testing"
)

func TestRightToLeftTextIsOrderedAndJoined(t *testing.T) {
	for text, want := range map[string]string{
		"\u05d0\u05d1 Ada":             "Ada \u05d1\u05d0",
		"Ada \u05d0\u05d1 \u05d2 wins": "Ada \u05d2 \u05d1\u05d0 wins",
		"\u05d0\u05d1 12":              "12 \u05d1\u05d0",
		"\u0628\u0628":                 "\ufe90\ufe91",
	} {
		if got := visual(text); got != want {
			t.Errorf("%+q is drawn as %+q, want %+q", text, got, want)
		}
	}
}

func TestANumberStaysOnTheLineOfItsUnit(t *testing.T) {
	style := Plain(13, Bright)
	got := style.Wrap("It went 1.3 m, wide", style.Width("It went 1.3 "))
	if want := []string{"It went", "1.3 m, wide"}; len(got) < 2 || got[0] != want[0] || !strings.HasPrefix(got[1], "1.3 m,") {
		t.Errorf("got the lines %q, want %q", got, want)
	}
}
