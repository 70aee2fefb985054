package render

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
)

// luminance is WCAG's, plus the flare that its contrast ratio adds.
func luminance(c paint.Colour) float64 {
	linear := func(shift int) float64 { return math.Pow((float64(c>>shift&0xff)/255+0.055)/1.055, 2.4) }
	return 0.2126*linear(24) + 0.7152*linear(16) + 0.0722*linear(8) + 0.05
}

func TestEveryThemeExistsAndTheOverlaysMarksStandOutOnItsFloor(t *testing.T) {
	marks := []paint.Colour{
		paint.Cyan, paint.Amber, paint.Green, paint.Pink, paint.Orange, paint.Bright,
		art.TeamColour(game.Orange), art.TeamColour(game.Blue),
	}
	for _, name := range level.Themes() {
		theme := themes[name]
		if theme == nil {
			t.Fatalf("there is no theme %s", name)
		}
		for _, mark := range marks {
			ratio := luminance(mark) / max(luminance(theme.floor), luminance(theme.other))
			if ratio < 3 {
				t.Errorf("on %s, %08x has a contrast of %.1f", name, mark, ratio)
			}
		}
	}
}
