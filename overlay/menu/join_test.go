package menu_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/server"
)

func TestJoiningAsksForANameOnceAndEveryFailureComesBackWithItsReason(t *testing.T) {
	w := open(t, nil)
	locked := serve(t, server.Config{Password: "sesame"})
	w.Click("Join by invite or address")
	w.TypeText("Mira")
	w.Press(ebiten.KeyEnter)
	w.TypeText("10.0.300")
	w.Press(ebiten.KeyEnter)
	w.See("is not an address")
	w.Press(slices.Repeat([]ebiten.Key{ebiten.KeyBackspace}, 8)...)
	w.TypeText(locked.Addr().String())
	w.Press(ebiten.KeyEnter)
	w.See("This game needs a password")
	w.TypeText("barley")
	w.Press(ebiten.KeyEnter)
	w.See("That password is wrong.", "Password")
	w.TypeText("sesame")
	if text := w.Text(); strings.Contains(text, "sesame") {
		t.Errorf("the screen says %q, want the password hidden", text)
	}
	w.Press(ebiten.KeyEnter)
	seeRoom(w, 0)
	if got := w.Match().History.Last().Players[0].Name; got != "Mira" {
		t.Errorf("joined as %q, want Mira", got)
	}
	_ = locked.Close()
	w.See("Disconnected", "The server has shut down.")

	w.Click("Join by invite or address")
	w.See(locked.Addr().String())
	if got := w.Saved().Name; got != "Mira" {
		t.Errorf("saved the name %q, want Mira", got)
	}
}
