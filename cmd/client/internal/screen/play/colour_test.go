package play_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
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

func TestAColourThatWasTakenComesWhenItsOwnerLeaves(t *testing.T) {
	address := windowtest.Serve(t, netcode.ServerConfig{}).Addr().String()
	first, err := netcode.Dial(t.Context(), address, netcode.ClientConfig{Game: game.New(), Name: "First"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = first.Close() })
	w := windowtest.Open(t, func(o *shell.Options) {
		prefs.Edit(&o.Settings, func(p *prefs.Prefs) { p.Colour = art.ColourNames[0] })
	})
	w.Show(w.Env().Go.Join(screen.Venue{Address: address}))
	live := w.Playing().Live()
	w.See("nother player has it")

	_ = first.Close()
	w.Until("the first colour", func() bool { return live.Score(live.Seat).Colour == 0 })
}
