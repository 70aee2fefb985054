package play_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/overlay/shell"
)

func TestTheShipHasTheColourInTheSettings(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		prefs.Edit(&o.Settings, func(p *prefs.Prefs) { p.Colour = "pear" })
	})
	w.Press(ebiten.KeyEnter)
	live := w.Playing().Live()
	w.Until("a ship the colour of a pear", func() bool { return art.ColourNames[live.Score(live.Seat).Colour] == "pear" })
}
