package play_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
)

func TestMuteHoldsOnlyAtItsOwnServer(t *testing.T) {
	w := windowtest.Open(t, nil)
	for range 2 {
		address := windowtest.Serve(t, netcode.ServerConfig{}).Addr().String()
		w.Show(w.Env().Go.Join(screen.Venue{Address: address}))
		w.Playing()
		bo, err := netcode.Dial(t.Context(), address, netcode.ClientConfig{Game: game.New(), Name: "Bo"}, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = bo.Close() })
		w.See("Bo has joined")
		w.Press(ebiten.KeyEscape)
		w.Click("Match and players", "Players")
		w.See("Bo")
		if text := w.Text(); strings.Contains(text, "muted") {
			t.Fatalf("the list says %q, want nobody muted at a new server", text)
		}
		w.Press(ebiten.KeyEnter)
		w.Click("Mute their chat")
		w.See("muted")
	}
}
