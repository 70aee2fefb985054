package menus_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestTheColourRowShowsASwatchOfTheChosenColour(t *testing.T) {
	w := windowtest.Open(t, nil)
	w.Click("Settings")
	plain := w.Find("any")
	w.Click("any")
	if named := w.Find("sky"); named.X <= plain.X {
		t.Errorf("the colour's name is at %v, want it to the right of %v, after a swatch", named, plain)
	}
}

func TestSettingsFitTheWindowAndScrollUnderTheLargestText(t *testing.T) {
	w := windowtest.Open(t, nil)
	w.Click("Settings")
	showsWhole := func(texts ...string) {
		t.Helper()
		room := w.Env().UI.Bounds().Inset(20, 20)
		for _, text := range texts {
			if at := w.Find(text); !room.Holds(at) {
				t.Errorf("%q is at %v, want it within %v", text, at, room)
			}
		}
		if strings.Contains(w.Text(), "…") {
			t.Errorf("the screen says %q, want nothing cut short", w.Text())
		}
	}
	for _, size := range [][2]float64{{640, 360}, {800, 600}, {1280, 720}} {
		w.Resize(size[0], size[1], 1)
		w.Step(widget.Input{})
		showsWhole("Name", "Colour", "Music", "Back")
	}

	w.Env().Settings.TextSize = settings.MaxTextSize
	w.Until("the last row", func() bool {
		w.Press(ebiten.KeyArrowDown)
		return strings.Contains(w.Text(), "Back")
	})
	showsWhole("Back")
}
