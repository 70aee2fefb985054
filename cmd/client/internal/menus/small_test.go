package menus_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestPagesKeepTheirMarginsInASmallWindow(t *testing.T) {
	f := openList(t, formatOne("server-v1.replay"))
	f.LayoutF(800, 600)
	// inside checks a page's labels, down to one below which the rest may have scrolled out of sight.
	inside := func(last string) {
		t.Helper()
		f.Step(widget.Input{})
		labels, room := f.Env().UI.Labels(), f.Env().UI.Bounds().Inset(30, 30)
		n := slices.IndexFunc(labels, func(l paint.Label) bool { return l.Text == last })
		if n < 0 {
			t.Fatalf("%q is not on the screen: %s", last, f.Text())
		}
		for _, l := range labels[:n+1] {
			if !room.Holds(l.Box.At(0, 0)) || !room.Holds(l.Box.At(1, 1)) || strings.HasSuffix(l.Text, "…") && !strings.HasPrefix(l.Text, "18: ") {
				t.Errorf("%q is at %v, want all of it within %v", l.Text, l.Box, room)
			}
		}
	}
	inside("Back")
	f.Click("Rename")
	inside("Cancel")
	f.Click("Cancel", "Back", "Settings", "Keys")
	inside("Scores")
}
