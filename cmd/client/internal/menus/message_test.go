package menus_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/shell"
)

func TestAWarningAboutTheSettingsLiesAboveTheTitle(t *testing.T) {
	trouble := errors.New(strings.Repeat("the volume is wrong; ", 16))
	w := windowtest.Open(t, func(o *shell.Options) { o.Trouble = trouble })
	w.See("the volume is wrong", "Hindsight")
	var title paint.Rect
	for _, l := range w.Env().UI.Labels() {
		if l.Text == "Hindsight" {
			title = l.Box
		}
	}
	for _, l := range w.Env().UI.Labels() {
		if strings.Contains(l.Text, "volume") && l.Box.Y+l.Box.H > title.Y {
			t.Errorf("%q is at %v, want it above the title at %v", l.Text, l.Box, title)
		}
	}
}
